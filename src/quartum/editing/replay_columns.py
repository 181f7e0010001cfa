"""Apply what a log does to columns: first the removals, so that their headings are free, then the headings."""

from collections import Counter
from collections.abc import Mapping

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Arrangement
from quartum.editing.edits import ColumnHistory, Misfits, check_text
from quartum.editing.keys import heading_in
from quartum.editing.matching import match_columns
from quartum.editing.opening import OpenedFile
from quartum.editing.removals import Removals
from quartum.language.alphabet import MAX_FORM
from quartum.language.features import cell_key
from quartum.tables.roles import Column


class ColumnReplay:
    def __init__(
        self,
        file: OpenedFile,
        grid: Arrangement,
        histories: Mapping[str, ColumnHistory],
        misfits: Misfits,
        removals: Removals,
    ) -> None:
        self._file, self._grid, self._histories, self._misfits = file, grid, histories, misfits
        self._removals = removals
        self.in_file = match_columns(file, histories)
        self.numbers = dict(self.in_file)
        """The column of each key in the log that has one, also if it was added."""
        self.keys = dict(file.column_keys)
        for key in histories:
            self._remove(key)
        headed = [key for key, history in histories.items() if history.removed is None and history.headings]
        changing = set(map(self.numbers.get, headed))
        self._taken = Counter(cell_key(one.heading) for at, one in grid.columns.items() if at not in changing)
        for key in headed:
            edit, heading = histories[key].headings[-1]
            what = f"Add {heading}" if histories[key].added else f"Rename {heading_in(key)} to {heading}"
            with misfits.trying(edit, what):
                self._give_heading(key, heading)
        for key in histories:
            if key not in self.numbers and self._follow(key):
                self._remove(key)

    def heading(self, key: str) -> str:
        """What to call a column in a message."""
        headings = self._histories[key].headings
        return headings[-1][1] if headings else heading_in(key) or "a column"

    def is_removed(self, key: str) -> bool:
        return self._histories[key].removed is not None

    def _follow(self, key: str) -> bool:
        """Whether a key that the file lacks names a column that the log made, as one taken from a download does."""
        found = [at for at, column in self._grid.columns.items() if column.heading == key]
        self.numbers.update((key, at) for at in found[:1])
        return bool(found)

    def _remove(self, key: str) -> None:
        edit, column = self._histories[key].removed, self.numbers.get(key)
        if edit is not None and column is not None and column in self._grid.columns:
            with self._misfits.trying(edit, f"Remove {self.heading(key)}"):
                if self._grid.columns[column].role == "lemma" or len(self._grid.columns) == 1:
                    raise QuartumError("a table needs this column.")
                if column in (unedited := self._file.grid).columns:
                    self._removals.check(edit, [unedited.text(word, column) for word in unedited.words])
                self._grid.remove_column(column)

    def _give_heading(self, key: str, heading: str) -> None:
        history, grid = self._histories[key], self._grid
        if key not in self.numbers and not history.added:
            self._follow(key)
        column = self.numbers.get(key)
        if column is not None and column in grid.columns:
            is_as_added = history.added and len(history.headings) == 1
            if grid.columns[column].heading != heading and not is_as_added:
                grid.rename_column(column, self._checked(heading))
        elif history.added:
            role = "other" if self._file.kind == "plain" else history.added.role
            self.numbers[key] = grid.add_column(Column(self._checked(heading), role))
            self.keys[self.numbers[key]] = key
        else:
            raise QuartumError("the table has no such column.")
        self._taken[cell_key(heading)] += 1

    def _checked(self, heading: str) -> str:
        if not heading or self._taken[cell_key(heading)]:
            raise QuartumError("another column has that heading." if heading else "a column needs a heading.")
        check_text(heading, MAX_FORM)
        return heading
