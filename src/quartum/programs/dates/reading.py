"""Find the dates and times in a text, however each row spells them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

import regex

from quartum.programs.dates.calendars import Calendar
from quartum.programs.dates.clocks import CLOCK, bare_clock_seconds, clock_seconds, seconds_of
from quartum.programs.dates.moments import Moment

CENTURY_PIVOT = 69
"""As in POSIX, 68 is 2068 and 69 is 1969."""
LONGEST_GAP = 5
OTHER_ORDER = {"MDY": "DMY", "DMY": "MDY"}
YEAR = r"(?:1[5-9]|2[01])\d\d"
PLAIN_DATE = re.compile(rf"(?<!\d)(?:{YEAR}([-/._])\d\d?\1\d\d?|\d\d?([-/._])\d\d?\2{YEAR}|\d\d?/\d\d?/\d\d)(?!\d)")

_TOKENS = regex.compile(r"(\d{1,14})(?!\d)(?:st|nd|rd|th|er)?|\d+|(\p{L}[\p{L}\p{M}]*)", regex.IGNORECASE)
_NUMERIC_GAPS = re.compile(r"([-/. _]+)\0\1|\. ?\0\. ?|[^\x00-\x7f] ?\0[^\x00-\x7f] ?")
_NUMERIC_DATE = re.compile(r"(?<![\d:])\d\d?([^\d:]{1,8})\d\d?[^\d:]{1,8}\d\d|\d{6}")
_ISO_WEEK = re.compile(r"(\d{4})-?W(\d\d)-?([1-7])")
_WEEK = re.compile(r"\bw(?:ee)?k?\.? ?(\d\d?)\b", re.IGNORECASE)
_ORDINAL_DAY = re.compile(r"(\d{4})[-. /](\d{3}|1[3-9]|[2-9]\d)")
_YEAR_AND_MONTH = re.compile(r"(?P<y>\d{4})[-/.](?P<m>\d\d?)|(?P<m2>\d\d?)[-/](?P<y2>\d{4})")


class _Token(NamedTuple):
    start: int
    end: int
    digits: str
    month: int = 0


@dataclass(frozen=True, slots=True)
class Reader:
    order: str
    """Of the numbers in a date, such as DMY. A bare number is a time for `Hm`, a month for `M`, or `Unix` time."""
    calendars: tuple[Calendar, ...] = ()
    index: int = 0
    """Which of the text's dates, and which of its times."""
    swapped: frozenset[str] = frozenset()
    """Dates with one of these separators have day and month the other way round: they come from another source."""
    is_lenient: bool = False
    """Whether a date that has no reading in its order is read in the other."""
    is_ambiguous: bool = False
    """Whether the order matters to some row, so that a description should name it."""

    def read(self, text: str) -> Moment | None:
        order = OTHER_ORDER[self.order] if self.swapped and separator(text) in self.swapped else self.order
        found = _read(text, order, self.calendars, self.index)
        if self.is_lenient and not (found and found.month):
            return _read(text, OTHER_ORDER[order], self.calendars, self.index)
        return found


def date_spans(text: str) -> list[tuple[int, int]]:
    """Where a text has real dates that are plainly dates: three numbers with a whole year, or between slashes."""
    return [
        found.span()
        for found in PLAIN_DATE.finditer(text)
        if any(Reader(order).read(found[0]) for order in OTHER_ORDER)
    ]


def separator(text: str) -> str | None:
    """What parts the numbers of a date in which day and month could be confused, if the text has one."""
    found = _NUMERIC_DATE.search(text)
    return found and (found[1] or "")


