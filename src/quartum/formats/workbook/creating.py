"""A new .xlsx workbook, for a table that came as text, .xls or .ods."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import xlsxwriter

from quartum.formats.delimited import FORMULA_SIGNS
from quartum.formats.table_sheet import CellEdit
from quartum.formats.workbook.editing import check_fits, edit_sheet
from quartum.formats.workbook.markup import Area, Place
from quartum.formats.workbook.package import Package

WIDEST_COLUMN = 40
LONGEST_NAME = 31
_DATE_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}
_NOT_IN_NAMES = str.maketrans(dict.fromkeys("[]:*?/\\", "_"))


class NewSheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[object]]
    """From the first row and column: texts, numbers, truth values and dates."""
    edits: dict[Place, CellEdit]
    merged: Sequence[Area] = ()
    """With rows and columns from 0."""
    hidden: bool = False


def new_workbook(sheets: Sequence[NewSheet]) -> bytes:
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        for sheet in sheets:
            _add_sheet(book, sheet)
    package = Package(stream.getvalue())
    for number, sheet in enumerate(sheets, 1):
        edit_sheet(package, "xl/workbook.xml", f"xl/worksheets/sheet{number}.xml", sheet.edits)
    return package.to_bytes()


def _add_sheet(book: xlsxwriter.Workbook, sheet: NewSheet) -> None:
    name = sheet.name.translate(_NOT_IN_NAMES)[:LONGEST_NAME].strip("'")
    if name.lower() in (other.name.lower() for other in book.worksheets()):
        name = f"{name[: LONGEST_NAME - 6]} ({len(book.worksheets()) + 1})"
    target = book.add_worksheet(name or None)
    if sheet.hidden:
        target.hide()
    elif all(other.hidden for other in book.worksheets()[:-1]):
        target.activate()
    for first, last in sheet.merged:
        if first != last:
            target.merge_range(*first, *last, "")
    quoted = book.add_format({"quote_prefix": True})
    date_formats = {kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
    widths: dict[int, int] = defaultdict(int)
    for row, values in enumerate(sheet.rows):
        for column, value in enumerate(values):
            if not (text := str(value)):
                continue
            check_fits(row + 1, column, text)
            widths[column] = max(widths[column], len(text))
            if not isinstance(value, str):
                target.write(row, column, value, date_formats.get(type(value)))
            elif text.startswith("<r>"):  # XlsxWriter would take it for markup.
                target.write_rich_string(row, column, text[0], text[1], text[2:])
            else:
                target.write_string(row, column, text, quoted if text.startswith(FORMULA_SIGNS) else None)
    for (_, column), edit in sheet.edits.items():
        widths[column] = max(widths[column], len(edit.text or ""))
    for column, width in widths.items():
        target.set_column(column, column, min(width + 3, WIDEST_COLUMN))
