"""The text that a cell's stored value stands for: a shared string, a number, a date or a truth value. And back."""

import re
from array import array
from datetime import datetime, time, timedelta
from typing import NamedTuple

from quartum.formats.workbook.markup import TRUE, Element, parse, plain_text, serialise, unescape

_ITEM_START = re.compile(rb"<si[\s/>]")
_PREFIXED_ITEM_START = re.compile(rb"<(?:[\w.-]+:)?si[\s/>]")  # Slower to search for.
_SIMPLE_ITEM = re.compile(rb'<si><t(?: xml:space="preserve")?>([^<&\r]*)</t></si>')
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
_DURATION = re.compile(r"\[[hms]+]", re.IGNORECASE)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_MOMENT = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})? ?([0-9]{2}:[0-9]{2}(?::[0-9]{2})?)?")
_MOST_DIGITS = 15


class SharedStrings:
    """Each is decoded when it is asked for, so a look at a sheet's first rows does not pay for a million."""

    def __init__(self, data: bytes) -> None:
        is_simple_xml = data.startswith(b'<?xml version="1.0" encoding="UTF-8"') and b"<!" not in data
        self._data = data if is_simple_xml else serialise(parse(data))
        item_start = _PREFIXED_ITEM_START if b":si>" in self._data else _ITEM_START
        self._starts = array("L", map(re.Match.start, item_start.finditer(self._data)))
        last_end = self._data.rfind(b"</")
        self._starts.append(last_end)
        self._opening, self._closing = self._data[: self._starts[0]], self._data[last_end:]

    def __getitem__(self, index: int) -> str:
        item = self._data[self._starts[index] : self._starts[index + 1]]
        if simple := _SIMPLE_ITEM.fullmatch(item):
            return unescape(simple[1].decode())
        return plain_text(parse(self._opening + item + self._closing)[0])


def date_styles(styles: Element) -> set[str]:
    """The numbers of the cell styles that show a number as a date or a time of day."""
    codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}

    def is_date(format_id: str) -> bool:
        if (code := codes.get(format_id)) is None:
            return int(format_id) in _BUILT_IN_DATES
        return not _DURATION.search(code) and not set("dmyhs").isdisjoint(_LITERALS.sub("", code).lower())

    cell_styles = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {str(number) for number, style in cell_styles if is_date(style.get("numFmtId", "0"))}


def counts_from_1904(workbook: Element) -> bool:
    return any(one.get("date1904") in TRUE for one in workbook.iterfind("{*}workbookPr"))


def date_of(days: float, *, from_1904: bool) -> datetime | time | float:
    """The date that a number of days stands for, or the number if no calendar has it."""
    usual_epoch = datetime(1899, 12, 31 if days < 60 else 30)  # Excel counts a 29 February 1900, as day 60.
    epoch = datetime(1904, 1, 1) if from_1904 else usual_epoch
    try:
        moment = epoch + timedelta(seconds=round(days * 86400))
    except (OverflowError, ValueError):
        return days
    return moment.time() if 0 <= days < 1 else moment


def text_of(value: object) -> str:
    """Dates are written as in ISO 8601, and numbers to the 15 digits that a spreadsheet shows."""
    match value:
        case bool():  # A spreadsheet turns the typed words `true` and `false` into truth values.
            return str(value).lower()
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)


def days_of(text: str, *, from_1904: bool) -> float | None:
    """The number that `date_of` and `text_of` would turn into this text, if there is one."""
    if not text or not (found := _MOMENT.fullmatch(text)):
        return None
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    try:
        moment = datetime.fromisoformat(f"{found[1] or epoch.date()} {found[2] or '00:00'}")
    except ValueError:
        return None
    days = (moment - epoch) / timedelta(days=1)
    is_too_early = found[1] and days < (1 if from_1904 else 61)  # Programs disagree before March 1900.
    return None if is_too_early else days


class Stored(NamedTuple):
    """A value that is not text, as a cell holds it."""

    type: str
    number: str
    style: int


class ValueWriter:
    def __init__(self, styles: Element, *, from_1904: bool) -> None:
        self._date_styles, self._from_1904 = date_styles(styles), from_1904

    def stored(self, text: str, model: Element | None) -> Stored | None:
        """The text as a value of the model cell's type. None where it must stay text, as `007` must."""
        if model is None:
            return None
        kind, style = model.get("t", "n"), model.get("s", "0")
        if kind == "b" and text in ("false", "true"):
            return Stored("b", str(int(text == "true")), int(style))
        if kind == "d" or (kind == "n" and style in self._date_styles):
            days = days_of(text, from_1904=self._from_1904)
            return None if days is None else Stored("n", text_of(days), int(style))
        is_number = _NUMBER.fullmatch(text) and sum(map(str.isdigit, text)) <= _MOST_DIGITS
        return Stored("n", text, int(style)) if kind == "n" and is_number else None
