"""Makes the arrays of an updated index from those of the previous one and those of the documents that were read."""

from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from quartum.formats.strings import PackedStrings

Number = TypeVar("Number", bound=np.generic)
Starts = NDArray[np.int64]


class Splice:
    """Runs of items, each from the old or the new. Few documents change at a time, so the runs are few and long."""

    def __init__(self, runs: list[tuple[bool, int, int]]) -> None:
        self._runs = runs

    @classmethod
    def of(cls, is_new: NDArray[np.bool_], places: NDArray[np.int64]) -> "Splice":
        """From each item's side, and its place there."""
        breaks = np.flatnonzero((np.diff(places) != 1) | np.diff(is_new)) + 1
        ends = pairwise([0, *breaks.tolist(), len(places)])
        return cls([(bool(is_new[start]), int(places[start]), int(places[end - 1]) + 1) for start, end in ends])

    def within(self, old: Starts, new: Starts) -> "Splice":
        """The same for the parts of the items, given where each item's parts start."""
        sides = old, new
        return Splice([(side, int(sides[side][start]), int(sides[side][end])) for side, start, end in self._runs])

    def items(self, old: NDArray[Number], new: NDArray[Number]) -> NDArray[Number]:
        return np.concatenate([(new if is_new else old)[start:end] for is_new, start, end in self._runs])

    def starts(self, old: Starts, new: Starts) -> Starts:
        return np.append(0, np.cumsum(self.items(np.diff(old), np.diff(new))))

    def strings(self, old: PackedStrings, new: PackedStrings) -> PackedStrings:
        data = self.within(old.offsets, new.offsets).items(old.data, new.data)
        return PackedStrings(data, self.starts(old.offsets, new.offsets))
