"""Write a moment by a pattern of fields and literal text. The fields have CLDR's symbols."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from quartum.programs.dates.moments import Moment
from quartum.text.ordinals import ordinal_suffix


def _of_date(value: Callable[[date], int]) -> Callable[[Moment], int | None]:
    return lambda moment: None if (day := moment.date) is None else value(day)


def _of_time(value: Callable[[int], int]) -> Callable[[Moment], int | None]:
    return lambda moment: None if moment.seconds is None else value(moment.seconds)


VALUES: dict[str, Callable[[Moment], int | None]] = {
    "y": lambda moment: moment.year,
    "Q": lambda moment: moment.month and (moment.month + 2) // 3,
    "M": lambda moment: moment.month,
    "L": lambda moment: moment.month,
    "d": lambda moment: moment.day,
    "F": lambda moment: moment.day and (moment.day + 6) // 7,
    "w": _of_date(lambda day: day.isocalendar().week),
    "Y": _of_date(lambda day: day.isocalendar().year),
    "D": _of_date(lambda day: day.timetuple().tm_yday),
    "E": _of_date(date.isoweekday),
    "H": _of_time(lambda seconds: seconds // 3600),
    "h": _of_time(lambda seconds: (seconds // 3600 - 1) % 12 + 1),
    "m": _of_time(lambda seconds: seconds // 60 % 60),
    "s": _of_time(lambda seconds: seconds % 60),
    "a": _of_time(lambda seconds: seconds // 43_200 + 1),
}
ORDINAL_DAYS = tuple(f"{day}{ordinal_suffix(day)}" for day in range(1, 32))


@dataclass(frozen=True, slots=True)
class Field:
    symbol: str
    """A letter of `VALUES`, once for each digit that it is padded to. `yy` is the last two digits of the year."""
    names: tuple[str, ...] = ()
    """What is written for the values from 1 up, in place of digits."""

    def write(self, moment: Moment) -> str | None:
        if (value := VALUES[self.symbol[0]](moment)) is None:
            return None
        if self.names:
            return self.names[value - 1]
        return str(value % 100 if self.symbol == "yy" else value).zfill(len(self.symbol))


Pattern = tuple[Field | str, ...]


def write(pattern: Pattern, moment: Moment | None) -> str | None:
    """None if the moment lacks a field."""
    text = ""
    for item in pattern:
        if moment is None or (piece := item if isinstance(item, str) else item.write(moment)) is None:
            return None
        text += piece
    return text


def spelled(pattern: Pattern) -> str:
    return "".join(item if isinstance(item, str) else item.symbol for item in pattern)


def has_day_after_year(pattern: Pattern) -> bool:
    """Whether it has the day's number where people would read the month's."""
    numbers = [item.symbol for item in pattern if isinstance(item, Field) and not item.names]
    return any(first[0] in "yY" and second in ("d", "dd", "D") for first, second in pairwise(numbers))
