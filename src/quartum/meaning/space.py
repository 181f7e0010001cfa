"""Word vectors as the solver sees them: centred, at length 1, and with one row for each folded spelling."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.change.index import ChangeIndex
from quartum.change.sorted_words import pack
from quartum.formats.vectors_store import LEVELS, Codes
from quartum.meaning import _native
from quartum.text.folding import fold
from quartum.text.symbols import to_symbols

if TYPE_CHECKING:
    from quartum.meaning.vectors import Vectors

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

MOST_WORDS = 200_000
"""Of words in order of frequency, only these take part, so that millions of pretrained vectors cost no more."""
USUAL_RANK, _UNKNOWN_RANK = 10_000, 200_000
_INTRUSIONS, _COSTS_OF_RARITY, _RANK_SMOOTHING = (0.7, 1.1), (0.015, 0.05), 1000
_PROBED, _NEIGHBORS = np.arange(300, 3000, 9), 10
_WIDTH = _native.register_widths()[-1]
_HEAD, _STANDARD_ERRORS, _ALPHABETICAL_SHARE = 500, 4, 0.8
_SOUND_COUNT, _LEAST_SEARCHED = 15, 30_000
"""A word that was seen less often has so poor a vector that it is found only by its spelling, unless words are few."""
_CENTRED_ON, _CHUNK, _WORDS_FOR_A_DIRECTION = 30_000, 1000, 10


class Space:
    """Rows are those of the vectors, and -1 stands for every unknown word."""

    def __init__(self, vectors: "Vectors | Codes", stored: Mapping[str, NDArray[Any]] | None = None) -> None:
        """Codes must be of distinct, folded words in order of frequency. `stored` is from `to_arrays`."""
        self._spellings: list[str] | None = None
        if isinstance(vectors, Codes):
            self.is_ordered, self._packed, self.dimensions = True, vectors.words.characters(), vectors.dimensions
            data, levels = vectors.codes, LEVELS
        else:
            self.is_ordered, self.dimensions = in_order_of_frequency(vectors.words), vectors.matrix.shape[1]
            kept = slice(MOST_WORDS if self.is_ordered else None)
            self._spellings = [word.replace("_", " ") for word in vectors.words[kept]]
            self._packed = pack(map(fold, self._spellings))
            data, levels = np.ascontiguousarray(vectors.matrix[kept]).view(np.uint8), LEVELS[:0]
        self.words = _native.NumberedWords(*self._packed)
        """Folded. The row of one is that of its first spelling."""
        self._centre = stored["centre"] if stored else _find_centre(data, self.dimensions, levels)
        self._unit_rows = _native.UnitRows(data, self._centre, levels)

        size = len(data)
        self.ranks = np.append(np.arange(size) if self.is_ordered else np.full(size, USUAL_RANK), _UNKNOWN_RANK)
        """By frequency. They stand for counts, which vector files lack; in another order, all are equal."""
        self._rarities = np.log(self.ranks + _RANK_SMOOTHING, dtype=np.float32)
        if self.is_ordered and vectors.counts is not None:
            size = min(size, max(int((vectors.counts >= _SOUND_COUNT).sum()), _LEAST_SEARCHED))
        self._scanner = _native.Scanner(self._unit_rows, self._rarities[:size])
        self.intrusion = float(stored["intrusion"][0]) if stored else self._measure_intrusion(size)
        self.soundness = float(np.interp(self.intrusion, _INTRUSIONS, (1, 0)))
        """From 0, where rare words crowd the common ones, to 1, where they do not or cannot be told from them."""
        self._cost_of_rarity = float(np.interp(self.intrusion, _INTRUSIONS, _COSTS_OF_RARITY))

        self.word_numbers = np.append(np.arange(len(data)), -1)
        """Equal for the rows of one word in several letter cases."""
        self._other_rows: dict[str, int] = {}
        self._variants: dict[str, list[int]] = {}
        for row in range(len(data)) if self.words.distinct() < len(data) else ():
            if (first := self.words.row(self.words[row])) != row:
                self.word_numbers[row] = first
                self._other_rows.setdefault(self.spelling(row), row)
                self._variants.setdefault(self.words[row], [first]).append(row)

    def __len__(self) -> int:
        return len(self.words)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {"centre": self._centre, "intrusion": np.array([self.intrusion])}

    def vectors(self, rows: ArrayLike) -> Floats:
        """The vector of each row, along a new last axis. That of an unknown word is zeros."""
        return _gather(self._unit_rows, np.asarray(rows, np.intp), self.dimensions)

    def nearest(self, targets: Floats, terms: Rows, count: int) -> Rows:
        """For each target, about the rows with the greatest products less their `discounts`, best first; then -1."""
        return self._scanner.nearest(targets, self._rarities[terms].max(axis=1), self._cost_of_rarity, count, _WIDTH)

    def find(self, word: str) -> int:
        """The row of a word as typed, or else in its commonest letter case, or else -1."""
        row = self._other_rows.get(word)
        return self.words.row(fold(word).replace("_", " ")) if row is None else row

    def nearest_row(self, word: str, other: int) -> int:
        """The row of a folded word in whichever letter case is nearest to another row, or -1."""
        if word not in self._variants:
            return self.words.row(word)
        rows = self._variants[word]
        return rows[int((self.vectors(rows) @ self.vectors(other)).argmax())]

    def discounts(self, rows: Rows, terms: Rows) -> Floats:
        """What to take off the cosines of words rarer than all the terms: they are so many that some fit by luck."""
        excess = self._rarities[rows] - self._rarities[terms].max(axis=1, keepdims=True)
        return np.asarray(np.maximum(excess, 0) * self._cost_of_rarity)

    @cached_property
    def whitener(self) -> Floats:
        """Evens out the directions in which the first words vary, halfway, so that a few do not drown the others."""
        rows = self.vectors(np.arange(min(len(self), _CENTRED_ON)))
        if len(rows) < _WORDS_FOR_A_DIRECTION * self.dimensions:
            return np.eye(self.dimensions, dtype=np.float32)
        variances, axes = np.linalg.eigh(rows.T @ rows)
        return np.asarray(axes * np.maximum(variances, 1e-3) ** -0.25, np.float32)

    def change_index(self) -> ChangeIndex:
        """Of the words, numbered by row, each only in its first letter case."""
        if self._spellings is None:
            return ChangeIndex.from_packed(self._packed)
        firsts = enumerate(self.word_numbers[:-1].tolist())
        return ChangeIndex.numbered(to_symbols(self.words[row]) if row == first else "" for row, first in firsts)

    def spelling(self, row: int) -> str:
        """As the vectors have it, but with a space where a file needs `_`."""
        return (self._spellings or self.words)[row]

    def _measure_intrusion(self, searched: int) -> float:
        """How much rarer than common words their nearest neighbours are, as a mean logarithm; 0 in another order.

        In a small text, a word that is seen a few times beside a common one lands right on it, and this is above 1.
        Where rare words have sound vectors too it is near 0.7, and being rare says little against a word.
        """
        rows = _PROBED[: _PROBED.searchsorted(searched // 2)]
        if not self.is_ordered or not len(rows):
            return 0.0
        nearest = self._scanner.nearest(self.vectors(rows), self._rarities[rows], 0, _NEIGHBORS + 1, _WIDTH)[:, 1:]
        return float(np.log((nearest + _PROBED[0]) / (rows[:, None] + _PROBED[0])).mean())


def in_order_of_frequency(words: Sequence[str]) -> bool:
    """Whether the commonest words seem to come first. In every language, those are shorter than the rest (Zipf)."""
    head = words[: min(_HEAD, len(words) // 4)]
    ascending = sum(one.lower() <= other.lower() for one, other in pairwise(head))
    is_alphabetical = ascending > _ALPHABETICAL_SHARE * len(head)
    if not head or is_alphabetical:
        return False
    first, rest = (np.log1p(list(map(len, some))) for some in (head, words[len(head) :: len(words) // 5000 + 1]))
    return bool(rest.mean() - first.mean() > _STANDARD_ERRORS * rest.std() / len(head) ** 0.5)


def _find_centre(data: NDArray[np.uint8], dimensions: int, levels: Floats) -> Floats:
    """The direction that the first words have in common."""
    plain, size = _native.UnitRows(data, np.zeros(dimensions, np.float32), levels), min(len(data), _CENTRED_ON)
    chunks = (np.arange(start, min(start + _CHUNK, size)) for start in range(0, size, _CHUNK))
    total = np.sum([np.ones(len(rows), np.float32) @ _gather(plain, rows, dimensions) for rows in chunks], axis=0)
    return np.asarray(total / np.float32(size + 1))


def _gather(unit_rows: _native.UnitRows, rows: Rows, dimensions: int) -> Floats:
    vectors = np.empty((rows.size, dimensions), np.float32)
    unit_rows.gather(rows.ravel(), vectors)
    return vectors.reshape(*rows.shape, dimensions)
