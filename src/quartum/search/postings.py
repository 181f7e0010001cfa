"""For each term, the documents that have it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.search.collection import Tokens
from quartum.search.rows import Rows

BURSTINESS = 0.5


@dataclass(frozen=True)
class Postings:
    counts: Rows
    """A row for each term: how often each document has it."""
    bm25: NDArray[np.float32]
    """Beside each count, its score as bm25s computes it with its default settings."""
    lengths: NDArray[np.int32]
    """How many terms each document has."""

    @classmethod
    def build(cls, tokens: Tokens) -> Self:
        counts = tokens.counts().tocsc()
        scores = _score_with_bm25s(tokens) if counts.nnz else np.zeros(0, np.float32)
        return cls(Rows.of(counts.indptr, counts.indices, counts.data), scores, np.diff(tokens.starts).astype(np.int32))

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
        return (self.lengths / (self.lengths.mean() or 1)).astype(np.float32)


def rarity(frequencies: NDArray[np.number], documents: int) -> NDArray[np.float32]:
    """BM25's inverse document frequency, which is always above zero."""
    return np.asarray(np.log((documents + 1) / (frequencies + 0.5)), np.float32)


def importance(
    frequencies: NDArray[np.number], occurrences: NDArray[np.number], documents: int, burstiness: float = BURSTINESS
) -> NDArray[np.float32]:
    """Rarity, raised for a word that comes again where it has come once.

    The subject of a text does so and a turn of phrase does not, so this serves in place of a list of stop words.
    """
    repeats = (occurrences + 1) / (frequencies + 1)
    return np.asarray(rarity(frequencies, documents) * repeats**burstiness, np.float32)


def _score_with_bm25s(tokens: Tokens) -> NDArray[np.float32]:
    """Term by term and then document by document, which is the order of the counts."""
    import bm25s  # Slow to import, and a search needs only its scores.

    scorer = bm25s.BM25(csc_backend="scipy")
    scores = scorer.build_index_from_ids(list(range(tokens.vocabulary_size)), tokens, show_progress=False)
    return np.asarray(scores["data"], np.float32)
