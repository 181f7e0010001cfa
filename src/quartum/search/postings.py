"""For each term, the documents that have it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.search.collection import Tokens
from quartum.search.rows import Rows

BURSTINESS = 0.5
_K1, _B = 1.5, 0.75  # As in bm25s, whose scores these equal.


@dataclass(frozen=True)
class Postings:
    counts: Rows
    """A row for each term: how often each document has it."""
    bm25: NDArray[np.float32]
    """Beside each count, its BM25 score."""
    lengths: NDArray[np.int32]
    """How many terms each document has."""

    @classmethod
    def build(cls, tokens: Tokens) -> Self:
        by_term, lengths = tokens.counts().tocsc(), np.diff(tokens.starts).astype(np.int32)
        counts, frequencies = Rows.of(by_term.indptr, by_term.indices, by_term.data), np.diff(by_term.indptr)
        scores = np.repeat(idf(frequencies, len(lengths)), frequencies) * saturated(counts, _relative(lengths), _K1)
        return cls(counts, scores, lengths)

    @property
    def size(self) -> int:
        return len(self.lengths)

    @property
    def bm25_rows(self) -> Rows:
        return self.counts._replace(values=self.bm25)

    @cached_property
    def presence(self) -> Rows:
        return self.counts._replace(values=np.ones(len(self.bm25), np.float32))

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """How many documents have each term."""
        return np.diff(self.counts.starts)

    def frequencies_of(self, numbers: NDArray[np.int32]) -> NDArray[np.int64]:
        """0 for the number -1, which stands for a term of no document."""
        return self.counts.starts[numbers + 1] - self.counts.starts[np.maximum(numbers, 0)]

    @cached_property
    def relative_lengths(self) -> NDArray[np.float32]:
        return _relative(self.lengths)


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


def saturated(counts: Rows, relative_lengths: NDArray[np.float32], k1: float) -> NDArray[np.float32]:
    """BM25's factor for each count of a term in a document: from 0 to 1, and less in a longer document."""
    damping = k1 * (1 - _B + _B * relative_lengths)
    return np.asarray(counts.values / (counts.values + damping.take(counts.columns)), np.float32)


def _relative(lengths: NDArray[np.int32]) -> NDArray[np.float32]:
    return (lengths / (lengths.mean() or 1)).astype(np.float32)
