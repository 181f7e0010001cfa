"""Sets of numbers in a few bytes each, so that many pairs of them can be compared at once."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from quartum.base.arrays import numbered
from quartum.base.ranking import Floats

Numbers = NDArray[np.intp]
Bits = NDArray[np.uint64]
"""For each item a set of numbers, modulo 64. That is exact in a small table, and a large one only needs "many"."""

_SKETCH = np.random.default_rng(0).integers(0, 2**63, 16, np.uint64) * np.uint64(2) + np.uint64(1)


def bit(numbers: Numbers) -> Bits:
    return np.uint64(1) << (numbers & 63).astype(np.uint64)


def members(sets: Bits) -> NDArray[np.bool_]:
    return sets[:, None] & bit(np.arange(64)) > 0


def united(owners: Numbers, sets: Bits, count: int) -> Bits:
    unions = np.zeros(count, np.uint64)
    np.bitwise_or.at(unions, owners, sets)
    return unions


def sketches(owners: Numbers, items: Iterable[Hashable], count: int) -> NDArray[np.uint8]:
    """For each owner, the MinHash of its items."""
    mixed = (numbered(items)[0].astype(np.uint64) + np.uint64(1)) * _SKETCH[0]
    least = np.full((count, len(_SKETCH)), 2**64 - 1, np.uint64)
    np.minimum.at(least, owners, (mixed ^ mixed >> np.uint64(29))[:, None] * _SKETCH)
    return (least >> np.uint64(24)).astype(np.uint8)


def overlap(of_owners: NDArray[np.uint8], one: Numbers, other: Numbers) -> Floats:
    """About the share of two owners' items that both have."""
    equal = np.bitwise_count((of_owners.take(one, 0) == of_owners.take(other, 0)).view(np.uint64))
    overlap: Floats = (equal[:, 0] + equal[:, 1]) / np.float32(len(_SKETCH))
    return overlap
