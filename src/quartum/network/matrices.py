"""Alignment matrices, and their re-sampling to a fixed size.

`overlap` weighs each source cell by the area that it shares with the target cell. The other re-samplers sample at the
centres of cells, and repeat the edge.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.base.checks import require_between, require_one_of

Floats = NDArray[np.float32]
_Weights = NDArray[np.float64]


def alignment_matrix(rows: str, columns: str) -> Floats:
    """A 1 where a symbol of `rows` equals a symbol of `columns`, and 0 elsewhere."""
    down, across = (np.fromiter(map(ord, term), np.int32, len(term)) for term in (rows, columns))
    same: NDArray[np.bool_] = down[:, None] == across
    return same.astype(np.float32)


def resample(matrix: ArrayLike, size: int | tuple[int, int], *, resampler: str = "overlap") -> Floats:
    """The matrix stretched or shrunk to `size` by `size`, or to a number of rows and a number of columns."""
    require_one_of("resampler", resampler, RESAMPLERS)
    rows, columns = size if isinstance(size, tuple) else (size, size)
    for side in (rows, columns):
        require_between("size", side, 0, 4096)
    cells = np.asarray(matrix, np.float32)
    return _weights(resampler, cells.shape[-2], rows) @ cells @ _weights(resampler, cells.shape[-1], columns).T


def resampled_alignments(rows: Sequence[str], columns: Sequence[str], size: int, resampler: str) -> Floats:
    """`resample(alignment_matrix(...))` for many pairs of terms at once."""
    (down, left), (across, right) = _padded(rows, size, resampler), _padded(columns, size, resampler)
    result: Floats = left @ (down[:, :, None] == across[:, None]).astype(np.float32) @ right.transpose(0, 2, 1)
    return result


def _padded(terms: Sequence[str], size: int, resampler: str) -> tuple[NDArray[np.uint32], Floats]:
    """The symbols of each term, and its re-sampling weights. Padding has a weight of 0."""
    symbols = np.array(terms, np.str_).view(np.uint32).reshape(len(terms), -1)
    weights = np.zeros((len(terms), size, symbols.shape[1]), np.float32)
    for place, term in zip(weights, terms, strict=True):
        place[:, : len(term)] = _weights(resampler, len(term), size)
    return symbols, weights


@lru_cache(maxsize=2048)
def _weights(resampler: str, source: int, target: int) -> Floats:
    """How much each of `target` cells takes from each of `source` cells."""
    if not source or not target:
        return np.zeros((target, source), np.float32)
    return RESAMPLERS[resampler](source, target).astype(np.float32)


def _overlap(source: int, target: int) -> _Weights:
    edges, cells = np.arange(source + 1) * target / source, np.arange(target)[:, None]
    shared: _Weights = np.minimum(edges[1:], cells + 1) - np.maximum(edges[:-1], cells)
    return shared.clip(min=0)


def _nearest(source: int, target: int) -> _Weights:
    return np.eye(source)[(2 * np.arange(target) + 1) * source // (2 * target)]


def _bilinear(source: int, target: int) -> _Weights:
    return _interpolate(source, target, lambda x: np.maximum(1 - x, 0))


def _bicubic(source: int, target: int) -> _Weights:
    """Keys's kernel with a = -1/2, which overshoots a little beside an edge."""
    return _interpolate(
        source, target, lambda x: np.where(x < 1, (1.5 * x - 2.5) * x**2 + 1, ((2.5 - 0.5 * x) * x - 4) * x + 2)
    )


def _interpolate(source: int, target: int, kernel: Callable[[_Weights], _Weights]) -> _Weights:
    """Samples at the centres of the cells, from the four nearest; the outermost cells repeat beyond the edge."""
    centres = (np.arange(target)[:, None] + 0.5) * source / target - 0.5
    near = np.floor(centres).astype(int) + np.arange(-1, 3)
    weights = np.zeros((target, source))
    np.add.at(weights, (np.arange(target)[:, None], near.clip(0, source - 1)), kernel(np.abs(near - centres)))
    return weights


RESAMPLERS = {"overlap": _overlap, "nearest": _nearest, "bilinear": _bilinear, "bicubic": _bicubic}
