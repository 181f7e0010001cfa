"""Steps that read a number, scale and round it, and write it. The arithmetic is decimal, so nothing drifts."""

import decimal
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from quartum.programs.steps.step import counted, quoted
from quartum.programs.steps.tokens import COMMA_NUMBER, NUMBER
from quartum.text.ordinals import ordinal_suffix

MOST_DIGITS = 60

ONE, ZERO = Decimal(1), Decimal(0)
# The caller's own context may round to few digits.
EXACT = decimal.Context(prec=4 * MOST_DIGITS, rounding=decimal.ROUND_HALF_UP)
_MODES = {
    "to the nearest": decimal.ROUND_HALF_UP,
    "down": decimal.ROUND_FLOOR,
    "toward zero": decimal.ROUND_DOWN,
    "up": decimal.ROUND_CEILING,
    "away from zero": decimal.ROUND_UP,
}
_GROUP_MARKS = re.compile(r"[,.'’\s]")
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_LAKHS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


@lru_cache(1024)
def read_number(text: str, point: str = ".") -> Decimal | None:
    """The value of a text that is one number, with this decimal mark."""
    text = text.strip().removeprefix("+")
    if len(text) > MOST_DIGITS or not (NUMBER if point == "." else COMMA_NUMBER).pattern.fullmatch(text):
        return None
    whole, mark, fraction = text.replace("−", "-").partition(point)
    value = Decimal(_GROUP_MARKS.sub("", whole) + "." * len(mark) + fraction)
    return value if abs(value.adjusted()) <= MOST_DIGITS else None


def plain(value: Decimal) -> str:
    return f"{value.normalize(EXACT):f}"


@dataclass(frozen=True, slots=True)
class Rounding:
    """To a multiple of `step`, counted from `offset`."""

    step: Decimal
    mode: str = "to the nearest"
    offset: Decimal = ZERO

    def of(self, value: Decimal) -> Decimal:
        steps = EXACT.divide(EXACT.subtract(value, self.offset), self.step).to_integral_value(_MODES[self.mode])
        return EXACT.fma(steps, self.step, self.offset)

    def describe(self, step: str) -> str:
        return f"rounded {self.mode} {step}" if self.mode == "to the nearest" else f"rounded {self.mode} to {step}"


@dataclass(frozen=True, slots=True)
class Notation:
    """How a number is written."""

    decimals: int | Literal["needed", "given"] = "needed"
    point: str = "."
    group: str = ""
    lakhs: bool = False
    """Whether the groups before the last have two digits, as in India."""
    width: int = 1
    """The least digits before the decimal mark."""
    fill: str = "0"
    is_ordinal: bool = False

    def write(self, value: Decimal) -> str:
        if isinstance(self.decimals, int):
            value = value.quantize(ONE.scaleb(-self.decimals), context=EXACT)
        digits = plain(value) if self.decimals == "needed" else f"{value:f}"
        whole, _, fraction = digits.lstrip("-").partition(".")
        sign = "-" if value < 0 else ""
        if self.is_ordinal and not fraction:
            return sign + whole + ordinal_suffix(int(whole))
        if self.group:
            whole = self.group.join((_LAKHS if self.lakhs else _THOUSANDS).split(whole))
        whole = sign + whole.zfill(self.width) if self.fill == "0" else (sign + whole).rjust(self.width)
        return whole + self.point + fraction if fraction else whole

    def describe(self) -> list[str]:
        traits = []
        if isinstance(self.decimals, int):
            traits.append(f"{self.decimals or 'no'} decimal{'s' * (self.decimals != 1)}")
        if self.point != ".":
            traits.append("a decimal comma")
        if self.group:
            traits.append(f"{quoted(self.group)} between groups of digits")
        if self.is_ordinal:
            traits.append("an ordinal's ending")
        if self.width > 1:
            traits.append(f"{'zeros' if self.fill == '0' else 'spaces'} up to {counted(self.width, 'digit')}")
        return [f"with {' and '.join(traits)}"] if traits else []


@dataclass(frozen=True, slots=True)
class Number:
    point: str
    """The decimal mark of the text that is read."""
    notation: Notation
    factor: Decimal = ONE
    addend: Decimal = ZERO
    rounding: Rounding | None = None

    def run(self, text: str) -> str | None:
        if (value := read_number(text, self.point)) is None:
            return None
        value = EXACT.fma(value, self.factor, self.addend)
        return self.notation.write(self.rounding.of(value) if self.rounding else value)

    def describe(self, source: str) -> str:
        words = [source if "number" in source else f"{source} as a number"]
        if self.factor != 1:
            words.append(f"times {plain(self.factor)}")
        if self.addend:
            words.append(f"{'plus' if self.addend > 0 else 'minus'} {plain(self.addend).lstrip('-')}")
        if self.rounding:
            words.append(self.rounding.describe(plain(self.rounding.step)))
        return " ".join(words + self.notation.describe())


@dataclass(frozen=True, slots=True)
class NumberRange:
    """The range that a number falls in, such as `160-169`."""

    point: str
    notation: Notation
    rounding: Rounding
    low: Decimal
    high: Decimal
    """Both ends are counted from the rounded number."""
    between: str

    def run(self, text: str) -> str | None:
        if (value := read_number(text, self.point)) is None:
            return None
        value = self.rounding.of(value)
        return self.between.join(self.notation.write(EXACT.add(value, end)) for end in (self.low, self.high))

    def describe(self, source: str) -> str:
        return f"the range of {plain(self.rounding.step)} that {source} falls in"
