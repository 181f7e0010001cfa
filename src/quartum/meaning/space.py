"""Word vectors as the solver sees them: centred, at length 1, and with one row for each folded spelling."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.distances import centred
from quartum.meaning.vectors import Vectors
from quartum.text.tokens import fold

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

MOST_WORDS = 200_000
"""Of words in order of frequency, only these take part, so that millions of pretrained vectors cost no more."""
USUAL_RANK, _UNKNOWN_RANK = 10_000, 200_000
_COST_OF_RARITY, _RANK_SMOOTHING = 0.05, 1000
_HEAD, _STANDARD_ERRORS, _ALPHABETICAL_SHARE = 500, 4, 0.8


class Space:
    """Rows are those of the vectors. One more, at -1, is zeros: the vector of every unknown word."""

    def __init__(self, vectors: Vectors) -> None:
        self.is_ordered = in_order_of_frequency(vectors.words)
        size = min(len(vectors), MOST_WORDS) if self.is_ordered else len(vectors)
        self._spellings = spellings = vectors.words[:size]
        self.words = [fold(word).replace("_", " ") for word in spellings]
        self.rows = dict(zip(reversed(self.words), range(size - 1, -1, -1), strict=True))
        """Of each folded word, in its first spelling."""
        self.matrix = np.zeros((size + 1, vectors.matrix.shape[1]), np.float32)
        centred(vectors.matrix[:size], out=self.matrix[:-1])
        self.ranks = np.append(np.arange(size) if self.is_ordered else np.full(size, USUAL_RANK), _UNKNOWN_RANK)
        """By frequency. They stand for counts, which vector files lack; in another order, all are equal."""
        self._costs = (_COST_OF_RARITY * np.log(self.ranks + _RANK_SMOOTHING)).astype(np.float32)
        self.word_numbers = np.arange(size + 1)
        """Equal for the rows of one word in several letter cases."""
        self._other_rows: dict[str, int] = {}
        self._variants: dict[str, list[int]] = {}
        if len(self.rows) < size:
            for row, word in enumerate(self.words):
                if self.rows[word] != row:
                    self.word_numbers[row] = self.rows[word]
                    self._other_rows.setdefault(spellings[row].replace("_", " "), row)
                    self._variants.setdefault(word, []).append(row)

    def __len__(self) -> int:
        return len(self.words)

    def find(self, word: str) -> int:
        """The row of a word as typed, or else in its commonest letter case, or else -1."""
        row = self._other_rows.get(word)
        return self.rows.get(fold(word).replace("_", " "), -1) if row is None else row

    def nearest_row(self, word: str, other: int) -> int:
        """The row of a folded word in whichever letter case is nearest to another row, or -1."""
        row = self.rows.get(word, -1)
        if word not in self._variants:
            return row
        rows = self.all_rows(row)
        return rows[int((self.matrix[rows] @ self.matrix[other]).argmax())]

    def discounts(self, rows: Rows | slice, terms: Sequence[int]) -> Floats:
        """What to take off the cosines of words rarer than all the terms: they are so many that some fit by luck."""
        return np.asarray(np.maximum(self._costs[rows] - self._costs[list(terms)].max(), np.float32(0)))

    def all_rows(self, row: int) -> list[int]:
        """The rows of a word in every letter case."""
        word = self.words[row]
        return [self.rows[word], *self._variants.get(word, ())] if row >= 0 else []

    def spelling(self, row: int) -> str:
        """As the vectors have it, but with a space where a file needs `_`."""
        return self._spellings[row].replace("_", " ")


def in_order_of_frequency(words: Sequence[str]) -> bool:
    """Whether the commonest words seem to come first. In every language, those are shorter than the rest (Zipf)."""
    head = words[: min(_HEAD, len(words) // 4)]
    is_alphabetical = sum(one.lower() <= other.lower() for one, other in pairwise(head)) > _ALPHABETICAL_SHARE * len(
        head
    )
    if not head or is_alphabetical:
        return False
    first, rest = (np.log1p(list(map(len, some))) for some in (head, words[len(head) :: len(words) // 5000 + 1]))
    return bool(rest.mean() - first.mean() > _STANDARD_ERRORS * rest.std() / len(head) ** 0.5)
