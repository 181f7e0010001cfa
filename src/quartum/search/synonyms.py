"""The words of a collection that outside vectors put near a query's word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.strings import PackedStrings
from quartum.meaning.distances import unit
from quartum.search.rows import Rows
from quartum.search.terms import wholes
from quartum.search.vocabulary import Vocabulary

if TYPE_CHECKING:
    from quartum.meaning.vectors import Vectors

MOST_TARGETS = 50_000
MOST_OTHERS = 100_000
NEIGHBORS = 5
LEAST_COSINE = 0.55
_BLOCK = 128


@dataclass(frozen=True)
class Synonyms:
    words: PackedStrings
    """The collection's commonest terms that have a vector, and then the commonest other words, for queries."""
    matrix: NDArray[np.float16]
    """A unit row for each."""
    targets: NDArray[np.int32]
    """The term numbers of the collection's."""

    @classmethod
    def build(cls, vectors: "Vectors", vocabulary: Vocabulary) -> Self:
        rows: dict[str, int] = {}
        for row, word in enumerate(vectors.words):
            if len(found := wholes(word)) == 1:
                rows.setdefault(found[0], row)
        numbers = dict(zip(rows, vocabulary.numbers(list(rows)).tolist(), strict=True))
        shared = sorted((term for term in rows if numbers[term] >= 0), key=numbers.__getitem__)[:MOST_TARGETS]
        if not shared:
            raise QuartumError("the vectors have no word of the documents. Give vectors of their language.")
        words = list(dict.fromkeys([*shared, *list(rows)[:MOST_OTHERS]]))
        matrix = unit(vectors.matrix[[rows[word] for word in words]]).astype(np.float16)
        return cls(PackedStrings.pack(words), matrix, np.array([numbers[term] for term in shared], np.int32))

    def of(self, words: Sequence[str]) -> Rows:
        """For each word, the cosines of its nearest terms."""
        rows = np.array([self._rows.get(word, -1) for word in words], np.intp)
        known, width = np.flatnonzero(rows >= 0), min(NEIGHBORS + 1, len(self.targets))
        nearest, cosines = np.zeros((len(words), width), np.intp), np.zeros((len(words), width), np.float32)
        for start in range(0, len(known), _BLOCK):
            block = known[start : start + _BLOCK]
            similar = self.matrix[rows[block]].astype(np.float32) @ self._target_matrix.T
            nearest[block] = np.argpartition(similar, -width)[:, -width:]
            cosines[block] = np.take_along_axis(similar, nearest[block], axis=1)
        kept = (cosines >= LEAST_COSINE) & (nearest != rows[:, None])
        return Rows.from_entries(np.nonzero(kept)[0], self.targets[nearest[kept]], cosines[kept], len(words))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    @cached_property
    def _target_matrix(self) -> NDArray[np.float32]:
        return self.matrix[: len(self.targets)].astype(np.float32)
