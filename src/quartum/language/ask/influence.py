"""How far the answer to one gap would settle another. After a change here, run `recipes/ask.py`."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from quartum.base.arrays import numbered
from quartum.base.ranking import Floats
from quartum.language.ask.sets import Numbers, bit, members, overlap, sketches, united
from quartum.language.entries import Inflection
from quartum.language.features import cell_features, cell_key
from quartum.language.grid import Grid, Place, letter_sum
from quartum.language.rankers import ranker

_OF_GAP = (
    *("doubt", "log_doubt", "runner_up", "no_guess", "word_forms", "word_is_new", "cell_forms", "cell_is_new"),
    *("examples", "word_doubt", "cell_doubt"),
)
_OF_PAIR = (
    *("same_word", "same_cell", "same_guess", "guess_is_runner_up", "same_inflection", "same_dilemma"),
    *("same_ending", "same_start", "words_inflect_alike", "cells_have_same_forms", "cells_have_same_stems"),
    *("features_apart", "cells_in_common", "words_in_common", "crossed"),
    *("unseen_features_shared", "rare_features_shared", "features_shared", "asked_is_longer", "same_last_letters"),
)
EVIDENCE = (*(f"{whose}.{name}" for whose in ("asked", "helped") for name in _OF_GAP), *_OF_PAIR)

_FEW_FORMS = 6
_MOST_COUNTED = 60
"""The ranker was fitted on few larger counts."""


class Influence:
    """Some gaps of a table, numbered as given, with the doubt that is left in each."""

    def __init__(self, grid: Grid, guesses: Mapping[Place, Inflection], gaps: Sequence[Place]) -> None:
        self.words, self.cells = _words_and_cells(gaps)
        found = [guesses.get(gap) for gap in gaps]
        self.doubts = np.array([1 - one.confidence if one else 1.0 for one in found], np.float32)
        seconds = [one.alternatives[0] if one and one.alternatives else ("", 0.0) for one in found]
        self._runner_up = np.array([chance for _, chance in seconds]) / np.maximum(self.doubts, 1e-3)
        self._no_guess = np.array([one is None for one in found])

        forms, others = [one.form if one else "" for one in found], [form for form, _ in seconds]
        self._guess, self._second = numbered([*forms, *others])[0].reshape(2, -1)
        self._inflection = numbered(
            _difference(grid.bases[gap.word], form, gap) for gap, form in zip(gaps, forms, strict=True)
        )[0]
        self._dilemma = numbered(
            _difference(min(pair), max(pair), gap) for gap, *pair in zip(gaps, forms, others, strict=True)
        )[0]
        self._extra_length = np.array(
            [len(form) - len(grid.bases[gap.word]) for gap, form in zip(gaps, forms, strict=True)]
        )
        self._last_letters = numbered(form[-2:] or gap for gap, form in zip(gaps, forms, strict=True))[0]
        self._endings = [numbered(base[-length:] for base in grid.bases)[0] for length in (1, 2, 3)]
        self._start = numbered(base[:2] for base in grid.bases)[0]
        self._sketch_table(grid, guesses)

        words, cells = _words_and_cells(grid.forms)
        self._word_forms = np.bincount(words, minlength=len(grid.words))
        self._cell_forms = np.bincount(cells, minlength=len(grid.cells))
        self._feature_forms = self._cell_forms @ members(self._features)
        self._cells_of = united(words, bit(cells), len(grid.words))
        self._words_of = united(cells, bit(words), len(grid.cells))
        self._comparable = united(words, self._words_of[cells], len(grid.words))
        """For each word, those that have a form in one of the cells where it has."""

    def shares(self, asked: Numbers, helped: Numbers) -> Floats:
        """For each pair, the share of the helped gap's doubt that the answer would remove."""
        logits = ranker("ask", EVIDENCE).logits(self.evidence(asked, helped))
        shares: Floats = 1 / (1 + np.exp(-np.maximum(logits, -30)))
        return shares

    def suppose_answered(self, gap: int) -> None:
        self.doubts *= 1 - self.shares(np.full(len(self.doubts), gap), np.arange(len(self.doubts)))
        self.doubts[gap] = 0
        word, cell = self.words[gap : gap + 1], self.cells[gap : gap + 1]
        self._word_forms[word] += 1
        self._cell_forms[cell] += 1
        self._feature_forms += members(self._features[cell])[0]
        self._cells_of[word] |= bit(cell)
        self._words_of[cell] |= bit(word)
        self._comparable[word] |= self._words_of[cell]
        self._comparable[self._cells_of & bit(cell) > 0] |= bit(word)

    def evidence(self, asked: Numbers, helped: Numbers) -> Floats:
        """A row for each pair, and a column for each of EVIDENCE."""
        word, other_word, cell, other_cell = (
            self.words[asked],
            self.words[helped],
            self.cells[asked],
            self.cells[helped],
        )
        same_word, same_cell = word == other_word, cell == other_cell
        has_other_cell = self._cells_of[word] & bit(other_cell) > 0
        other_has_cell = self._cells_of[other_word] & bit(cell) > 0
        shared_features = self._features[cell] & self._features[other_cell]
        of_pair = (
            same_word,
            same_cell,
            same_word & (self._guess[asked] == self._guess[helped]) & ~self._no_guess[asked],
            same_word & (self._guess[asked] == self._second[helped]) & ~self._no_guess[asked],
            self._inflection[asked] == self._inflection[helped],
            self._dilemma[asked] == self._dilemma[helped],
            sum((ending[word] == ending[other_word]) * np.float32(1 / 3) for ending in self._endings),
            self._start[word] == self._start[other_word],
            overlap(self._inflections, word, other_word),
            overlap(self._forms, cell, other_cell),
            overlap(self._stems, cell, other_cell),
            _log(np.bitwise_count(self._features[cell] ^ self._features[other_cell])),
            _log(np.bitwise_count(self._cells_of[word] & self._cells_of[other_word])) * ~same_word,
            _log(np.bitwise_count(self._words_of[cell] & self._words_of[other_cell])) * ~same_cell,
            has_other_cell & other_has_cell,
            _log(np.bitwise_count(shared_features & bit(np.flatnonzero(self._feature_forms == 0)).sum())),
            _log(np.bitwise_count(shared_features & bit(np.flatnonzero(self._feature_forms < _FEW_FORMS)).sum())),
            _log(np.bitwise_count(shared_features)),
            np.tanh((self._extra_length[asked] - self._extra_length[helped]) / 4),
            self._last_letters[asked] == self._last_letters[helped],
        )
        of_gaps = self._of_gaps()
        return np.concatenate([of_gaps[asked], of_gaps[helped], np.array(of_pair, np.float32).T], axis=1)

    def _of_gaps(self) -> Floats:
        word_forms, cell_forms = self._word_forms[self.words], self._cell_forms[self.cells]
        columns = (
            self.doubts,
            np.log(self.doubts + 0.01),
            self._runner_up,
            self._no_guess & (cell_forms == 0),
            _log(word_forms),
            word_forms == 0,
            _log(cell_forms),
            cell_forms == 0,
            _log(np.bitwise_count(self._words_of[self.cells] & self._comparable[self.words])),
            np.bincount(self.words, self.doubts)[self.words] / np.bincount(self.words)[self.words],
            np.bincount(self.cells, self.doubts)[self.cells] / np.bincount(self.cells)[self.cells],
        )
        return np.stack(columns, axis=1, dtype=np.float32)

    def _sketch_table(self, grid: Grid, guesses: Mapping[Place, Inflection]) -> None:
        """Summarise each word that has gaps, and each cell, by those words' given and guessed forms."""
        places = [Place(word, cell) for word in np.unique(self.words).tolist() for cell in grid.rows[word]]
        forms = {place: guesses[place].form if place in guesses else grid.form(place) for place in places}
        forms = {place: form for place, form in forms.items() if form}
        words, cells = _words_and_cells(forms)
        bases = list(map(letter_sum, grid.bases))
        inflections = ((cell, letter_sum(form) - bases[word]) for (word, cell), form in forms.items())
        stems = ((word, form[: len(grid.bases[word])]) for (word, _), form in forms.items())
        self._inflections = sketches(words, inflections, len(grid.words))
        self._forms = sketches(cells, ((word, form) for (word, _), form in forms.items()), len(grid.cells))
        self._stems = sketches(cells, stems, len(grid.cells))
        features = [(cell, one) for cell, name in enumerate(grid.cells) for one in cell_features(cell_key(name))]
        owners = np.array([cell for cell, _ in features], np.intp)
        self._features = united(owners, bit(numbered(one for _, one in features)[0]), len(grid.cells))


def _words_and_cells(places: Iterable[Place]) -> Numbers:
    """Two rows. `np.array` takes many times as long over named tuples."""
    return np.fromiter(chain.from_iterable(places), np.intp).reshape(-1, 2).T


def _difference(one: str, other: str, otherwise: Place) -> Hashable:
    return letter_sum(other) - letter_sum(one) if one and other else otherwise


def _log(counts: NDArray[np.integer]) -> Floats:
    logs: Floats = np.log1p(np.minimum(counts, _MOST_COUNTED).astype(np.float32))
    return logs
