"""A new .xlsx workbook, for a table that came as text, .xls or .ods."""

import io
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, time
from typing import NamedTuple

import xlsxwriter

from quartum.formats.delimited import FORMULA_SIGNS
from quartum.formats.table_sheet import CellEdits
from quartum.formats.workbook.editing import check_fits, edit_sheet
from quartum.formats.workbook.markup import Area
from quartum.formats.workbook.package import Package

WIDEST_COLUMN = 40
LONGEST_NAME = 31
_DATE_FORMATS = ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "hh:mm:ss")
_NOT_IN_NAMES = str.maketrans(dict.fromkeys("[]:*?/\\", "_"))


class NewSheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[object]]
    """From the first row and column: texts, numbers, truth values and dates."""
    merged: Sequence[Area] = ()
    """With rows and columns from 0."""
    hidden: bool = False


def new_workbook(sheets: Sequence[NewSheet], edits: CellEdits, edited: int = 0) -> bytes:
    """The bytes of a workbook of these sheets, with edits to the one whose index is `edited`."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        for index, sheet in enumerate(sheets):
            _add_sheet(book, sheet, edits if index == edited else {})
    package, part = Package(stream.getvalue()), f"xl/worksheets/sheet{edited + 1}.xml"
    edit_sheet(package, "xl/workbook.xml", part, {(row + 1, column): edit for (row, column), edit in edits.items()})
    return package.to_bytes()


def _add_sheet(book: xlsxwriter.Workbook, sheet: NewSheet, edits: CellEdits) -> None:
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
    day, moment, hour = (book.add_format({"num_format": code}) for code in _DATE_FORMATS)
    widths: dict[int, int] = defaultdict(int)
    for row, values in enumerate(sheet.rows):
        for column, value in enumerate(values):
            if not (text := str(value)):
                continue
            check_fits(row + 1, column, text)
            widths[column] = max(widths[column], len(text))
            if isinstance(value, datetime):
                target.write(row, column, value, day if value.time() == time() else moment)
            elif not isinstance(value, str):
                target.write(row, column, value, hour if isinstance(value, time) else None)
            elif text.startswith("<r>"):  # XlsxWriter would take it for markup.
                target.write_rich_string(row, column, text[0], text[1], text[2:])
            else:
                target.write_string(row, column, text, quoted if text.startswith(FORMULA_SIGNS) else None)
    for (_, column), edit in edits.items():
        widths[column] = max(widths[column], len(edit.text or ""))
    for column, width in widths.items():
        target.set_column(column, column, min(width + 3, WIDEST_COLUMN))
