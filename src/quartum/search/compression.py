"""A linear autoencoder over a collection's passages, solved directly as a truncated singular value decomposition."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from quartum.meaning.distances import unit
from quartum.search.collection import Tokens
from quartum.search.postings import term_weights
from quartum.search.rows import Rows

DIMENSIONS = 128
COMMON_WORDS = 50_000
"""How many of the commonest terms get a vector."""
PASSAGE_LENGTH = 300
SAMPLED_PASSAGES = 30_000
_SPARE_DIMENSIONS = 16
_PASSES = 3
_ROUNDING_ERROR = 1e-5


class Compression(NamedTuple):
    encoder: NDArray[np.float32]
    """A row for each common term. The sum of a text's rows is its compressed vector."""
    contexts: NDArray[np.float32]
    """A unit row for each common term: the direction of the passages that it occurs in."""


def compress(tokens: Tokens) -> Compression:
    """Passages stand in for documents, so that a few long books teach as much as many short notes."""
    passages = tokens.passages(PASSAGE_LENGTH).counts()[:, :COMMON_WORDS]
    if not passages.nnz:
        return Compression(*np.zeros((2, 0, 1), np.float32))
    height, width = passages.shape
    weights = term_weights(np.bincount(passages.indices, minlength=width), passages.sum(axis=0), height)
    weighted = Rows.of(passages.indptr, passages.indices, np.log1p(passages.data) * weights[passages.indices])
    passages.data = weighted.at_unit_length().values
    sample = passages[:: -(-height // SAMPLED_PASSAGES)]
    axes = _principal_axes(sample)
    # Forms of a word seldom share a sentence, so a small collection must be squeezed harder to show them as alike.
    # The first axis is what all passages have in common.
    topic_axes = axes[:, 1 : 1 + height // 2]
    contexts = passages.T @ (passages @ topic_axes)
    lengths = np.linalg.norm(contexts, axis=0)
    return Compression(axes * weights[:, None], unit(contexts / np.sqrt(lengths + 1e-12)))


def _principal_axes(matrix: csr_array[np.float32]) -> NDArray[np.float32]:
    """The leading right singular vectors as columns, by randomised subspace iteration.

    SciPy's exact `svds` takes 4 to 8 times as long on the tuning collections, with ARPACK or PROPACK, for the same mean
    nDCG. It also cannot give all the axes of a collection of a few passages.
    """
    size = min(DIMENSIONS + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], size), np.float32)
    for _ in range(_PASSES):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis)).Q
    projected = matrix.T @ basis
    squares, rotation = np.linalg.eigh((projected.T @ projected).astype(np.float64))
    kept = np.flatnonzero(squares > _ROUNDING_ERROR * squares[-1])[::-1][:DIMENSIONS]
    axes: NDArray[np.float32] = projected @ (rotation[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    return axes
