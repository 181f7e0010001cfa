"""Apply a log of edits to a file. Only what the log leaves in the end counts, and an edit that is done stays done."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Cell
from quartum.editing.edits import AddColumn, AddWord, Edit, Misfits, SetCell, WordHistory, check_text, histories
from quartum.editing.keys import WordKey
from quartum.editing.matching import WordMatcher
from quartum.editing.opening import OpenedFile
from quartum.editing.removals import Removals
from quartum.editing.replay_columns import ColumnReplay
from quartum.language.alphabet import MAX_FORM, tidy
from quartum.tables.limits import TooManySlotsError
from quartum.tables.roles import Column

LONGEST_NOTE = 32_767
"""As many characters as a workbook's cell holds."""


class EditedTable:
    def __init__(self, file: OpenedFile, edits: Sequence[Edit]) -> None:
        _check_growth(file, edits)
        self.file, self.grid, self.misfits = file, file.grid.copy(), Misfits()
        words, columns = histories(edits)
        self._removals = Removals(edits)
        self._columns = ColumnReplay(file, self.grid, columns, self.misfits, self._removals)
        self.word_keys, self.column_keys = dict(file.key_texts), self._columns.keys
        numbered = ((at, columns[key].by_example) for key, at in self._columns.numbers.items())
        self.by_example = {at: is_on for at, is_on in numbered if is_on is not None}
        """The columns of which the log says whether they are guessed by example."""
        self.edited: dict[Cell, None] = {}
        """The cells that the log sets, if only to what they held, in the order of their last edits."""
        self._matcher = WordMatcher(file, self._columns.in_file, words)
        self._by_name: dict[str, int] = {}
        """The words that the log has dealt with so far, by the names that it gave them."""
        self._edit_words(words)
        self.grid.finish()
        self.misfits.sort()

    def _edit_words(self, words: Mapping[str, WordHistory]) -> None:
        """Several keys may name one word, so the cells are set only after all of them are known."""
        found = [one for key, history in words.items() for one in self._edit_word(key, history)]
        sets: dict[Cell, list[tuple[int, SetCell]]] = defaultdict(list)
        for index, cell, edit in sorted(found, key=lambda one: one[0]):
            sets[cell].append((index, edit))
        for (word, column), own in sorted(sets.items(), key=lambda item: item[1][-1][0]):
            try:
                if word in self.grid.words:
                    self._set(word, column, [edit for _, edit in own])
            except QuartumError as error:
                self._list(*own[-1], str(error))

    def _edit_word(self, key: str, history: WordHistory) -> Iterator[tuple[int, Cell, SetCell]]:
        """Add or remove the word, and give its edits with their cells. The last in a cell that is lacking is listed."""
        name, word, why = self._matcher.name_of(key), None, "the table has no such word."
        if history.removed is not None:
            with self.misfits.trying(history.removed, f"Remove {name}"):
                if not history.added and (word := self._find(key, history)) is not None:
                    if word in self.file.grid.words:
                        self._removals.check(history.removed, self.file.grid.row(word))
                    self.grid.remove_word(word)
            if word not in self.grid.words:
                for index, edit in history.sets:
                    if index > history.removed and edit.text:  # Typed while another window removed the word.
                        self._list(index, edit, "the word has been removed.")
                return
        try:
            word = self._find(key, history)
        except QuartumError as error:
            why = str(error)
        if word is not None:
            self._by_name[name] = word
        lost = {}
        for index, edit in history.sets:
            column = self._columns.numbers.get(edit.column)
            if word is not None and column is not None and column in self.grid.columns:
                yield index, (word, column), edit
            elif not self._columns.is_removed(edit.column) and (word is None or column is None):
                lost[edit.column] = index, edit
        for index, edit in lost.values():
            self._list(index, edit, why if word is None else "the table has no such column.")

    def _find(self, key: str, history: WordHistory) -> int | None:
        """The word that a key names, which is added now if it is new."""
        word = self._matcher.find(key)
        if history.added and word not in self.grid.words:
            word = self.grid.add_word([one.heading for one in self._columns_set(history) if one.role == "forms"])
            self.word_keys[word] = key
        elif word is None and (described := WordKey.parse(key)) and described.namesakes == 1:
            word = self._by_name.get(described.name)  # The key is from a download, and the file before it is open.
        return word if word in self.grid.words else None

    def _columns_set(self, history: WordHistory) -> list[Column]:
        numbers = {self._columns.numbers.get(edit.column) for _, edit in history.sets}
        return [column for at, column in self.grid.columns.items() if at in numbers]

    def _set(self, word: int, column: int, edits: list[SetCell]) -> None:
        now, is_word = self.grid.text(word, column), self.grid.columns[column].role in ("lemma", "forms")
        text = " ".join(edits[-1].text.split()) if is_word else edits[-1].text.strip()
        seen = (one for edit in edits for one in (edit.was or "", edit.text))
        if now and edits[-1].was is not None and _plain(now) not in map(_plain, seen):
            if text:
                raise QuartumError(f"the file now has {now} there.")
            return  # The gap that the edit made has been filled.
        if now is None or tidy(text) != tidy(now):
            check_text(text, MAX_FORM if is_word else LONGEST_NOTE)
            is_apart = not text.isascii() and self.file.is_decomposed
            self.grid.set(word, column, unicodedata.normalize("NFD", text) if is_apart else text)
        self.edited[word, column] = None

    def _list(self, index: int, edit: SetCell, why: str) -> None:
        name, heading = self._matcher.name_of(edit.word), self._columns.heading(edit.column)
        self.misfits.add(index, f"{name}, {heading}: {edit.text or '(empty)'}", why)


def _check_growth(file: OpenedFile, edits: Sequence[Edit]) -> None:
    """Refuse at once a log whose new cells alone are too many."""
    words, columns = (sum(isinstance(edit, kind) for edit in edits) for kind in (AddWord, AddColumn))
    if words * len(file.grid.columns) + columns * (len(file.grid.words) + words) > file.max_slots:
        raise TooManySlotsError(file.max_slots, file.name)


def _plain(text: str) -> str:
    return tidy(" ".join(text.split()))
