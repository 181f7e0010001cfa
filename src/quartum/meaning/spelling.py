"""Evidence from spelling: a word leans toward the words that begin or end as it does, the more so the rarer it is."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from quartum.meaning.distances import inverse_lengths

SHORTEST_AFFIX = 2
LONGEST_PREFIX = 8
LONGEST_SUFFIX = 6
BASE_WEIGHT = 0.06
RARE_WEIGHT = 0.65
RARE_COUNT = 60
"""A word seen this often gets half of RARE_WEIGHT."""


def blend_in_spelling(
    words: Sequence[str], counts: NDArray[np.int64], matrix: NDArray[np.float32], threads: Executor
) -> None:
    """Revise unit rows in place. They stay at length 1."""
    weight = (BASE_WEIGHT + RARE_WEIGHT * RARE_COUNT / (counts + RARE_COUNT)).astype(np.float32)
    by_prefix, by_suffix = threads.map(
        lambda spellings, longest: _toward_similar_words(_shared_prefixes(spellings, longest), matrix, weight),
        (words, [word[::-1] for word in words]),
        (LONGEST_PREFIX, LONGEST_SUFFIX),
    )
    matrix += by_prefix
    matrix += by_suffix
    matrix *= inverse_lengths(matrix)[:, None]


def _shared_prefixes(words: Sequence[str], longest: int) -> csr_array:
    """A row for each word and a column for each prefix, with a 1 where a word has a prefix that another has too."""
    letters = np.array(words, f"U{longest}").view(np.uint32).reshape(len(words), longest)
    order = np.lexsort(letters.T[::-1])
    letters = letters[order]
    # In alphabetical order, the words with one prefix are neighbours.
    same_as_previous = np.zeros((len(words) + 1, longest), bool)
    same_as_previous[1:-1] = np.logical_and.accumulate((letters[1:] == letters[:-1]) & (letters[1:] != 0), axis=1)
    same_as_previous = same_as_previous[:, SHORTEST_AFFIX - 1 :].T
    shared = same_as_previous[:, :-1] | same_as_previous[:, 1:]
    groups = np.cumsum(~same_as_previous[:, :-1][shared]) - 1
    members = order[np.nonzero(shared)[1]]
    return csr_array((np.ones(len(groups), np.float32), (members, groups)), (len(words), groups.max(initial=0) + 1))


def _toward_similar_words(
    affixes: csr_array, matrix: NDArray[np.float32], weight: NDArray[np.float32]
) -> NDArray[np.float32]:
    """For each word, the direction of the other words with its affixes, at the length `weight`."""
    shares = 1 / (affixes.sum(axis=0) + 1)
    means = affixes.T @ matrix
    means *= shares[:, None]
    similar: NDArray[np.float32] = affixes @ means
    similar -= (affixes @ shares)[:, None] * matrix
    similar *= (weight * np.minimum(inverse_lengths(similar), 10))[
        :, None
    ]  # A faint direction is noise, and stays faint.
    return similar
