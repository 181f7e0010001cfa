"""What the rest of the table would put in each given form's place."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from quartum.base.progress import Progress
from quartum.base.ranking import Floats
from quartum.language.alphabet import Alphabet
from quartum.language.audit.habits import Habits
from quartum.language.candidates import gather
from quartum.language.evidence import EVIDENCE, MEASURES, evidence_of
from quartum.language.grid import Grid, Place
from quartum.language.inflecting import pose
from quartum.language.paradigms import NONE, Paradigms
from quartum.language.prediction import Guess, guesses_in
from quartum.language.rankers import ranker

ACCEPTED = 0.9
"""A form that is predicted with this probability is looked at no further, unless it seems misplaced."""
UNEXPECTED = 0.5
"""One with less counts towards how irregular its word and its cell are."""
STRONG_RIVAL = 0.3
"""A form is distrusted if a likelier rival has this probability."""
MOST_RIVALS, LEAST_RIVAL = 8, 1e-4

KEPT_MEASURES = (
    *("lemma.by_end", "lemma.by_paradigm", "lemma.evenly", "best_cell.by_end", "all_cells.by_context"),
    *("all_cells.voters", "own_parallels.evenly", "mean_log_support", "best_support", "strongest_veto", "syncretism"),
    *("precedents", "is_lemma", "is_known_form", "own_prefix", "own_suffix", "cell_prefix", "cell_suffix"),
    *("nearest_prefix", "nearest_suffix", "length_deviation", "rare_pairs", "disharmony", "surprisal"),
    *("new_bigrams", "new_trigrams", "new_fourgrams", "unseen_bigrams", "unseen_trigrams", "unseen_fourgrams"),
    *("best_cell.reliability", "lemma_reliability_by_end"),
)
_KEPT = [MEASURES.index(name) for name in KEPT_MEASURES]


class Opinion(NamedTuple):
    """Of one place."""

    chances: dict[str, float]
    """The probability of each given form and of each rival."""
    rivals: list[Guess]
    """The likeliest first. A cell's variants are no rivals of each other."""
    measures: Floats
    """A row for each of `chances`, and a column for each of KEPT_MEASURES."""
    alphabet: Alphabet
    """That of the rivals' reasons."""

    def measures_of(self, form: str) -> Floats:
        row: Floats = self.measures[list(self.chances).index(form)]
        return row


class Opinions:
    """`first` hides one form at a time, and `second` all the distrusted ones. Each has only the places in question."""

    def __init__(self, grid: Grid, habits: Habits, paradigms: Paradigms, progress: Progress) -> None:
        self._grid = grid
        self.swaps = [(place, other) for place in grid.forms for other in habits.swap_partners(place)]
        misplaced = {*chain.from_iterable(self.swaps), *filter(habits.seems_moved, grid.forms)}
        self.first = _consult(grid, paradigms, grid.forms, misplaced, "Auditing", progress)
        self.distrusted = misplaced | {place for place, one in self.first.items() if self._has_strong_rival(place, one)}
        self.places = [place for place in grid.forms if place in self.first or place in misplaced]

        hidden = {paradigms.rows[row] for place in self.distrusted for row in _rows_at(paradigms, grid, place)}
        trusted = Paradigms(earlier=paradigms.known_forms(row for row in paradigms.form_rows if row not in hidden))
        beside = (grid.beside(place, step) for place in self.places for step in (-1, 1))
        asked = dict.fromkeys([*self.places, *(place for place in beside if place in grid.gaps)])
        self.second = _consult(grid, trusted if hidden else paradigms, asked, asked, "Auditing the doubtful", progress)

    def chance(self, form: str, place: Place | None) -> float:
        """The probability of a form at a place, going by the trusted forms."""
        if place is None:
            return 0.0
        if opinion := self.second.get(place) or self.first.get(place):
            return opinion.chances.get(form, 0.0)
        return float(form in self._grid.forms.get(place, ()))

    def _has_strong_rival(self, place: Place, opinion: Opinion) -> bool:
        least = min(opinion.chances.get(form, 1.0) for form in self._grid.forms[place])
        return bool(opinion.rivals) and opinion.rivals[0].probability > max(STRONG_RIVAL, least)


def _rows_at(paradigms: Paradigms, grid: Grid, place: Place) -> list[int]:
    question = pose(paradigms, grid.entry(place))
    if question is None or question.word == NONE:
        return []
    return paradigms.by_word[question.word].get(question.target.number, [])


def _consult(
    grid: Grid, paradigms: Paradigms, asked: Iterable[Place], kept: Collection[Place], stage: str, progress: Progress
) -> dict[Place, Opinion]:
    """An opinion of each place whose forms are not plainly regular. Of accepted forms, only those in `kept` get one."""
    alphabet, places, questions = paradigms.alphabet, [], []
    for place in asked:
        encoded = {alphabet.encode(form): form for form in grid.forms.get(place, ())}
        if "" not in encoded and (question := pose(paradigms, grid.entry(place))):
            places.append((place, list(encoded.values())))
            questions.append(question._replace(given=tuple(encoded)))

    opinions, done = {}, 0
    for pools in gather(paradigms, questions, None):
        shares = ranker("fill", EVIDENCE).probabilities(evidence_of(pools.measures, pools.sizes), pools.sizes).tolist()
        measures = pools.measures[:, _KEPT]
        for number, span in pools.spans():
            place, forms = places[number]
            given = span[: len(forms)]
            if span and (place in kept or min(shares[at] for at in given) < ACCEPTED):
                likely = [at for at in span[len(forms) :] if shares[at] >= LEAST_RIVAL]
                candidates = [*given, *sorted(likely, key=lambda at: -shares[at])[:MOST_RIVALS]]
                texts = [*forms, *(alphabet.decode(pools.texts[at]) for at in candidates[len(forms) :])]
                opinions[place] = Opinion(
                    chances={text: shares[at] for text, at in zip(texts, candidates, strict=True)},
                    rivals=guesses_in(paradigms, pools, candidates[len(forms) :], shares),
                    measures=measures[candidates],
                    alphabet=alphabet,
                )
        progress(stage, done := done + len(pools.questions), len(questions))
    return opinions
