"""A sheet with cells changed, and rows and columns added and removed. Every row and column keeps its index.

In a workbook nothing ever moves: what is removed is emptied, and what is added comes after all that is there. So every
formula, comment, validation and chart, also in other sheets and files, still points at the cell that it did. A text
file has no such pointers, so there rows and columns do go, and a new row stands beside its like.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from quartum.base.errors import QuartumError
from quartum.formats.headers import cell
from quartum.formats.table_sheet import CellEdit, CellEdits, Sheet
from quartum.formats.table_text import TextSheet

Place = tuple[int, int]
"""An index into the rows, and a column."""


class RevisedSheet:
    def __init__(self, source: Sheet) -> None:
        self.source, self.name = source, source.name
        self.rows, self.lines, self.fixed = list(source.rows), list(source.lines), set(source.fixed)
        self.merged, self.protected = source.merged, source.protected
        self._old_height = len(self.rows)
        self._old_width = self.width = max(map(len, self.rows), default=0)
        self._texts: CellEdits = {}
        self._follows: dict[int, int] = {}
        self._removed_rows: set[int] = set()
        self._removed_columns: set[int] = set()

    def text(self, place: Place) -> str:
        return cell(self.rows[place[0]], place[1])

    def part(self, rows: Sequence[int]) -> Self:
        """A sheet to read, with only these rows."""
        part, indices = copy(self), {row: index for index, row in enumerate(rows)} if self.fixed else {}
        part.rows, part.lines = [self.rows[row] for row in rows], [self.lines[row] for row in rows]
        part.fixed = {(indices[row], column) for row, column in self.fixed if row in indices}
        return part

    def check(self, places: Iterable[Place]) -> None:
        """QuartumError if one of these cells may not change."""
        for place in self.protected.keys() & places if self.protected else ():
            raise QuartumError(f"{self.protected[place]} Change it in the spreadsheet.")

    def write(self, texts: dict[Place, str], *, keep_type: bool = False) -> None:
        """Change all these cells, or none if one may not change. With `keep_type`, a number stays a number."""
        self.check(texts)
        for (row, column), text in texts.items():
            cells = self.rows[row] = self.rows[row] + [""] * (column + 1 - len(self.rows[row]))
            like = self.lines[row] if keep_type and cells[column] and row < self._old_height else 0
            cells[column] = text
            self._texts[row, column] = CellEdit(text, like=like)
            self.fixed.discard((row, column))

    def add_row(self, after: int) -> int:
        """The index of a new, empty row. In a text file it follows the row `after`."""
        self._follows[len(self.rows)] = self._follows.get(after, after)
        self.rows.append([])
        self.lines.append(self.lines[-1] + 1 if self.lines else 1)
        return len(self.rows) - 1

    def add_column(self) -> int:
        self.width += 1
        return self.width - 1

    def remove(self, *, rows: Iterable[int] = (), cells: Iterable[Place] = (), column: int | None = None) -> None:
        """Empty these rows and cells. A text file also loses the rows, and the column that the cells leave empty."""
        rows = set(rows)
        places = [*cells, *((row, one) for row in rows for one in range(len(self.rows[row])))]
        self.write({place: "" for place in places if self.text(place) or place in self.fixed})
        self._removed_rows |= rows
        self._removed_columns |= set() if column is None else {column}

    def render(self, edits: CellEdits, /) -> bytes:
        sheet, placed = self.for_writing(edits)
        return sheet.render(placed)

    def for_writing(self, marks: CellEdits) -> tuple[Sheet, CellEdits]:
        """A sheet and the edits to it that make the revised file, with `marks` laid over the new texts."""
        edits = dict(self._texts)
        for place, mark in marks.items():
            earlier = edits.get(place, mark)
            edits[place] = mark if mark.text is not None else earlier._replace(tint=mark.tint, comment=mark.comment)
        added = [row for row in self._follows if row not in self._removed_rows and any(self.rows[row])]
        if isinstance(self.source, TextSheet):
            return self._as_text(self.source, edits, added)
        indices = {row: index for index, row in enumerate(added, self._old_height)}
        placed = {place: edit for place, edit in edits.items() if place[0] < self._old_height}
        for (row, column), edit in edits.items():
            if row in indices or (row < self._old_height and column >= self._old_width):
                placed[indices.get(row, row), column] = edit._replace(alone=True)
        return self.source, placed | self._split_merges(placed)

    def _split_merges(self, edits: CellEdits) -> CellEdits:
        """Edits that give each cell its own text, in the merged ranges whose cells now differ."""
        split: CellEdits = {}
        for first, *rest in self.merged:
            if len({self.text(place) for place in (first, *rest)}) > 1:
                split[first] = edits.get(first, CellEdit())._replace(alone=True)
                for place in rest:
                    edit = edits.get(place, CellEdit())
                    split[place] = edit._replace(text=self.text(place), like=self.lines[first[0]], alone=True)
        return split

    def _as_text(self, source: TextSheet, edits: CellEdits, added: list[int]) -> tuple[Sheet, CellEdits]:
        below = defaultdict(list)
        for row in added:
            below[self._follows[row]].append(row)
        order = [one for row in range(self._old_height) for one in (row, *below[row]) if one not in self._removed_rows]
        gone = sorted(self._removed_columns)
        dropped = {row: self._dropped(row, gone) for row in order if gone and row < self._old_height}
        indices = {row: index for index, row in enumerate(order)}
        # As a spreadsheet writes them, the rows that were as wide as any stay so.
        is_wider = self.width > self._old_width
        full = (row for row in order if is_wider and len(self.rows[row]) >= self._old_width and any(self.rows[row]))
        padding = {(row, self.width - 1): CellEdit("") for row in (*full, *added) if len(self.rows[row]) < self.width}
        placed = {
            (indices[row], column - bisect_left(gone, column)): edit
            for (row, column), edit in (padding | edits).items()
            if row in indices and column not in self._removed_columns
        }
        return source.rearranged([row if row < self._old_height else None for row in order], dropped), placed

    def _dropped(self, row: int, columns: list[int]) -> set[int]:
        """The cells that a row loses with these columns. A title in one of them stays, and an empty cell goes."""
        dropped: set[int] = set()
        for column in reversed(columns):
            beside = next(one for one in range(column + 1, self.width + 2) if one not in dropped)
            is_title = self.text((row, column)) and not self.text((row, beside))
            dropped.add(beside if is_title else column)
        return dropped
