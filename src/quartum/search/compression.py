"""A linear autoencoder over a collection's passages, solved directly as a truncated singular value decomposition."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.distances import inverse_lengths
from quartum.search.postings import term_weights
from quartum.search.rows import Rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Matrix = NDArray[np.float32]

DIMENSIONS = 128
COMMON_WORDS = 50_000
"""At most so many of the commonest terms get a vector."""
PASSAGE_LENGTH = 300
SAMPLED_PASSAGES = 30_000
_ALWAYS_COMMON, _LEAST_OCCURRENCES = 16_000, 5
_SPARE_DIMENSIONS = 16
_PASSES = 3
_ROUNDING_ERROR = 1e-5
_BLOCK = 4096


class Compression(NamedTuple):
    encoder: Matrix
    """A row for each common term. The sum of a text's rows is its compressed vector."""
    contexts: Matrix
    """A unit row for each common term: the direction of the passages that it occurs in."""


def compress(counts: "csr_array[np.float32]") -> Compression:
    """From how often each passage has each term, with the commonest term first.

    Passages stand in for documents, so that a few long books teach as much as many short notes.
    """
    if not counts.nnz:
        return Compression(*np.zeros((2, 0, 1), np.float32))
    occurrences: NDArray[np.float32] = np.asarray(counts.sum(axis=0))
    # A large collection's rare terms would take most of the time and memory, and their few passages show little.
    width = min(max(int(np.count_nonzero(occurrences >= _LEAST_OCCURRENCES)), _ALWAYS_COMMON), COMMON_WORDS)
    passages = counts[:, :width]
    height, width = passages.shape
    weights = term_weights(np.bincount(passages.indices, minlength=width), occurrences[:width], height)
    weighted = Rows.of(passages.indptr, passages.indices, np.log1p(passages.data) * weights[passages.indices])
    passages.data = weighted.at_unit_length().values
    axes = _principal_axes(passages if height <= SAMPLED_PASSAGES else passages[:: -(-height // SAMPLED_PASSAGES)])
    # Forms of a word seldom share a sentence, so a small collection must be squeezed harder to show them as alike.
    # The first axis is what all passages have in common.
    contexts = _through_passages(passages, np.ascontiguousarray(axes[:, 1 : 1 + height // 2]))
    contexts /= np.sqrt(np.sqrt(np.einsum("ij,ij->j", contexts, contexts)) + 1e-12)
    contexts *= inverse_lengths(contexts)[:, None]
    axes *= weights[:, None]
    return Compression(axes, contexts)


def _through_passages(passages: "csr_array[np.float32]", axes: Matrix) -> Matrix:
    """For each term, the sum of its passages' places on the axes."""
    total = np.zeros_like(axes)
    for start in range(0, passages.shape[0], SAMPLED_PASSAGES):
        block = passages[start : start + SAMPLED_PASSAGES]
        total += block.T @ (block @ axes)
    return total


def _principal_axes(matrix: "csr_array[np.float32]") -> Matrix:
    """The leading right singular vectors as columns, by randomised subspace iteration.

    SciPy's exact `svds` takes 4 to 8 times as long on the tuning collections, with ARPACK or PROPACK, for the same mean
    nDCG. It also cannot give all the axes of a collection of a few passages.
    """
    size = min(DIMENSIONS + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], size), np.float32)
    for _ in range(_PASSES):
        basis = matrix @ (matrix.T @ basis)
        basis = _orthonormal(basis, _ROUNDING_ERROR**2)
    return _orthonormal(matrix.T @ basis, _ROUNDING_ERROR, DIMENSIONS)


def _orthonormal(columns: Matrix, least_share: float, most: int | None = None) -> Matrix:
    """The leading left singular vectors. From the columns' products, which takes far less memory than NumPy's QR."""
    blocks = (columns[start : start + _BLOCK].astype(np.float64) for start in range(0, len(columns), _BLOCK))
    squares, rotation = np.linalg.eigh(sum(block.T @ block for block in blocks))
    kept = np.flatnonzero(squares > least_share * squares[-1])[::-1][:most]
    vectors: Matrix = columns @ (rotation[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    return vectors
