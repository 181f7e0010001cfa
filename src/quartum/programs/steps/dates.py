"""Steps that read a date or a time, round it, and write it."""

from dataclasses import dataclass
from decimal import Decimal

from quartum.programs.dates.moments import DAY, Moment
from quartum.programs.dates.patterns import Field, Pattern, write
from quartum.programs.dates.reading import Reader
from quartum.programs.steps.numbers import Rounding
from quartum.programs.steps.step import INPUT, counted, quoted

WEEK = 7 * DAY

_SAMPLE = Moment(1999, 12, 31, 13 * 3600 + 5 * 60 + 9)
_ORDERS = {"DMY": " (day first)", "MDY": " (month first)", "YMD": " (year first)", "YDM": " (day before month)"}
_FIELD_NAMES = {
    "y": "year",
    "Q": "quarter",
    "M": "month",
    "d": "day",
    "F": "week in the month",
    "w": "ISO week",
    "Y": "ISO week's year",
    "D": "day in the year",
    "H": "hour",
    "h": "hour (1 to 12)",
    "m": "minute",
    "s": "second",
}
_UNITS = (("week", WEEK), ("day", DAY), ("hour", 3600), ("minute", 60), ("second", 1))


@dataclass(frozen=True, slots=True)
class Shift:
    """Rounds a moment, and then moves it. Both are in seconds, and weeks count from Monday."""

    rounding: Rounding | None = None
    seconds: int = 0

    def of(self, moment: Moment) -> Moment | None:
        step = int(self.rounding.step) if self.rounding else self.seconds
        day = moment.date
        if (day if step % DAY == 0 else moment.seconds) is None:
            return None
        seconds = moment.seconds or 0
        if self.rounding:
            # Counting from the week before keeps the value positive, so that halves round up.
            before = WEEK + day.weekday() * DAY if day and step == WEEK else 0
            seconds = int(self.rounding.of(Decimal(before + seconds))) - before
        return moment.at(seconds + self.seconds)

    def describe(self) -> str:
        rounded = f" {self.rounding.describe(duration(int(self.rounding.step)))}" if self.rounding else ""
        moved = f" moved by {'-' * (self.seconds < 0)}{duration(abs(self.seconds))}" if self.seconds else ""
        return rounded + moved


@dataclass(frozen=True, slots=True)
class Date:
    reader: Reader
    pattern: Pattern
    shift: Shift | None = None

    def run(self, text: str) -> str | None:
        moment = self.reader.read(text)
        return write(self.pattern, self.shift.of(moment) if moment and self.shift else moment)

    def describe(self, source: str) -> str:
        shift = self.shift.describe() if self.shift else ""
        moment, (field, *rest) = _read(self.reader, self.pattern, source) + shift, self.pattern
        if isinstance(field, Field) and not (rest or field.names):
            return f"the {_FIELD_NAMES[field.symbol[0]]} of {moment}"
        return f"{moment} written like {_like(self.pattern)}"


@dataclass(frozen=True, slots=True)
class DateRange:
    """The range that a moment falls in, such as `6AM-8AM`."""

    reader: Reader
    pattern: Pattern
    rounding: Rounding
    width: int
    between: str

    def run(self, text: str) -> str | None:
        if (moment := self.reader.read(text)) is None:
            return None
        low, high = (write(self.pattern, Shift(self.rounding, end).of(moment)) for end in (0, self.width))
        return low and high and low + self.between + high

    def describe(self, source: str) -> str:
        step, what = duration(int(self.rounding.step)), _read(self.reader, self.pattern, source)
        return f"the range of {step} that {what} falls in, with ends like {_like(self.pattern)}"


def duration(seconds: int) -> str:
    unit, length = next((unit, length) for unit, length in _UNITS if seconds % length == 0)
    return f"1 {unit}" if seconds == length else counted(seconds // length, unit)


def _read(reader: Reader, pattern: Pattern, source: str) -> str:
    is_time = all(item.symbol[0] in "Hhmsa" for item in pattern if isinstance(item, Field))
    noun = "time" if is_time else "month" if reader.order == "M" else "date"
    noun = f"Unix {noun} in UTC" if reader.order == "Unix" else noun
    order = "" if is_time or not reader.is_ambiguous else _ORDERS.get(reader.order, "")
    return f"the {'last ' * (reader.index < 0)}{noun}{order}" + f" in {source}" * (source != INPUT)


def _like(pattern: Pattern) -> str:
    return quoted(write(pattern, _SAMPLE) or "")
