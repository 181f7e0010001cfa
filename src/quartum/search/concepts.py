"""A query's term as a concept: the term itself, its variants, its forms and its synonyms.

Each has a weight, which is how much an occurrence counts as one of the term, and a grade, which puts the term first.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.search.postings import Postings, idf
from quartum.search.rows import GradedRows, Rows

FORM_WEIGHT = 0.9
SYNONYM_WEIGHT = 0.3
VARIANT_GRADE, FORM_GRADE = 0.75, 0.5


class Relatives(NamedTuple):
    """Words of one kind that stand in for each of some terms."""

    words: Rows
    """With the strength of each, up to 1."""
    weight: float
    grades: NDArray[np.float32]


def as_forms(words: Rows) -> Relatives:
    is_variant = words.values >= 1
    return Relatives(words, FORM_WEIGHT, np.where(is_variant, np.float32(VARIANT_GRADE), FORM_GRADE * words.values))


def as_synonyms(words: Rows) -> Relatives:
    return Relatives(words, SYNONYM_WEIGHT, FORM_GRADE * SYNONYM_WEIGHT * words.values)


def as_completions(words: Rows) -> Relatives:
    return Relatives(words, 1, words.values)


def join_concepts(numbers: NDArray[np.int32], relatives: Sequence[Relatives], postings: Postings) -> GradedRows:
    """A row for each term. `numbers` are the terms' own, or -1."""
    known = np.flatnonzero(numbers >= 0)
    frequencies, ones = postings.frequencies_of(numbers), np.ones(len(known), np.float32)
    own_idf = idf(frequencies, postings.size)
    entries = [(known, numbers[known], ones, ones)]
    for words, weight, grades in relatives:
        rows = words.row_numbers()
        # A far commoner word would drown the term, and is less likely to mean the same.
        discount = np.minimum(idf(postings.frequencies_of(words.columns), postings.size) / own_idf[rows], 1)
        entries.append((rows, words.columns, weight * words.values * np.where(grades < 1, discount, 1), grades))
    rows, columns, values, grades = map(np.concatenate, zip(*entries, strict=True))
    kept = np.argsort(rows, kind="stable")
    if len(relatives) > 1:  # A word of two kinds, such as a form and a synonym, is taken for the first.
        kept = np.unique(rows << 32 | columns, return_index=True)[1]
    starts = rows[kept].searchsorted(np.arange(len(numbers) + 1))
    return GradedRows(Rows.of(starts, columns[kept], values[kept]), grades[kept])
