"""Apply a log of edits to a file. Only what the log leaves in the end counts, and an edit that is done stays done."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Cell
from quartum.editing.edits import ColumnHistory, Edit, Misfit, SetCell, WordHistory, histories
from quartum.editing.keys import WordKey, heading_in
from quartum.editing.matching import WordMatcher, match_columns
from quartum.editing.opening import OpenedFile
from quartum.language.alphabet import MAX_FORM, tidy
from quartum.language.features import cell_key
from quartum.tables.limits import TooManySlotsError
from quartum.tables.roles import Column

LONGEST_NOTE = 32_767
"""As many characters as a workbook's cell holds."""


class EditedTable:
    def __init__(self, file: OpenedFile, edits: Sequence[Edit]) -> None:
        self.file, self.grid = file, file.grid.copy()
        self.word_keys, self.column_keys = dict(file.key_texts), dict(file.column_keys)
        self.edited: set[Cell] = set()
        """The cells that the log sets, if only to what they held."""
        self.by_example: dict[int, bool] = {}
        """The columns of which the log says whether they are guessed by example."""
        self.misfits: list[Misfit] = []
        words, self._column_histories = histories(edits)
        added = (sum(bool(one.added) for one in of_kind.values()) for of_kind in (words, self._column_histories))
        if (len(self.grid.words) + next(added)) * next(added) + self._added_cells(words) > file.max_slots:
            raise TooManySlotsError(file.max_slots, file.name)
        self._columns = match_columns(file, self._column_histories)
        self._matcher = WordMatcher(file, self._columns, words)
        self._edit_columns(self._column_histories)
        self._edit_words(words)
        self.grid.finish()
        self.misfits.sort()

    def _added_cells(self, words: Mapping[str, WordHistory]) -> int:
        return sum(bool(one.added) for one in words.values()) * len(self.file.grid.columns)

    @contextmanager
    def _trying(self, edit: int, what: str) -> Iterator[None]:
        try:
            yield
        except QuartumError as error:
            self.misfits.append(Misfit(edit, what, str(error)))

    def _edit_columns(self, columns: Mapping[str, ColumnHistory]) -> None:
        for key, history in columns.items():
            if history.removed is not None and (column := self._columns.get(key)) in self.grid.columns:
                with self._trying(history.removed, f"Remove {self._heading(key)}"):
                    self._remove_column(column)
        kept = {key: history for key, history in columns.items() if history.removed is None and history.headings}
        leaving = {self._columns.get(key) for key in kept}
        taken = Counter(cell_key(one.heading) for at, one in self.grid.columns.items() if at not in leaving)
        for key, history in kept.items():
            edit, heading = history.headings[-1]
            what = f"Add {heading}" if history.added else f"Rename {heading_in(key)} to {heading}"
            with self._trying(edit, what):
                self._head_column(key, history, taken)
        for key, history in columns.items():
            if key not in self._columns:
                self._follow_column(key, history)
            if history.by_example is not None and key in self._columns:
                self.by_example[self._columns[key]] = history.by_example

    def _remove_column(self, column: int) -> None:
        if self.grid.columns[column].role == "lemma" or len(self.grid.columns) == 1:
            raise QuartumError("a table needs this column.")
        self.grid.remove_column(column)

    def _head_column(self, key: str, history: ColumnHistory, taken: Counter[str]) -> None:
        """Add the column, or rename it. `taken` counts the headings of the others."""
        heading, column = history.headings[-1][1], self._columns.get(key)
        if column is None and not history.added:
            column = self._follow_column(key, history)
        if column not in self.grid.columns and not history.added:
            raise QuartumError("the table has no such column.")
        is_done = column in self.grid.columns and self.grid.columns[column].heading == heading
        if not is_done and not 0 < len(heading) <= MAX_FORM:
            raise QuartumError(f"a heading needs 1 to {MAX_FORM} characters.")
        if not is_done and taken[cell_key(heading)]:
            raise QuartumError("another column has that heading.")
        if history.added and column not in self.grid.columns:
            role = "other" if self.file.kind == "plain" else history.added.role
            self._columns[key] = column = self.grid.add_column(Column(heading, role))
            self.column_keys[column] = key
        elif column is not None and not is_done and not (history.added and len(history.headings) == 1):
            self.grid.rename_column(column, heading)
        taken[cell_key(heading)] += 1

    def _follow_column(self, key: str, history: ColumnHistory) -> int | None:
        """A key from a download, when the file before it is open, names a column that the log added or renamed."""
        column = next((at for at, one in self.grid.columns.items() if one.heading == key), None)
        if column is not None and history.removed is not None:
            with self._trying(history.removed, f"Remove {key}"):
                self._remove_column(column)
        if column is not None:
            self._columns[key] = column
        return column

    def _heading(self, key: str) -> str:
        headings = self._column_histories[key].headings
        return headings[-1][1] if headings else heading_in(key) or "a column"

    def _edit_words(self, words: Mapping[str, WordHistory]) -> None:
        by_name: dict[str, int] = {}
        """The words that the log has dealt with so far, by the names that it gave them."""
        sets: dict[Cell, list[tuple[int, SetCell]]] = defaultdict(list)
        for key, history in words.items():
            name, why = self._matcher.name_of(key), "the table has no such word."
            try:
                word = self._word(key, history, by_name)
            except QuartumError as error:
                word, why = None, str(error)
                if history.removed is not None:
                    self.misfits.append(Misfit(history.removed, f"Remove {name}", why))
            if word is not None and history.removed is not None:
                with self._trying(history.removed, f"Remove {name}"):
                    self.grid.remove_word(word)
            elif word is not None:
                by_name[name] = word
            if history.removed is None or word in self.grid.words:
                for cell, own in self._cells_of(word, history, name, why).items():
                    sets[cell] += own
        for (word, column), own in sets.items():
            if word in self.grid.words:
                self._set(word, column, sorted(own, key=lambda one: one[0]))

    def _word(self, key: str, history: WordHistory, by_name: Mapping[str, int]) -> int | None:
        """The word that a key names, which is added now if it is new."""
        if history.added and history.removed is not None:
            return None
        word = self._matcher.find(key)
        if history.added and word not in self.grid.words:
            columns = (self.grid.columns.get(self._columns.get(edit.column, 1 << 30)) for _, edit in history.sets)
            word = self.grid.add_word([one.heading for one in columns if one and one.role == "forms"])
            self.word_keys[word] = key
        elif word is None and (described := WordKey.parse(key)) and described.namesakes == 1:
            word = by_name.get(described.name)
        return word if word in self.grid.words else None

    def _cells_of(
        self, word: int | None, history: WordHistory, name: str, why: str
    ) -> dict[Cell, list[tuple[int, SetCell]]]:
        """The word's edits by cell. The last in each cell that the table lacks is a misfit, unless it was removed."""
        cells, lost = defaultdict(list), {}
        for index, edit in history.sets:
            column = self._columns.get(edit.column)
            if word is not None and column in self.grid.columns:
                cells[word, column].append((index, edit))
            elif self._column_histories[edit.column].removed is None and (word is None or column is None):
                cause = why if word is None else "the table has no such column."
                lost[edit.column] = Misfit(index, f"{name}, {self._heading(edit.column)}: {edit.text}", cause)
        self.misfits += lost.values()
        return cells

    def _set(self, word: int, column: int, edits: list[tuple[int, SetCell]]) -> None:
        index, last = edits[-1]
        now, is_word = self.grid.text(word, column), self.grid.columns[column].role in ("lemma", "forms")
        text = " ".join(last.text.split()) if is_word else last.text.strip()
        seen = {_plain(one) for _, edit in edits for one in (edit.text, edit.was or "")}
        is_overtaken = now and last.was is not None and _plain(now) not in seen
        if is_overtaken and not text:
            return  # The gap that the edit made has been filled.
        try:
            if is_overtaken:
                raise QuartumError(f"the file now has {now} there.")
            if len(text) > (longest := MAX_FORM if is_word else LONGEST_NOTE):
                raise QuartumError(f"this cell may have {longest:,} characters at most.")
            if any(symbol == "\0" or "\ud800" <= symbol <= "\udfff" for symbol in text):
                raise QuartumError("it holds a character that no file can.")
            if now is None or tidy(text) != tidy(now):
                is_apart = not text.isascii() and self.file.is_decomposed
                self.grid.set(word, column, unicodedata.normalize("NFD", text) if is_apart else text)
            self.edited.add((word, column))
        except QuartumError as error:
            what = f"{self._matcher.name_of(last.word)}, {self._heading(last.column)}: {text[:MAX_FORM]}"
            self.misfits.append(Misfit(index, what, str(error)))


def _plain(text: str) -> str:
    return tidy(" ".join(text.split()))