@lru_cache(4096)
def _read(text: str, order: str, calendars: tuple[Calendar, ...], index: int) -> Moment | None:
    text = text.strip()
    if order == "M":
        return Moment(month=int(text)) if len(text) < 3 and text.isdecimal() and 1 <= int(text) <= 12 else None
    if order == "Unix":
        is_timestamp = text.isdecimal() and len(text) in (9, 10, 12, 13)
        return Moment(1970, 1, 1).at(int(text) // (1000 if len(text) > 10 else 1)) if is_timestamp else None
    if order == "Hm":
        seconds = bare_clock_seconds(text)
        return None if seconds is None else Moment(seconds=seconds)
    times = []
    for found in list(CLOCK.finditer(text)):
        if (found["minute"] or found["period"]) and (seconds := clock_seconds(found)) is not None:
            times.append(seconds)
            text = text[: found.start()] + "\0" * len(found[0]) + text[found.end() :]
    days = [] if _ISO_WEEK.search(text) else list(_dates(text, order, calendars))
    days = days or list(_rarer_dates(text.strip("\0 ,"), calendars))
    moment = days[index] if days else Moment()
    return moment._replace(seconds=times[index]) if times else moment if days else None


def _dates(text: str, order: str, calendars: tuple[Calendar, ...]) -> Iterator[Moment]:
    """Whole dates, from left to right."""
    tokens = _tokens(text, calendars)
    at = 0
    while at < len(tokens):
        three = tokens[at : at + 3]
        if len(three[0].digits) >= 6:
            found, used = _compact(three[0].digits, order, is_alone=len(tokens) == 1), 1
        else:
            is_date = len(three) == 3 and (len(tokens) == 3 or _belong_together(text, three))
            found, used = _of_three(three, order) if is_date else None, 3
        if found:
            yield found
        at += used if found else 1


def _tokens(text: str, calendars: tuple[Calendar, ...]) -> list[_Token]:
    tokens = []
    for found in _TOKENS.finditer(text):
        if found[1]:
            tokens.append(_Token(*found.span(), found[1]))
        elif found[2]:
            months = (one.months[word] for one in calendars if (word := found[2].lower()) in one.months)
            tokens += [_Token(*found.span(), "", month) for month in months][:1]
    return tokens


def _belong_together(text: str, three: list[_Token]) -> bool:
    gaps = text[three[0].end : three[1].start], text[three[1].end : three[2].start]
    if any(token.month for token in three):
        return max(map(len, gaps)) <= LONGEST_GAP
    return bool(_NUMERIC_GAPS.fullmatch("\0".join(gaps)))


def _of_three(three: list[_Token], order: str) -> Moment | None:
    named = [at for at, token in enumerate(three) if token.month]
    starts_with_year = len(three[0].digits) == 4
    if named == [1]:
        order = "YMD" if starts_with_year or (order == "YMD" and len(three[2].digits) < 4) else "DMY"
    elif named:
        order = "MDY" if named == [0] else "YDM"
    elif starts_with_year and order != "YDM":
        order = "YMD"
    fields = dict(zip(order, three, strict=True))
    return _valid(fields["Y"].digits, fields["M"].digits or str(fields["M"].month), fields["D"].digits)


def _compact(digits: str, order: str, *, is_alone: bool) -> Moment | None:
    """Such as 20240115, perhaps with a time after it; or 240115, where the text has no other number."""
    if len(digits) not in (8, 12, 14) and not (len(digits) == 6 and is_alone):
        return None
    year_length = 2 if len(digits) == 6 else 4
    for tried in (order, "YMD")[: year_length // 2]:
        fields, rest = {}, digits
        for name in tried:
            length = year_length if name == "Y" else 2
            fields[name], rest = rest[:length], rest[length:]
        if (found := _valid(fields["Y"], fields["M"], fields["D"])) and 1400 < (found.year or 0) < 2500:
            return found._replace(
                seconds=seconds_of(int(rest[:2]), int(rest[2:4]), int(rest[4:] or 0)) if rest else None
            )
    return None


def _rarer_dates(text: str, calendars: tuple[Calendar, ...]) -> Iterator[Moment]:
    """ISO 8601's week dates and days of the year, and dates that lack the day or the year."""
    tokens = _tokens(text, calendars)
    months = [token.month for token in tokens if token.month]
    years = [int(token.digits) for token in tokens if len(token.digits) == 4]
    days = [token.digits for token in tokens if 0 < len(token.digits) < 3]
    weekdays = [one.weekdays[word] for one in calendars for word in text.lower().split() if word in one.weekdays]
    with suppress(ValueError, OverflowError):
        if found := _ISO_WEEK.search(text):
            yield Moment.on(date.fromisocalendar(*map(int, found.groups())))
        elif (found := _WEEK.search(text)) and years and weekdays:
            yield Moment.on(date.fromisocalendar(years[0], int(found[1]), weekdays[0]))
        elif found := _ORDINAL_DAY.fullmatch(text):
            day = date(int(found[1]), 1, 1) + timedelta(int(found[2]) - 1)
            yield from [Moment.on(day)] * (day.year == int(found[1]))
        elif found := _YEAR_AND_MONTH.fullmatch(text):
            yield Moment.on(date(int(found["y"] or found["y2"]), int(found["m"] or found["m2"]), 1))._replace(day=None)
        elif len(months) == 1 and len(tokens) == 1 + len(years + days) <= 2:
            is_real = not days or _valid("2000", str(months[0]), days[0])
            yield from [Moment(years[0] if years else None, months[0], int(days[0]) if days else None)] * bool(is_real)


def _valid(year: str, month: str, day: str) -> Moment | None:
    if len(year) not in (2, 4) or len(month) > 2 or not 0 < len(day) <= 2:
        return None
    century = 0 if len(year) == 4 else 1900 if int(year) >= CENTURY_PIVOT else 2000
    try:
        return Moment.on(date(century + int(year), int(month), int(day)))
    except ValueError:
        return None
