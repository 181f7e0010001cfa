"""A query's term as a concept: the term itself, its forms and its synonyms, each with a weight."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.search.postings import Postings, idf
from quartum.search.rows import Rows

FORM_WEIGHT = 0.9
SYNONYM_WEIGHT = 0.3


def join_concepts(numbers: NDArray[np.int32], others: Sequence[tuple[float, Rows]], postings: Postings) -> Rows:
    """For each term, how much an occurrence of each word counts as one of its own."""
    known = np.flatnonzero(numbers >= 0)
    own_idf = idf(postings.frequencies_of(numbers), postings.size)
    entries = [(known, numbers[known], np.ones(len(known)))]
    for weight, words in others:
        rows = words.row_numbers()
        # A far commoner word would drown the term, and is less likely to mean the same.
        discount = np.minimum(idf(postings.frequencies[words.columns], postings.size) / own_idf[rows], 1)
        entries.append((rows, words.columns, weight * words.values * discount))
    rows, columns, values = map(np.concatenate, zip(*entries, strict=True))
    # A word that is both a form and a synonym has the greater of its two weights.
    order = np.argsort(-values, kind="stable")
    kept = order[np.unique(rows[order] << 32 | columns[order], return_index=True)[1]]
    return Rows.from_entries(rows[kept], columns[kept], values[kept], len(numbers))


def concept_vectors(concepts: Rows, encoder: NDArray[np.float32], vocabulary_size: int) -> NDArray[np.float32]:
    """Each concept's compressed vector, from those of its words that have one."""
    return concepts.at_unit_length().to_sparse(vocabulary_size)[:, : len(encoder)] @ encoder
