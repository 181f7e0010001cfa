"""Word vectors as the solver sees them: centred, at length 1, and with one row for each folded spelling."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.distances import centred
from quartum.meaning.vectors import Vectors
from quartum.text.tokens import fold

MOST_WORDS = 200_000
"""Only the commonest words take part, so that millions of pretrained vectors cost no more than these."""
_COST_OF_RARITY = 0.05
_RANK_SMOOTHING = 1000


class Space:
    """Rows are in order of frequency. One more, at -1, is zeros: the vector of every unknown word."""

    def __init__(self, vectors: Vectors) -> None:
        self._spellings = spellings = vectors.words[:MOST_WORDS]
        self.words = [fold(word).replace("_", " ") for word in spellings]
        self.rows = dict(zip(reversed(self.words), range(len(self.words) - 1, -1, -1), strict=True))
        """Of each folded word, in its commonest spelling."""
        self.matrix = np.zeros((len(self.words) + 1, vectors.matrix.shape[1]), np.float32)
        self.matrix[:-1] = centred(vectors.matrix[:MOST_WORDS])
        self._costs = (_COST_OF_RARITY * np.log(np.arange(len(self.words) + 1) + _RANK_SMOOTHING)).astype(np.float32)
        self._other_rows: dict[str, int] = {}
        self._variants: dict[str, list[int]] = {}
        if len(self.rows) < len(self.words):
            for row, word in enumerate(self.words):
                if self.rows[word] != row:
                    self._other_rows.setdefault(spellings[row].replace("_", " "), row)
                    self._variants.setdefault(word, []).append(row)

    def __len__(self) -> int:
        return len(self.words)

    def find(self, word: str) -> int:
        """The row of a word as typed, or else in its commonest letter case, or else -1."""
        row = self._other_rows.get(word)
        return self.rows.get(fold(word).replace("_", " "), -1) if row is None else row

    def discounts(self, rows: NDArray[np.intp] | slice, terms: Sequence[int]) -> NDArray[np.float32]:
        """What to take off the cosines of words rarer than all the terms: they are so many that some fit by luck."""
        return np.asarray(np.maximum(self._costs[rows] - self._costs[list(terms)].max(), np.float32(0)))

    def all_rows(self, row: int) -> list[int]:
        """The rows of a word in every letter case."""
        word = self.words[row]
        return [self.rows[word], *self._variants.get(word, ())] if row >= 0 else []

    def spelling(self, row: int) -> str:
        """As the vectors have it, but with a space where a file needs `_`."""
        return self._spellings[row].replace("_", " ")
