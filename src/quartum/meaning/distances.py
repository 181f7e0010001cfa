"""How far apart two vectors are."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.base.errors import QuartumError

Metric = Literal["cosine", "squared", "l1"]

_COMMONEST = 30_000  # The commonest words come first, and have the soundest vectors.


def distance(left: ArrayLike, right: ArrayLike, *, metric: Metric = "cosine") -> float:
    """Cosine (one less the cosine of the angle), squared Euclidean or L1. A vector of zeros has a cosine of 0."""
    a, b = np.asarray(left, np.float64), np.asarray(right, np.float64)
    if a.ndim != 1 or a.shape != b.shape:
        raise QuartumError(f"a distance needs two vectors of one length, not shapes {a.shape} and {b.shape}.")
    if metric == "squared":
        return float(np.square(a - b).sum())
    if metric == "l1":
        return float(np.abs(a - b).sum())
    if metric == "cosine":
        lengths = np.linalg.norm(a) * np.linalg.norm(b)
        return float(np.clip(1 - a @ b / lengths, 0, 2)) if lengths else 1.0
    raise QuartumError(f"unknown metric {metric!r}. Choose from {', '.join(get_args(Metric))}.")


def inverse_lengths(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """What scales each row to length 1; 0 for a row of zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))
    return np.asarray((lengths > 0) / np.maximum(lengths, np.float32(1e-30)))


def unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """The rows at length 1. Rows of zeros stay so."""
    return rows * inverse_lengths(rows)[..., None]


def centred(rows: NDArray[np.float32], out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
    """Unit rows without the direction that words have in common."""
    directions: NDArray[np.float32] = np.multiply(rows, inverse_lengths(rows)[:, None], out=out)
    directions -= directions[:_COMMONEST].sum(axis=0) / (min(len(rows), _COMMONEST) + 1)
    directions *= inverse_lengths(directions)[:, None]
    return directions


def partly_whitened(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Unit rows, whitened a fifth of the way, so that a few strong directions do not drown the others."""
    variances, axes = np.linalg.eigh(rows[:_COMMONEST].T @ rows[:_COMMONEST])
    whitened: NDArray[np.float32] = rows @ (axes * np.maximum(variances, 1e-3) ** -0.1 @ axes.T)
    whitened *= inverse_lengths(whitened)[:, None]
    return whitened
