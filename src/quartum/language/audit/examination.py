"""Gather, for each doubtful form, the mistakes that it could be and the evidence for each."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quartum.base.progress import Progress
from quartum.base.ranking import Floats
from quartum.language.audit.evidence import Move, Remedy, Standing
from quartum.language.audit.habits import Habits
from quartum.language.audit.misplacements import Misplacement, Misplacements
from quartum.language.audit.opinions import KEPT_MEASURES, UNEXPECTED, Opinion, Opinions
from quartum.language.audit.typos import Typo, Typos
from quartum.language.entries import Entry, MistakeKind
from quartum.language.grid import Grid, Place
from quartum.language.paradigms import Paradigms

FAR_OFF = 0.15
"""A form is far off if the rivals that are about one edit from it have less than this probability."""


class Proposal(NamedTuple):
    kind: MistakeKind
    suggestion: str
    reason: str


class Case(NamedTuple):
    """A given form that may be a mistake."""

    entry: Entry
    word: int
    proposals: list[Proposal]
    evidence: Floats
    """A row for each proposal, and a column for each of EVIDENCE."""


class Examination:
    def __init__(self, grid: Grid, paradigms: Paradigms, progress: Progress) -> None:
        self._grid, self._habits = grid, Habits(grid)
        self._opinions = opinions = Opinions(grid, self._habits, paradigms, progress)
        self._typos = Typos(grid, opinions)
        self._misplacements = Misplacements(grid, self._habits, opinions)
        self._unexpected = {place for place in opinions.places if opinions.chance(grid.form(place), place) < UNEXPECTED}
        corrections = ((place, self._typos.corrections.get((place, grid.form(place)))) for place in self._unexpected)
        self._far_off = {place for place, one in corrections if one and one.near_chance < FAR_OFF}
        self._word_sizes = Counter(place.word for place in grid.forms)
        self._unexpected_in_word = Counter(place.word for place in self._unexpected)
        self._unexpected_in_cell = Counter(place.cell for place in self._unexpected)
        self._far_off_in_word = Counter(place.word for place in self._far_off)

    def cases(self) -> Iterator[Case]:
        for place in self._opinions.places:
            for form, entry in self._grid.forms[place].items():
                if proposed := list(self._propose(place, form)):
                    shared = self._of_form(place, form)
                    rows = [[*shared, *self._remedy(place, proposal), *move] for proposal, move in proposed]
                    yield Case(entry, place.word, [proposal for proposal, _ in proposed], np.array(rows, np.float32))

    def _propose(self, place: Place, form: str) -> Iterator[tuple[Proposal, Move]]:
        if correction := self._typos.corrections.get((place, form)):
            yield Proposal("typo", correction.text, correction.reason), Move()
        for misplacement in self._misplacements.found[place] if form == self._grid.form(place) else ():
            if proposal := self._proposal(place, misplacement):
                yield proposal, self._move(place, misplacement)

    def _proposal(self, place: Place, misplacement: Misplacement) -> Proposal | None:
        grid, (kind, home, source, run) = self._grid, misplacement
        is_copy = grid.form(home) == grid.form(place)
        if kind == "shifted" and is_copy and run == 1:
            return None
        opinion = self._opinions.second.get(place)
        guess = opinion.rivals[0] if opinion and opinion.rivals else None
        source_moved_too = source in self._misplacements.found and any(
            other.home == place for other in self._misplacements.found[source]
        )
        displaced = grid.form(source) if kind == "swapped" or source_moved_too else ""
        suggestion = displaced if displaced and displaced not in grid.forms[place] else guess.form if guess else ""
        where = grid.cells[home.cell] if home.word == place.word else str(grid.words[home.word])
        reason = {
            "swapped": f"swapped with {where}",
            "shifted": f"shifted by one: it belongs {'in' if home.word == place.word else 'to'} {where}",
            "pasted": f"pasted from {where}",
        }[kind]
        return Proposal(kind, suggestion, reason) if suggestion else None

    def _of_form(self, place: Place, form: str) -> list[float]:
        correction = self._typos.corrections.get((place, form))
        typo = self._typos.describe(place, form) if correction else Typo()
        first = self._opinions.first.get(place)
        views = [view for view in (first, self._opinions.second.get(place)) if view]
        meant = correction.text if correction else form
        view = next((view for view in views if meant in view.chances), None)
        own, other = map(view.measures_of, (form, meant)) if view else np.zeros((2, len(KEPT_MEASURES)))
        return [*self._standing(place, form), *typo, *own.tolist(), *(own - other).tolist()]

    def _standing(self, place: Place, form: str) -> Standing:
        grid, opinions = self._grid, self._opinions
        first_chance, chance = self._first_chance(form, place), opinions.chance(form, place)
        itself, word_forms = place in self._unexpected, self._word_sizes[place.word] - 1
        word_unexpected = self._unexpected_in_word[place.word] - itself
        return Standing(
            first_chance=first_chance,
            first_surprisal=_surprisal(first_chance),
            chance=chance,
            surprisal=_surprisal(chance),
            first_rival_chance=_rival_chance(opinions.first.get(place)),
            rival_chance=_rival_chance(opinions.second.get(place)),
            is_distrusted=place in opinions.distrusted,
            fellows=self._habits.fellows(place, place.cell),
            length=len(form),
            lemma_length=len(grid.bases[place.word]),
            has_spaces=" " in form,
            likeness_to_word=self._habits.likeness(place, place.word),
            word_forms=word_forms,
            word_unexpected=word_unexpected,
            word_unexpected_share=word_unexpected / max(1, word_forms),
            word_far_off=self._far_off_in_word[place.word] - (place in self._far_off),
            cell_forms=grid.cell_sizes[place.cell],
            cell_unexpected_share=(self._unexpected_in_cell[place.cell] - itself) / grid.cell_sizes[place.cell],
            table_unexpected_share=(len(self._unexpected) - itself) / len(grid.forms),
        )

    def _remedy(self, place: Place, proposal: Proposal) -> Remedy:
        chance = self._opinions.chance(proposal.suggestion, place)
        return Remedy(
            proposal.kind == "typo", self._first_chance(proposal.suggestion, place), chance, _surprisal(chance)
        )

    def _move(self, place: Place, misplacement: Misplacement) -> Move:
        grid, habits, chance = self._grid, self._habits, self._opinions.chance
        (kind, home, source, run), form = misplacement, grid.form(place)
        has_source = source in grid.forms
        is_pair = home.word == place.word and home in grid.forms
        pairs_alike, pairs_opposite = habits.pairs_alike(place, home) if is_pair else (0, 0)
        return Move(
            is_swap=kind == "swapped",
            is_shift=kind == "shifted",
            is_paste=kind == "pasted",
            rows_apart=min(3, abs(home.word - place.word)),
            columns_apart=min(3, abs(grid.columns[home] - grid.columns[place])),
            run=run,
            repeats=self._misplacements.repeats(place, misplacement),
            chance_at_home=chance(form, home),
            surprisal_at_home=_surprisal(chance(form, home)),
            fellows_at_home=habits.fellows(place, home.cell),
            likeness_at_home=habits.likeness(place, home.word),
            home_is_gap=home in grid.gaps,
            home_has_same=grid.form(home) == form,
            home_is_distrusted=home in self._opinions.distrusted,
            occupant_chance=chance(grid.form(home), home),
            occupant_first_chance=self._first_chance(grid.form(home), home),
            source_chance=chance(grid.form(source), place),
            source_fellows_here=habits.fellows(source, place.cell) if source and has_source else 0,
            source_fellows_there=habits.fellows(source, source.cell) if source and has_source else 0,
            gain=habits.gain(place, home.cell),
            source_gain=habits.gain(source, place.cell) if source and has_source else 0,
            pairs_alike=pairs_alike,
            pairs_opposite=pairs_opposite,
        )

    def _first_chance(self, form: str, place: Place) -> float:
        opinion = self._opinions.first.get(place)
        return opinion.chances.get(form, 0.0) if opinion else float(form in self._grid.forms.get(place, ()))


def _surprisal(chance: float) -> float:
    return -math.log(chance + 1e-6)


def _rival_chance(opinion: Opinion | None) -> float:
    return opinion.rivals[0].probability if opinion and opinion.rivals else 0.0
