"""Steps that count, convert a duration, or compute with two columns."""

import re
from dataclasses import dataclass
from decimal import Decimal

from quartum.programs.dates.reading import Reader
from quartum.programs.examples import BETWEEN_CELLS
from quartum.programs.steps.cuts import graphemes
from quartum.programs.steps.numbers import EXACT, Notation, read_number
from quartum.programs.steps.step import of, quoted
from quartum.programs.steps.tokens import Kind

OPERATIONS = {"plus": EXACT.add, "minus": EXACT.subtract, "times": EXACT.multiply, "divided by": EXACT.divide}

_WHOLE_NUMBER = re.compile(r"\d{1,12}")
_DURATION = re.compile(r"\d{1,12}(:[0-5]\d){1,2}")


@dataclass(frozen=True, slots=True)
class Count:
    kind: Kind | None = None
    """None counts characters."""

    def run(self, text: str) -> str | None:
        return str(len(self.kind.spans(text) if self.kind else graphemes(text))) if text else None

    def describe(self, source: str) -> str:
        return of(f"the count of every {self.kind.name}" if self.kind else "the length", source)


@dataclass(frozen=True, slots=True)
class InSixties:
    """Minutes as hours and minutes, or seconds as minutes and seconds, perhaps with hours too."""

    places: int
    width: int

    def run(self, text: str) -> str | None:
        if not _WHOLE_NUMBER.fullmatch(text.strip()):
            return None
        rest, sixtieths = int(text.strip()), ""
        for _ in range(self.places - 1):
            rest, place = divmod(rest, 60)
            sixtieths = f":{place:02}{sixtieths}"
        return f"{rest:0{self.width}}{sixtieths}"

    def describe(self, source: str) -> str:
        return f"{source} as a duration like {quoted('1'.zfill(self.width) + ':05' * (self.places - 1))}"


@dataclass(frozen=True, slots=True)
class FromSixties:
    def run(self, text: str) -> str | None:
        places = text.strip().split(":") if _DURATION.fullmatch(text.strip()) else []
        return str(sum(int(place) * 60**power for power, place in enumerate(reversed(places)))) if places else None

    def describe(self, source: str) -> str:
        return f"{source} as a duration, counted in its smallest unit"


@dataclass(frozen=True, slots=True)
class Arithmetic:
    operation: str
    point: str
    notation: Notation

    def value(self, text: str) -> Decimal | None:
        first, second = (read_number(one, self.point) for one in _two(text))
        if first is None or second is None or (self.operation == "divided by" and not second):
            return None
        return OPERATIONS[self.operation](first, second)

    def run(self, text: str) -> str | None:
        return None if (value := self.value(text)) is None else self.notation.write(value)

    def describe(self, source: str) -> str:
        return " ".join([f" {self.operation} ".join(_two(source)), *self.notation.describe()])


@dataclass(frozen=True, slots=True)
class DaysBetween:
    reader: Reader

    def run(self, text: str) -> str | None:
        first, second = ((moment := self.reader.read(one)) and moment.date for one in _two(text))
        return str((second - first).days) if first and second else None

    def describe(self, source: str) -> str:
        return "the days from " + " to ".join(_two(source))


@dataclass(frozen=True, slots=True)
class Without:
    """The first column without the text of the second."""

    def run(self, text: str) -> str:
        whole, unwanted = _two(text)
        return " ".join(whole.replace(unwanted, "").split())

    def describe(self, source: str) -> str:
        return " without the text of ".join(_two(source))


def _two(text: str) -> tuple[str, str]:
    first, _, second = text.partition(BETWEEN_CELLS)
    return first, second
