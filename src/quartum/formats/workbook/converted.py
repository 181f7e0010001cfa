"""Read the sheets of an .xls or .ods workbook. Only their values are carried into the .xlsx file that is written."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from quartum.errors import QuartumError
from quartum.formats.file_kinds import FileKind
from quartum.formats.table_sheet import CellEdits, check_span, moved
from quartum.formats.text import PathName
from quartum.formats.workbook.markup import Area
from quartum.formats.workbook.ods import check_area, merged_ranges
from quartum.formats.workbook.values import text_of


class ConvertedSheet:
    def __init__(
        self, sheet: CalamineSheet, hidden: bool, merged: list[Area], all_sheets: list["ConvertedSheet"], path: PathName
    ) -> None:
        self.name, self.hidden = sheet.name, hidden
        self._sheet, self._all_sheets = sheet, all_sheets
        self._merged = merged
        last_row, last_column = sheet.end or (-1, -1)
        check_span((last_row + 1) * (last_column + 1), self.name, path)
        self.lines = list(range(1, last_row + 2))
        self._shown_in = {
            (row, column): (top, left)
            for (top, left), (bottom, right) in self._merged
            for row in range(top, min(bottom, last_row) + 1)
            for column in range(left, min(right, last_column) + 1)
            if (row, column) != (top, left)
        }

    @cached_property
    def fixed(self) -> set[tuple[int, int]]:
        """Formulas cannot be told here, but LibreOffice saves one that gives a text as 0 in an .xls file."""
        zeros = {
            (row, column) for row, texts in enumerate(self.rows) for column, text in enumerate(texts) if text == "0"
        }
        return zeros | self._shown_in.keys()

    @cached_property
    def rows(self) -> list[list[str]]:
        rows = [list(map(text_of, values)) for values in self._sheet.to_python(skip_empty_area=False)]
        for (row, column), (top, left) in self._shown_in.items():
            rows[row][column] = rows[top][left]
        return rows

    def scan(self) -> Iterator[list[str]]:
        indent = [""] * (self._sheet.start or (0, 0))[1]
        return (indent + list(map(text_of, values)) for values in self._sheet.iter_rows() if self.lines)

    def count_rows(self, enough: int) -> int:
        return sum(map(any, self._sheet.iter_rows())) if self.lines else 0

    def render(self, edits: CellEdits) -> bytes:
        from quartum.formats.workbook.creating import NewSheet, new_workbook

        placed = {(row + 1, column): edit for (row, column), edit in moved(edits, self._shown_in).items()}
        sheets = []
        for one in self._all_sheets:
            values = one._sheet.to_python(skip_empty_area=False)
            sheets.append(NewSheet(one.name, values, placed if one is self else {}, one._merged, one.hidden))
        return new_workbook(sheets)


def read_converted(data: bytes, kind: FileKind, path: PathName) -> list[ConvertedSheet]:
    """The sheets that hold cells, the hidden ones last."""
    sheets: list[ConvertedSheet] = []
    with _failure_reported(path):
        if kind is FileKind.ODS:
            check_area(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        merged_in_ods = merged_ranges(data) if kind is FileKind.ODS else {}
        for entry in book.sheets_metadata:
            if entry.typ == SheetTypeEnum.WorkSheet:
                hidden = entry.visible != SheetVisibleEnum.Visible
                sheet = book.get_sheet_by_name(entry.name)
                merged = sheet.merged_cell_ranges or merged_in_ods.get(entry.name, [])
                sheets.append(ConvertedSheet(sheet, hidden, merged, sheets, path))
    return sorted(sheets, key=lambda sheet: sheet.hidden)


@contextmanager
def _failure_reported(path: PathName) -> Iterator[None]:
    try:
        yield
    except (QuartumError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        cause = "this is a password-protected or damaged workbook, or another kind of Office file."
        raise QuartumError(f"{cause} Save the table as plain .xlsx or CSV.", path=path) from error
