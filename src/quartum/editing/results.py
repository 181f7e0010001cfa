"""The guesses and suspects of an edited table, each in its cell of the grid."""

import re
from collections.abc import Collection, Container, Iterable
from functools import cached_property
from typing import NamedTuple

from quartum.base.progress import Progress
from quartum.editing.arrangement import Cell
from quartum.editing.replay import EditedTable
from quartum.formats.revision import Place
from quartum.language.audit.suspects import audit
from quartum.language.entries import OF_LEMMA, Entry, Inflection, OfWord, Suspect
from quartum.language.filling import fill
from quartum.language.model import Language
from quartum.language.words import Word
from quartum.tables.marks import worth_marking
from quartum.tables.notation import NOT_RECORDED
from quartum.tables.slots import Slot


class Placed(NamedTuple):
    slot: Slot
    place: Place
    cell: Cell


class Forms:
    """The part of an edited table that is filled by analogy."""

    def __init__(self, table: EditedTable, language: Language | None, words: Collection[int] | None = None) -> None:
        """Of all the table's words, or as if it had only these."""
        self.table, self.language, grid = table, language, table.grid
        self.placed = [
            Placed(slot, place, cell)
            for slot, place in grid.slots(table.file.max_slots, table.file.name, words)
            if (cell := grid.cell_at(place)) and not table.by_example.get(cell[1])
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry for one in self.placed for entry in one.slot.entries()]

    @cached_property
    def gaps(self) -> dict[tuple[Word, str], list[Placed]]:
        """By word and features."""
        gaps: dict[tuple[Word, str], list[Placed]] = {}
        for one in self.placed:
            if one.slot.text in NOT_RECORDED and not self.table.grid.text(*one.cell):
                gaps.setdefault((one.slot.word, one.slot.features), []).append(one)
        return gaps

    def guesses(self, progress: Progress, only: Container[int] | None = None) -> dict[Cell, Inflection]:
        """Those of all words, or of some."""
        wanted = [gap for gap, own in self.gaps.items() if only is None or any(one.cell[0] in only for one in own)]
        entries = [*(entry for entry in self.entries if entry.form), *(Entry.of(*gap) for gap in wanted)]
        progress("Filling", 0, None)
        found = fill(entries, language=self.language, progress=progress)[len(entries) - len(wanted) :]
        pairs = zip(wanted, found, strict=True)
        return {one.cell: guess for gap, guess in pairs if guess and guess.form for one in self.gaps[gap]}

    def suspects(self, progress: Progress) -> list[tuple[Cell, Place, Suspect]]:
        """Those in the cells that the user has not set, the likeliest first."""
        if not any(entry.form for entry in self.entries):
            return []
        found = worth_marking(audit(self.entries, language=self.language, progress=progress))
        by_form, grid = {(one.word, one.features, one.form): one for one in found}, self.table.grid
        lemmas = [column for column, (_, role) in grid.columns.items() if role == "lemma"]
        suspects: dict[tuple[Cell, Place, Suspect], None] = {}
        for slot, place, cell in self.of_words(found):
            for entry in slot.entries():
                if suspect := by_form.get((slot.word, slot.features, entry.form)):
                    suspects[cell, place, suspect] = None
            if lemmas and (suspect := by_form.get((slot.word, OF_LEMMA, slot.lemma))):
                of_lemma = cell[0], lemmas[0]
                suspects.update(dict.fromkeys((of_lemma, at, suspect) for at in grid.places(*of_lemma)))
        unsettled = (one for one in suspects if one[0] not in self.table.edited)
        return sorted(unsettled, key=lambda one: -one[2].suspicion)

    def of_words(self, results: Iterable[OfWord]) -> list[Placed]:
        """The slots of the words that these are about."""
        lemmas = {one.lemma for one in results}
        return [one for one in self.placed if one.slot.lemma in lemmas]


def mended(text: str, suspect: Suspect) -> str:
    """A cell's text with the suggestion for the suspect, which may be one of several variants."""
    whole = re.compile(rf"(?<![^/,;~\s]){re.escape(suspect.form)}(?![^/,;~\s])")
    new, count = whole.subn(lambda _: suspect.suggestion, text, count=1)
    return new if count else suspect.suggestion
