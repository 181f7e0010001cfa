"""A sheet of an .xls or .ods workbook. Only its values are carried into the .xlsx file that is written."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from quartum.formats.table_sheet import CellEdits, check_span, merged_ranges, moved
from quartum.formats.text import PathName
from quartum.formats.workbook.creating import NewSheet, new_workbook
from quartum.formats.workbook.values import text_of

ReadSheet = tuple[NewSheet, set[tuple[int, int]]]
"""A sheet's values, and the cells that hold a formula or an error."""


class ConvertedSheet:
    """One of the sheets in `book`. A preview of it has `more_rows` than were read."""

    def __init__(self, found: ReadSheet, book: Sequence[NewSheet], path: PathName, more_rows: int) -> None:
        sheet, computed = found
        self.name, self.lines = sheet.name, list(range(1, len(sheet.rows) + 1))
        self._sheet, self._book, self._more_rows = sheet, book, more_rows
        self._shown_in: dict[tuple[int, int], tuple[int, int]] = {}
        width, span = max(map(len, sheet.rows), default=0), 0
        for (top, left), (bottom, right) in sheet.merged:
            rows, columns = range(top, min(bottom + 1, len(sheet.rows))), range(left, min(right + 1, width))
            check_span(span := span + len(rows) * len(columns), self.name, path)
            self._shown_in |= {(row, column): (top, left) for row in rows for column in columns}
        self.fixed = computed | {place for place, first in self._shown_in.items() if place != first}
        self.protected: dict[tuple[int, int], str] = {}

    @cached_property
    def merged(self) -> list[list[tuple[int, int]]]:
        return merged_ranges(self._shown_in)

    @cached_property
    def rows(self) -> list[list[str]]:
        rows = list(self.scan())
        for (row, column), (top, left) in self._shown_in.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = rows[top][left]
        return rows

    def scan(self) -> Iterator[list[str]]:
        return (list(map(text_of, values)) for values in self._sheet.rows)

    def count_rows(self, enough: int) -> int:
        return sum(map(any, self._sheet.rows)) + self._more_rows

    def render(self, edits: CellEdits) -> bytes:
        return new_workbook(self._book, moved(edits, self._shown_in), self._book.index(self._sheet))
