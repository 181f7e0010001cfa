"""The arrangement in which a word has several rows: a form a row as in UniMorph, or a row for each tense."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Arrangement, Cell, shown
from quartum.editing.flat import split_labels
from quartum.formats.headers import cell
from quartum.formats.revision import Place, RevisedSheet
from quartum.language.features import cell_key
from quartum.language.words import Word
from quartum.tables.layout import Layout
from quartum.tables.limits import TooManySlotsError
from quartum.tables.notation import NOT_RECORDED, part_of_speech
from quartum.tables.paralex import new_form_ids
from quartum.tables.roles import Column

SPARSE_CELLS_PER_SLOT = 10
"""With the cells that have no row, the grid may be so many times the limit on slots."""
VARIANTS = " / "
"""Stands between the forms of a cell that has several rows."""


class _Home(NamedTuple):
    """Where a column of forms is: in the rows that have these labels, and there in one column of the sheet."""

    labels: dict[int, str]
    column: int


class StackedRows(Arrangement):
    """A column that describes the word has the number of the sheet's column. One of forms has a negative number."""

    def __init__(self, sheet: RevisedSheet, layout: Layout, max_slots: int, name: str) -> None:
        super().__init__(sheet, layout)
        self._homes: dict[int, _Home] = {}
        self._rows: dict[int, dict[int, tuple[int, ...]]] = {}
        """For each word and column of forms, the rows that hold it. A copy shares the inner ones, so none changes."""
        self._about: dict[int, dict[int, str]] = {}
        """What is said of each word."""
        self._cells: dict[Place, Cell] = {}
        words: dict[Word, int] = {}
        numbers: dict[str, int] = {}
        of_forms: dict[int, Column] = {}
        for slot, (row, at) in self.slots(max_slots, name):
            column = numbers.setdefault(cell_key(slot.features), -1 - len(numbers))
            if column not in of_forms:
                of_forms[column] = Column(slot.features, "forms")
                self._homes[column] = _Home({one: sheet.text((row, one)) for one in layout.features}, at)
            own = self._rows.setdefault(word := words.setdefault(slot.word, len(words)), {})
            self._cells[row, at] = word, column
            own[column] = (*own.get(column, ()), row)
        self.words, self._next_word = dict.fromkeys(self._rows), len(words)
        self._last_row = max((max(self.rows_of(word)) for word in self.words), default=max(0, layout.start - 1))
        self._describe_words()
        self.columns |= of_forms
        if len(self.words) * len(self.columns) > SPARSE_CELLS_PER_SLOT * max_slots:
            raise TooManySlotsError(max_slots, name)

    def _describe_words(self) -> None:
        """Show the columns that speak of words. A note that differs between a word's rows is about single forms."""
        layout, rows = self.layout, self.sheet.rows
        columns = {at: shown(aside) for at, aside in layout.asides.items()}
        if layout.lemma is not None:
            heading = "" if layout.header is None else cell(rows[layout.header], layout.lemma)
            columns[layout.lemma] = Column(heading or "lemma", "lemma")
        for word in self.words:
            own, self._about[word] = self.rows_of(word), {}
            for at, (_, role) in list(columns.items()):
                texts = dict.fromkeys(filter(None, (cell(rows[row], at) for row in own)))
                self._about[word][at] = next(iter(texts), "")
                if role == "other" and len(texts) > 1:
                    del columns[at]
        self.columns = dict(sorted(columns.items()))

    def copy(self) -> Self:
        other = super().copy()
        other._homes, other._rows, other._about = dict(self._homes), dict(self._rows), dict(self._about)
        other._cells = dict(self._cells)
        return other

    def rows_of(self, word: int) -> list[int]:
        return sorted({row for rows in self._rows[word].values() for row in rows})

    def _written(self, word: int, column: int) -> str | None:
        if column >= 0:
            return self._about[word].get(column, "")
        texts = [self.sheet.text(place) for place in self.places(word, column)]
        return VARIANTS.join(text for text in texts if text not in NOT_RECORDED) if texts else None

    def row(self, word: int) -> list[str | None]:
        """Most cells of a sparse table have no row, and are not looked for."""
        own = self._rows[word]
        return [self.text(word, column) if column >= 0 or column in own else None for column in self.columns]

    def places(self, word: int, column: int) -> list[Place]:
        if column >= 0:
            return [(row, column) for row in self.rows_of(word)]
        return [(row, self._homes[column].column) for row in self._rows[word].get(column, ())]

    def cell_at(self, place: Place) -> Cell | None:
        return self._cells.get(place)

    def set(self, word: int, column: int, text: str) -> None:
        places = self.places(word, column)
        if column >= 0:
            filled = [place for place in places if self.sheet.text(place)]
            wanted = filled or (places[:1] if self.columns[column].role == "other" else places)
            self.sheet.write(dict.fromkeys(wanted, text), keep_type=True)
            self._about[word] = self._about[word] | {column: text}
        elif len(places) > 1 or (VARIANTS in text and self.layout.form is not None):
            self._set_variants(word, column, list(dict.fromkeys(re.split(r"\s*/\s*", text))))
        else:
            self.sheet.write({places[0] if places else self._add_place(word, column): text})

    def _set_variants(self, word: int, column: int, forms: list[str]) -> None:
        """Give each its own row. One that stays keeps the row that it has, with any notes there."""
        spare = []
        for place in self.places(word, column):
            if self.sheet.text(place) in forms:
                forms.remove(self.sheet.text(place))
            else:
                spare.append(place)
        self.sheet.check(spare)
        for form in forms:
            self.sheet.write({spare.pop(0) if spare else self._add_place(word, column): form})
        self._drop_places(word, column, spare)

    def _add_place(self, word: int, column: int) -> Place:
        """A place for one more form: in a row of the word that has the right labels, or else in a new one."""
        (labels, at), own = self._homes[column], self._rows[word]
        rows = self.rows_of(word) if self.layout.cells else ()
        free = (row for row in rows if row not in own.get(column, ()) and not self.sheet.text((row, at)))
        row = next((row for row in free if all(self.sheet.text((row, one)) == labels[one] for one in labels)), None)
        if row is None:
            row = self.sheet.add_row(max(self.rows_of(word), default=self._last_row))
            about = {one: text for one, text in self._about[word].items() if self._tells_words_apart(one)}
            self.sheet.write({(row, one): text for one, text in (about | labels | {at: ""}).items()})
        self._rows[word] = own | {column: (*own.get(column, ()), row)}
        self._cells[row, at] = word, column
        return row, at

    def _tells_words_apart(self, column: int) -> bool:
        return column in self.columns and self.columns[column].role != "other"

    def _drop_places(self, word: int, column: int, places: Iterable[Place]) -> None:
        """Empty them, and remove the rows that have no other form. What those said of the word goes to another."""
        gone = {row for row, _ in places}
        kept = self._rows[word] | {column: tuple(row for row in self._rows[word].get(column, ()) if row not in gone)}
        emptied = gone.difference(*kept.values())
        self.sheet.remove(rows=emptied, cells=[(row, self._homes[column].column) for row in gone])
        self._rows[word] = kept
        for row in gone:
            self._cells.pop((row, self._homes[column].column), None)
        for at, text in self._about[word].items() if emptied else ():
            if text and at in self.columns and not any(map(self.sheet.text, self.places(word, at))):
                self.set(word, at, text)

    def add_word(self, cells: list[str]) -> int:
        """It gets a row for every cell of its part of speech, so that its forms are guessed."""
        word, self._next_word = self._next_word, self._next_word + 1
        self.words[word], self._rows[word], self._about[word] = None, {}, {}
        parts = {column: part_of_speech(self.columns[column].heading) for column in self.columns if column < 0}
        own = set(map(part_of_speech, cells)) or {part for part, _ in Counter(parts.values()).most_common(1)}
        for column, part in parts.items():
            if part in own:
                self._add_place(word, column)
        return word

    def remove_word(self, word: int) -> None:
        self.sheet.remove(rows=self.rows_of(word))
        del self.words[word], self._rows[word]

    def add_column(self, column: Column) -> int:
        if column.role != "forms":
            number = self.sheet.add_column()
            self._write_heading(number, column.heading)
            self.columns[number] = self.layout.asides[number] = column
            return number
        number = -1 - len(self._homes)
        self._homes[number], self.columns[number] = self._home_for(column.heading), column
        parts = {one: part_of_speech(self.columns[one].heading) for one in self.columns if one < 0}
        is_for_all = not parts[number] or list(parts.values()).count(parts[number]) == 1
        for word in self.words:
            if is_for_all or any(rows and parts[one] == parts[number] for one, rows in self._rows[word].items()):
                self._add_place(word, number)
        return number

    def _home_for(self, heading: str) -> _Home:
        if self.layout.form is not None:
            return _Home(split_labels(heading, self.layout.features), self.layout.form)
        labels = split_labels(heading, (*self.layout.features, -1))
        last = labels.pop(-1)
        at = next((at for at, known in self.layout.cells.items() if cell_key(known) == cell_key(last)), None)
        if at is None:
            self._write_heading(at := self.sheet.add_column(), last)
            self.layout.cells[at] = last
        return _Home(labels, at)

    def rename_column(self, column: int, heading: str) -> None:
        if column >= 0:
            if self.layout.header is None:
                raise QuartumError("the file has no header row.")
            self._write_heading(column, heading)
            if column in self.layout.asides:
                self.layout.asides[column] = self.layout.asides[column]._replace(heading=heading)
        elif self.layout.form is not None:
            home, rows = self._home_for(heading), [row for row, _ in self._all_places(column)]
            self.sheet.write({(row, at): label for row in rows for at, label in home.labels.items()})
            self._homes[column] = home
        else:
            self._move_forms(column, heading)
        self.columns[column] = self.columns[column]._replace(heading=heading)

    def _move_forms(self, column: int, heading: str) -> None:
        """Where a row's labels and a heading name a cell together, neither can change for one cell alone."""
        self.sheet.check(self._all_places(column))
        old = -1 - len(self._homes)
        self._homes[old], self._homes[column] = self._homes[column], self._home_for(heading)
        for word in self.words:
            self._rows[word] = self._rows[word] | {old: self._rows[word].get(column, ()), column: ()}
            for place in self.places(word, old):
                self.sheet.write({self._add_place(word, column): self.sheet.text(place)})
        self._remove_forms(old)

    def remove_column(self, column: int) -> None:
        if column < 0:
            self._remove_forms(column)
        else:
            self._remove_from_sheet(column)
        del self.columns[column]

    def _remove_forms(self, column: int) -> None:
        self.sheet.check((row, at) for row, _ in self._all_places(column) for at in range(self.sheet.width))
        for word in self.words:
            self._drop_places(word, column, self.places(word, column))
            self._rows[word] = {one: rows for one, rows in self._rows[word].items() if one != column}
        at = self._homes[column].column
        others = (one for one in self.columns if one < 0 and one != column)
        if at in self.layout.cells and all(self._homes[one].column != at for one in others):
            self._remove_from_sheet(at)

    def _remove_from_sheet(self, at: int) -> None:
        cells = self._all_places(at)
        self.sheet.check(cells)
        self._write_heading(at, "")
        self.sheet.remove(cells=cells, column=at)
        self.layout.asides.pop(at, None)
        self.layout.cells.pop(at, None)

    def _all_places(self, column: int) -> list[Place]:
        return [place for word in self.words for place in self.places(word, column)]

    def finish(self) -> None:
        """Drop the words that have no row left, and give the new rows of a Paralex table their identifiers."""
        self.words = {word: None for word in self.words if any(self._rows[word].values())}
        self.sheet.write(new_form_ids(self.sheet.rows, self.layout, len(self.sheet.source.rows)))
