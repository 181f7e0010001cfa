"""The two filters that bring out the diagonal runs of a matrix. Each also takes a stack of matrices."""

import numpy as np
from numpy.typing import ArrayLike

from quartum.network.matrices import Floats


def morphology_filter(matrix: ArrayLike) -> Floats:
    """Remove matches that are not part of a diagonal run.

    It is the larger of two erosions: of each cell with its upper left neighbour, and with its lower right one.
    Beyond the edge there is no match.
    """
    cells = np.asarray(matrix, np.float32)
    with_upper_left, with_lower_right = np.zeros((2, *cells.shape), np.float32)
    neighbours = np.minimum(cells[..., 1:, 1:], cells[..., :-1, :-1])
    with_upper_left[..., 1:, 1:] = with_lower_right[..., :-1, :-1] = neighbours
    filtered: Floats = np.maximum(with_upper_left, with_lower_right)
    return filtered


def diagonal_filter(matrix: ArrayLike) -> Floats:
    """Multiply cell (x, y) of a z by z matrix by 1 - |x - y| / z."""
    cells = np.asarray(matrix, np.float32)
    x, y = (np.arange(size, dtype=np.float32) / max(size, 1) for size in cells.shape[-2:])
    filtered: Floats = cells * (1 - np.abs(x[:, None] - y))
    return filtered


FILTERS = {
    "both": (morphology_filter, diagonal_filter),
    "morphology": (morphology_filter,),
    "diagonal": (diagonal_filter,),
    "none": (),
}
