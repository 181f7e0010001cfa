"""Read the values of an .xls workbook."""

import io
from collections.abc import Iterator

import olefile
import xlrd

from quartum.base.errors import QuartumError
from quartum.formats.table_sheet import check_span
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ReadSheet
from quartum.formats.workbook.creating import NewSheet
from quartum.formats.workbook.values import date_of

_NO_RESULT = ((xlrd.XL_CELL_TEXT, ""), (xlrd.XL_CELL_NUMBER, 0))


def read_xls(data: bytes, path: PathName) -> Iterator[ReadSheet]:
    """Each sheet of cells, with the places of its errors and of the formulas that give no text."""
    book = _load(data, path)
    for sheet in book.sheets():
        check_span(sum(map(sheet.row_len, range(sheet.nrows))), sheet.name, path)
        rows, computed = [], set()
        for row, cells in enumerate(sheet.get_rows()):
            rows.append([_value(cell, from_1904=bool(book.datemode)) for cell in cells])
            computed |= {(row, column) for column, cell in enumerate(cells) if _is_computed(cell)}
        merged = [((top, left), (below - 1, beyond - 1)) for top, below, left, beyond in sheet.merged_cells]
        yield NewSheet(sheet.name, rows, merged, hidden=bool(sheet.visibility)), computed


def _load(data: bytes, path: PathName) -> xlrd.book.Book:
    try:
        # xlrd would unpack the records too, but never stops on a damaged file whose sectors form a loop.
        container = olefile.OleFileIO(io.BytesIO(data))
        records = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
        # It tells merged ranges only with the formatting, and would print its warnings among our results.
        return xlrd.open_workbook(file_contents=records, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # Damage raises errors of any kind in both libraries.
        cause = "this is a password-protected or damaged workbook, or another kind of Office file."
        raise QuartumError(f"{cause} Save the table as plain .xlsx or CSV.", path=path) from error


def _value(cell: xlrd.sheet.Cell, *, from_1904: bool) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            return date_of(float(cell.value), from_1904=from_1904)
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#VALUE!")
    return cell.value


def _is_computed(cell: xlrd.sheet.Cell) -> bool:
    """xlrd does not tell formulas, but only they give an empty text, and LibreOffice may store 0 for their text."""
    return cell.ctype == xlrd.XL_CELL_ERROR or (cell.ctype, cell.value) in _NO_RESULT
