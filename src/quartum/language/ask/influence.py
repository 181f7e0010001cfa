"""How far the answer to one gap would settle another. After a change here, run `recipes/ask.py`."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.base.ranking import Floats
from quartum.language.entries import Inflection
from quartum.language.features import cell_features, cell_key
from quartum.language.grid import Grid, Place, letter_sum
from quartum.language.rankers import ranker

Numbers = NDArray[np.intp]
Bits = NDArray[np.uint64]
"""For each item a set of numbers, modulo 64. That is exact in a small table, and a large one only needs "many"."""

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
_SKETCH = np.random.default_rng(0).integers(0, 2**63, 16, np.uint64) * np.uint64(2) + np.uint64(1)


class Influence:
    """Some gaps of a table, numbered as given, with the doubt that is left in each."""

    def __init__(self, grid: Grid, guesses: Mapping[Place, Inflection], gaps: Sequence[Place]) -> None:
        self.words, self.cells = np.array(gaps, np.intp).T
        found = [guesses.get(gap) for gap in gaps]
        self.doubts = np.array([1 - one.confidence if one else 1.0 for one in found], np.float32)
        seconds = [one.alternatives[0] if one and one.alternatives else ("", 0.0) for one in found]
        self._runner_up = np.array([chance for _, chance in seconds]) / np.maximum(self.doubts, 1e-3)
        self._no_guess = np.array([one is None for one in found])

        forms, others = [one.form if one else "" for one in found], [form for form, _ in seconds]
        self._guess, self._second = _numbered([*forms, *others]).reshape(2, -1)
        self._inflection = _numbered(
            _difference(grid.bases[gap.word], form, gap) for gap, form in zip(gaps, forms, strict=True)
        )
        self._dilemma = _numbered(
            _difference(min(pair), max(pair), gap) for gap, *pair in zip(gaps, forms, others, strict=True)
        )
        self._extra_length = np.array(
            [len(form) - len(grid.bases[gap.word]) for gap, form in zip(gaps, forms, strict=True)]
        )
        self._last_letters = _numbered(form[-2:] or gap for gap, form in zip(gaps, forms, strict=True))
        self._endings = [_numbered(base[-length:] for base in grid.bases) for length in (1, 2, 3)]
        self._start = _numbered(base[:2] for base in grid.bases)
        self._sketch_table(grid, guesses)

        words, cells = np.array(list(grid.forms), np.intp).reshape(-1, 2).T
        self._word_forms = np.bincount(words, minlength=len(grid.words))
        self._cell_forms = np.bincount(cells, minlength=len(grid.cells))
        self._feature_forms = self._cell_forms @ _members(self._features)
        self._cells_of = _united(words, _bit(cells), len(grid.words))
        self._words_of = _united(cells, _bit(words), len(grid.cells))
        self._comparable = _united(words, self._words_of[cells], len(grid.words))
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
        self._feature_forms += _members(self._features[cell])[0]
        self._cells_of[word] |= _bit(cell)
        self._words_of[cell] |= _bit(word)
        self._comparable[word] |= self._words_of[cell]
        self._comparable[self._cells_of & _bit(cell) > 0] |= _bit(word)

    def evidence(self, asked: Numbers, helped: Numbers) -> Floats:
        """A row for each pair, and a column for each of EVIDENCE."""
        word, other_word, cell, other_cell = (
            self.words[asked],
            self.words[helped],
            self.cells[asked],
            self.cells[helped],
        )
        same_word, same_cell = word == other_word, cell == other_cell
        has_other_cell = self._cells_of[word] & _bit(other_cell) > 0
        other_has_cell = self._cells_of[other_word] & _bit(cell) > 0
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
            _overlap(self._inflections, word, other_word),
            _overlap(self._forms, cell, other_cell),
            _overlap(self._stems, cell, other_cell),
            _log(np.bitwise_count(self._features[cell] ^ self._features[other_cell])),
            _log(np.bitwise_count(self._cells_of[word] & self._cells_of[other_word])) * ~same_word,
            _log(np.bitwise_count(self._words_of[cell] & self._words_of[other_cell])) * ~same_cell,
            has_other_cell & other_has_cell,
            _log(np.bitwise_count(shared_features & _bit(np.flatnonzero(self._feature_forms == 0)).sum())),
            _log(np.bitwise_count(shared_features & _bit(np.flatnonzero(self._feature_forms < _FEW_FORMS)).sum())),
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
        words, cells = np.array(list(forms), np.intp).reshape(-1, 2).T
        bases = list(map(letter_sum, grid.bases))
        inflections = ((cell, letter_sum(form) - bases[word]) for (word, cell), form in forms.items())
        stems = ((word, form[: len(grid.bases[word])]) for (word, _), form in forms.items())
        self._inflections = _sketches(words, inflections, len(grid.words))
        self._forms = _sketches(cells, ((word, form) for (word, _), form in forms.items()), len(grid.cells))
        self._stems = _sketches(cells, stems, len(grid.cells))
        features = [(cell, one) for cell, name in enumerate(grid.cells) for one in cell_features(cell_key(name))]
        owners = np.array([cell for cell, _ in features], np.intp)
        self._features = _united(owners, _bit(_numbered(one for _, one in features)), len(grid.cells))


def _difference(one: str, other: str, otherwise: Place) -> Hashable:
    return letter_sum(other) - letter_sum(one) if one and other else otherwise


def _numbered(items: Iterable[Hashable]) -> Numbers:
    """Equal items get equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.intp)


def _bit(numbers: Numbers) -> Bits:
    return np.uint64(1) << (numbers & 63).astype(np.uint64)


def _members(sets: Bits) -> NDArray[np.bool_]:
    return sets[:, None] & _bit(np.arange(64)) > 0


def _united(owners: Numbers, sets: Bits, count: int) -> Bits:
    unions = np.zeros(count, np.uint64)
    np.bitwise_or.at(unions, owners, sets)
    return unions


def _sketches(owners: Numbers, items: Iterable[Hashable], count: int) -> NDArray[np.uint8]:
    """For each owner, the MinHash of its items."""
    mixed = (_numbered(items).astype(np.uint64) + np.uint64(1)) * _SKETCH[0]
    least = np.full((count, len(_SKETCH)), 2**64 - 1, np.uint64)
    np.minimum.at(least, owners, (mixed ^ mixed >> np.uint64(29))[:, None] * _SKETCH)
    return (least >> np.uint64(24)).astype(np.uint8)


def _overlap(sketches: NDArray[np.uint8], one: Numbers, other: Numbers) -> Floats:
    """About the share of two owners' items that both have."""
    equal = np.bitwise_count((sketches.take(one, 0) == sketches.take(other, 0)).view(np.uint64))
    overlap: Floats = (equal[:, 0] + equal[:, 1]) / np.float32(len(_SKETCH))
    return overlap


def _log(counts: NDArray[np.integer]) -> Floats:
    logs: Floats = np.log1p(np.minimum(counts, _MOST_COUNTED).astype(np.float32))
    return logs
