"""For each term, the sections that have it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.search import _native
from quartum.search.rows import GradedRows, Rows
from quartum.search.tokens import Role, Tokens

BURSTINESS = 0.5
PART_GRADE = 0.4
"""What is left of a term's grade where it is only a part of a name."""
HEADING_BONUS, TITLE_BONUS = 0.1, 0.2
"""What the word that was typed gains there. Its variants and forms do not, or they might pass it."""
_B = 0.75


class Occurrences(NamedTuple):
    """Of some concepts, each counted as if it were one word."""

    scores: GradedRows
    """A row for each. BM25's factor for its count in a section: from 0 to 1, and less in a longer section."""
    frequencies: NDArray[np.float32]
    """How many sections have it."""
    totals: NDArray[np.float32]
    """How often it occurs in all."""


@dataclass(frozen=True)
class Postings:
    starts: NDArray[np.int64]
    """Where each term's sections start, and then the end of the last."""
    sections: NDArray[np.int32]
    counts: NDArray[np.uint16]
    """Beside each section, four times the term's count, plus the highest `Role` that it has there."""
    lengths: NDArray[np.int32]
    """How many words each section has."""

    @classmethod
    def build(cls, tokens: Tokens, terms: int) -> Self:
        return cls(*_native.invert(tokens.items, tokens.starts, terms))

    @property
    def size(self) -> int:
        return len(self.lengths)

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """How many sections have each term. After an update, that may be none."""
        return np.diff(self.starts)

    def frequencies_of(self, numbers: NDArray[np.int32]) -> NDArray[np.int64]:
        """0 for the number -1, which stands for a term of no document."""
        return self.starts[numbers + 1] - self.starts[np.maximum(numbers, 0)]

    def sections_of(self, number: int, least: Role) -> NDArray[np.int32]:
        """Those in which a term has at least that role."""
        row = slice(*self.starts[number : number + 2])
        return self.sections[row][self.counts[row] % len(Role) >= least]

    def find(self, concepts: GradedRows, k1: float) -> Occurrences:
        by_role = np.outer(concepts.grades, np.array([PART_GRADE, 1, 1, 1], np.float32))
        by_role[concepts.grades == 1] += np.array([0, 0, HEADING_BONUS, TITLE_BONUS], np.float32)
        arrays = self.starts, self.sections, self.counts, k1 * self._length_factors
        rows, grades, *sums = _native.find_concepts(concepts.rows, by_role, *arrays)
        return Occurrences(GradedRows(Rows(*rows), grades), *sums)

    @cached_property
    def _length_factors(self) -> NDArray[np.float32]:
        return (1 - _B + _B * self.lengths / (self.lengths.mean() or 1)).astype(np.float32)


def idf(frequencies: NDArray[np.number], documents: int) -> NDArray[np.float32]:
    """BM25's inverse document frequency, which is always above zero."""
    return np.asarray(np.log((documents + 1) / (frequencies + 0.5)), np.float32)


def term_weights(
    frequencies: NDArray[np.number], occurrences: NDArray[np.number], documents: int, burstiness: float = BURSTINESS
) -> NDArray[np.float32]:
    """Inverse document frequency, raised for a term that tends to repeat within a document (burstiness).

    Topic words repeat and function words are spread evenly, so this serves in place of a list of stop words.
    """
    repeats = (occurrences + 1) / (frequencies + 1)
    return np.asarray(idf(frequencies, documents) * repeats**burstiness, np.float32)
