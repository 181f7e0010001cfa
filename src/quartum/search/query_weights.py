"""Which of a query's terms count, and which were typed as they stand. A batch of queries is a row of terms for each."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.search.postings import Postings
from quartum.search.queries import Query
from quartum.search.rows import GradedRows, Rows
from quartum.search.shapes import shape_of

_BEFORE_THAI = "\u0e00"
_FEW_SECTIONS, _SEVERAL_TERMS = 100, 3


def without_letters(asked: Rows, terms: Sequence[str], is_typed: NDArray[np.bool_]) -> Rows:
    """With no weight for one kana or Thai letter of a longer word. Unlike a Han character, it means nothing."""
    is_letter = np.array([term > _BEFORE_THAI and shape_of(term).rstrip("m") == "u" for term in terms], bool)
    return asked._replace(values=asked.values * (is_typed | ~is_letter[asked.columns]))


def without_commonest(asked: Rows, concepts: GradedRows, postings: Postings) -> Rows:
    """With no weight for the terms that most sections have, in a query with several rarer ones.

    Their postings are the longest, and they tell next to nothing.
    """
    (_, numbers, _), grades = concepts
    frequencies = concepts.rows.sum_rows(postings.frequencies_of(numbers) * (grades == 1))[asked.columns]
    is_common = frequencies > max(postings.size / 2, _FEW_SECTIONS)
    has_others = asked.sum_rows(1.0 * ((frequencies > 0) & ~is_common)) >= _SEVERAL_TERMS
    return asked._replace(values=asked.values * ~(is_common & has_others[asked.row_numbers()]))


def find_typed(queries: Sequence[Query], asked: Rows) -> NDArray[np.bool_]:
    """For each term of each query, whether it was typed as it stands, and is no part of another."""
    is_typed = np.ones(len(asked.values), bool)
    for query, start in zip(queries, asked.starts.tolist(), strict=False):
        if len(query.typed) < len(query.terms):
            is_typed[start : start + len(query.terms)] = list(map({*query.typed}.__contains__, query.terms))
    return is_typed


def weigh_grades(weighted: Rows, is_typed: NDArray[np.bool_], strictness: NDArray[np.float32]) -> NDArray[np.float32]:
    """The weight of all a query's terms, times its strictness, shared among those that were typed."""
    shares = weighted.values * is_typed
    factors = strictness * weighted.sum_rows(weighted.values) / np.maximum(weighted.sum_rows(shares), 1e-9)
    return np.asarray(shares * factors[weighted.row_numbers()], np.float32)
