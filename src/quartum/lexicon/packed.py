"""Clusters as arrays of word numbers: eight bytes a ratio, where Python objects would take ten times that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Packed:
    sizes: NDArray[np.uint32]
    exhaustive: NDArray[np.bool_]
    """For each cluster, whether no bound left out one that overlaps it."""
    ratios: NDArray[np.uint32]
    """A row for each ratio, cluster after cluster: its left and its right word."""

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.uint32), np.zeros(0, np.bool_), np.zeros((0, 2), np.uint32))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(
            np.concatenate([part.sizes for part in parts]),
            np.concatenate([part.exhaustive for part in parts]),
            np.concatenate([part.ratios for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        return np.cumsum(self.sizes, dtype=np.int64) - self.sizes

    def ranking(self) -> NDArray[np.intp]:
        """Largest first, then by the first ratio. Ties come from one group, so partitions cannot change the order."""
        first = self.ratios[self.starts]
        return np.lexsort((first.max(axis=1), first.min(axis=1), ~self.sizes))

    def take(self, places: NDArray[np.intp]) -> Self:
        sizes = self.sizes[places]
        shifts = self.starts[places] - (np.cumsum(sizes, dtype=np.int64) - sizes)
        rows = np.repeat(shifts, sizes) + np.arange(sizes.sum(dtype=np.int64))
        return type(self)(sizes, self.exhaustive[places], self.ratios[rows])
