"""A date, a time, or a part of either."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

DAY = 86_400


class Moment(NamedTuple):
    """What a text tells of a date and a time. What it does not tell is None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    seconds: int | None = None
    """Since midnight."""

    @classmethod
    def on(cls, day: date) -> "Moment":
        return cls(day.year, day.month, day.day)

    @property
    def date(self) -> date | None:
        return date(self.year, self.month, self.day) if self.year and self.month and self.day else None

    def at(self, seconds: int) -> "Moment | None":
        """The moment so many seconds from the start of this day, which may be on another."""
        days, seconds = divmod(seconds, DAY)
        if not days or (today := self.date) is None:
            return self._replace(seconds=seconds)
        with suppress(OverflowError):
            return self.on(today + timedelta(days))._replace(seconds=seconds)
        return None
