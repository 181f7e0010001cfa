"""Evidence from spelling: a word leans toward the words that begin or end as it does, the more so the rarer it is."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from quartum.meaning.distances import inverse_lengths

SHORTEST_PART = 2
LONGEST_START = 8
LONGEST_END = 6
LEAST_PULL = 0.06
RARE_PULL = 0.65
RARE_COUNT = 60
"""A word seen this often gets half of RARE_PULL."""


def blend_in_spelling(
    words: Sequence[str], counts: NDArray[np.int64], matrix: NDArray[np.float32], threads: Executor
) -> None:
    """Revise unit rows in place. They stay at length 1."""
    pull = (LEAST_PULL + RARE_PULL * RARE_COUNT / (counts + RARE_COUNT)).astype(np.float32)
    starts, ends = threads.map(
        lambda spellings, longest: _kin_directions(_shared_starts(spellings, longest), matrix, pull),
        (words, [word[::-1] for word in words]),
        (LONGEST_START, LONGEST_END),
    )
    matrix += starts
    matrix += ends
    matrix *= inverse_lengths(matrix)[:, None]


def _shared_starts(words: Sequence[str], longest: int) -> csr_array:
    """Words by starts, with a 1 where a word has a start that another has too."""
    letters = np.array(words, f"U{longest}").view(np.uint32).reshape(len(words), longest)
    order = np.lexsort(letters.T[::-1])
    letters = letters[order]
    # In alphabetical order, the words with one start are neighbours.
    joins = np.zeros((len(words) + 1, longest), bool)
    joins[1:-1] = np.logical_and.accumulate((letters[1:] == letters[:-1]) & (letters[1:] != 0), axis=1)
    joins = joins[:, SHORTEST_PART - 1 :].T
    shared = joins[:, :-1] | joins[:, 1:]
    groups = np.cumsum(~joins[:, :-1][shared]) - 1
    members = order[np.nonzero(shared)[1]]
    return csr_array((np.ones(len(groups), np.float32), (members, groups)), (len(words), groups.max(initial=0) + 1))


def _kin_directions(parts: csr_array, matrix: NDArray[np.float32], pull: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each word, the direction of the other words with its parts, at the length `pull`."""
    weights = 1 / (parts.sum(axis=0) + 1)
    means = parts.T @ matrix
    means *= weights[:, None]
    kin: NDArray[np.float32] = parts @ means
    kin -= (parts @ weights)[:, None] * matrix
    kin *= (pull * np.minimum(inverse_lengths(kin), 10))[:, None]  # A faint direction is noise, and stays faint.
    return kin
