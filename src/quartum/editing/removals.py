"""Keep an old removal from taking texts that the file has got since."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from quartum.base.errors import QuartumError
from quartum.editing.edits import AddColumn, AddWord, Edit, RemoveColumn, RemoveWord, SetCell
from quartum.editing.keys import comparable


class Removals:
    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        self._words = list(accumulate(isinstance(one, AddWord) - isinstance(one, RemoveWord) for one in edits))
        self._columns = list(accumulate(isinstance(one, AddColumn) - isinstance(one, RemoveColumn) for one in edits))
        """How many more of each than the file the table has after each edit."""

    def check(self, index: int, texts: Sequence[str | None]) -> None:
        """QuartumError if the word or column that an edit removes has new texts. `texts` are the file's.

        A removed column does take its cells in rows that the file has gained, and a word those in new columns.
        """
        edit = self._edits[index]
        if not isinstance(edit, RemoveWord | RemoveColumn) or edit.was is None:
            return
        added = (self._columns if isinstance(edit, RemoveWord) else self._words)[index]
        gained = max(0, len(texts) + added - len(edit.was))
        new = [text for text in texts if text and comparable(text) not in self._seen]
        if len(new) > gained:
            raise QuartumError(f"the file now has {new[0]} there.")

    @cached_property
    def _seen(self) -> set[str]:
        """The texts that the log has written, replaced or removed."""
        texts: list[str | None] = []
        for edit in self._edits:
            if isinstance(edit, SetCell):
                texts += edit.was, edit.text
            elif isinstance(edit, RemoveWord | RemoveColumn):
                texts += edit.was or ()
        return set(map(comparable, texts))
