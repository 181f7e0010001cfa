"""The text that a cell's stored value stands for: a shared string, a number, a date or a truth value."""

import re
from array import array
from datetime import datetime, time, timedelta

from quartum.formats.workbook.markup import Element, parse, plain_text, serialise, unescape

_ITEM_START = re.compile(rb"<si[\s/>]")
_PREFIXED_ITEM_START = re.compile(rb"<(?:[\w.-]+:)?si[\s/>]")  # Slower to search for.
_SIMPLE_ITEM = re.compile(rb'<si><t(?: xml:space="preserve")?>([^<&\r]*)</t></si>')
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
_DURATION = re.compile(r"\[[hms]+]", re.IGNORECASE)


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
