"""A sheet seen as a grid with a word a row. Words and columns have numbers, which no edit changes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Self

from quartum.formats.headers import count_texts
from quartum.formats.revision import Place, RevisedSheet
from quartum.tables.layout import Layout
from quartum.tables.notation import NOT_RECORDED
from quartum.tables.roles import Column
from quartum.tables.slots import Slot, find_slots, without_foreign_cells

Cell = tuple[int, int]
"""The numbers of a word and a column."""


class Arrangement(ABC):
    """An edit that cannot be made raises QuartumError."""

    def __init__(self, sheet: RevisedSheet, layout: Layout) -> None:
        self.sheet, self.layout = sheet, layout
        self.words: dict[int, None] = {}
        self.columns: dict[int, Column] = {}
        """With the roles `lemma`, `forms`, `attribute`, `gloss` and `other`."""

    def copy(self) -> Self:
        """One to edit. Only an arrangement that has no edits yet can be copied."""
        other = copy(self)
        other.sheet, other.words, other.columns = RevisedSheet(self.sheet.source), dict(self.words), dict(self.columns)
        other.layout = replace(
            self.layout, cells=dict(self.layout.cells), words=dict(self.layout.words), asides=dict(self.layout.asides)
        )
        return other

    def text(self, word: int, column: int) -> str | None:
        """A cell's text: empty for a gap, and None if the file has no place for it."""
        text = self._written(word, column)
        return "" if text in NOT_RECORDED and self.columns[column].role == "forms" else text

    def row(self, word: int) -> list[str | None]:
        return [self.text(word, column) for column in self.columns]

    def slots(self, max_slots: int, name: str, words: Collection[int] | None = None) -> Iterator[tuple[Slot, Place]]:
        """The forms and gaps of all words or of some, each with its place in the sheet. A word needs its lemma."""
        sheet, layout = self.sheet, self.layout
        body: Iterable[int] = range(layout.start, len(sheet.rows))
        if words is not None and layout.words:
            layout = replace(layout, words={word: lemma for word, lemma in layout.words.items() if word in words})
        elif words is not None:
            body = sorted(row for word in words for row in self.rows_of(word))
        if layout.lemma is not None and layout.lemma not in layout.cells:
            body = (row for row in body if sheet.text((row, layout.lemma or 0)) or not count_texts(sheet.rows[row]))
        rows = {sheet.lines[row]: row for row in (*range(layout.start), *body)}
        has_forms = layout.cells or layout.words or layout.form is not None
        slots = find_slots(sheet.part(list(rows.values())), layout, max_slots, name) if has_forms else []
        return ((slot, (rows[slot.line], slot.column)) for slot in without_foreign_cells(slots, layout)[0])

    def rows_of(self, word: int) -> list[int]:
        """The rows of the sheet that a word has to itself."""
        return [word]

    def _write_heading(self, column: int, heading: str) -> None:
        """Write it in the header: in the upper of two rows if only that names the column, and in both if merged."""
        if (row := self.layout.header) is None:
            return
        own = self.layout.words.get(column) or (self.columns[column].heading if column in self.columns else "")
        if row and own and not self.sheet.text((row, column)) and self.sheet.text((row - 1, column)):
            row -= 1
        merged = next((places for places in self.sheet.merged if (row, column) in places), [(row, column)])
        self.sheet.write({place: heading for place in merged if place[1] == column})

    def finish(self) -> None:  # noqa: B027
        """Called after the last edit."""

    @abstractmethod
    def _written(self, word: int, column: int) -> str | None: ...

    @abstractmethod
    def places(self, word: int, column: int) -> list[Place]:
        """Where a cell's text stands in the sheet."""

    @abstractmethod
    def cell_at(self, place: Place) -> Cell | None:
        """The cell of the grid that a form's place belongs to."""

    @abstractmethod
    def set(self, word: int, column: int, text: str) -> None: ...

    @abstractmethod
    def add_word(self, cells: list[str]) -> int:
        """`cells` are the headings of the forms that it will be given."""

    @abstractmethod
    def remove_word(self, word: int) -> None: ...

    @abstractmethod
    def add_column(self, column: Column) -> int: ...

    @abstractmethod
    def rename_column(self, column: int, heading: str) -> None: ...

    @abstractmethod
    def remove_column(self, column: int) -> None: ...


def shown(column: Column) -> Column:
    """A column that may hold forms or glosses is treated as glosses."""
    return column._replace(role="gloss") if column.role == "unclear" else column
