"""Finding strings in a stored list, with nothing to decode or build first."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Lookup:
    """A list of strings, with repeats, by their fingerprints."""

    keys: NDArray[np.uint64]
    """In the list's order."""
    order: NDArray[np.int64]
    """The places that sort them."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        keys = fingerprints(strings)
        return cls(keys, np.argsort(keys, kind="stable"))

    def __len__(self) -> int:
        return len(self.keys)

    def extended(self, strings: Iterable[str]) -> Self:
        more = self.of(strings)
        places = self.keys.searchsorted(more.keys[more.order], "right", self.order)
        return type(self)(np.append(self.keys, more.keys), np.insert(self.order, places, more.order + len(self)))

    def without(self, gone: NDArray[np.bool_]) -> Self:
        """With the fingerprints of some strings erased."""
        return type(self)(self.keys * ~gone, np.append(np.flatnonzero(gone), self.order[~gone[self.order]]))

    def find(self, keys: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """Each match, as a place in `keys` and a place in the list. Both ascend."""
        firsts, ends = (self.keys.searchsorted(keys, side, self.order) for side in ("left", "right"))
        asked, places = spread(firsts, ends)
        return asked, self.order[places]


def fingerprints(strings: Iterable[str]) -> NDArray[np.uint64]:
    """Hashes of 64 bits, so that a million strings differ in them but for one chance in thirty million."""
    return np.frombuffer(b"".join([blake2b(string.encode(), digest_size=8).digest() for string in strings]), "<u8")


def spread(firsts: NDArray[np.integer], ends: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every number in some ranges, after the place of its range."""
    sizes = ends - firsts
    ranges = np.repeat(np.arange(len(sizes)), sizes)
    return ranges, np.arange(len(ranges)) + (ends - np.cumsum(sizes))[ranges]
