"""Work on runs: arrays whose rows belong to one word after another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

NONE = -1
_LEAST_SHARE = 1e-6


def spans(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """For ranges laid end to end, which range each place is of, and the place."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, (starts - np.cumsum(sizes) + sizes)[owners] + np.arange(len(owners))


def best_of_each(owners: Ints, scores: NDArray[Any], top: int) -> Ints:
    """The places of each owner's `top` highest scores, owner by owner and highest first."""
    order = np.argsort(owners * 4096.0 - np.clip(scores, -2000, 2000), kind="stable")
    sizes = np.bincount(owners)
    ranks = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[owners[order]]
    return order[ranks < top]


def log_share(shares: NDArray[Any] | float) -> Floats:
    return np.asarray(np.log(shares + _LEAST_SHARE), np.float32)
