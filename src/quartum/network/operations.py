"""The few array operations that the networks are written in, so that NumPy and PyTorch run the same code."""

from collections.abc import Mapping
from typing import Any

import numpy as np

Array = Any
"""A NumPy array, or a tensor while training."""

EPSILON = 1e-5


class Operations:
    """In NumPy. Training overrides each one with PyTorch's."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def linear(self, name: str, rows: Array) -> Array:
        result = rows @ self.weights[f"{name}.weight"]
        result += self.weights[f"{name}.bias"]
        return result

    def relu(self, rows: Array) -> Array:
        """It may overwrite its argument."""
        return np.maximum(rows, 0, out=rows)

    def normalise(self, rows: Array) -> Array:
        """Each row with a mean of 0 and a variance of 1."""
        width = rows.shape[1]
        centred = rows - rows @ np.full((width, 1), 1 / width, np.float32)
        centred *= (np.einsum("ij,ij->i", centred, centred)[:, None] / width + EPSILON) ** -0.5
        return centred

    def window(self, rows: Array, groups: Array, step: int) -> Array:
        """Each row between those `step` before and after it, or zeros where they belong to another group."""
        apart = np.flatnonzero(groups[step:] != groups[:-step])
        result = np.empty((len(rows), 3, rows.shape[1]), np.float32)
        result[step:, 0], result[:, 1], result[:-step, 2] = rows[:-step], rows, rows[step:]
        result[:step, 0] = result[-step:, 2] = result[apart + step, 0] = result[apart, 2] = 0
        return result.reshape(len(rows), 3 * rows.shape[1])

    def gather(self, rows: Array, pairs: Array) -> Array:
        """For each pair of indices, the sum of those two rows."""
        result = rows.take(pairs[:, 0], axis=0)
        result += rows.take(pairs[:, 1], axis=0)
        return result

    def scatter(self, rows: Array, pairs: Array, count: int) -> Array:
        """The transpose of `gather`: `count` rows, each the sum of the rows whose pair names it."""
        from scipy.sparse import csc_array

        starts = np.arange(0, pairs.size + 1, 2)
        return csc_array((np.ones(pairs.size, np.float32), pairs.ravel(), starts), shape=(count, len(rows))) @ rows
