"""Arrays of numbers from Python's own values."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item", bound=Hashable)
Number = TypeVar("Number", bound=np.generic)


def numbered(items: Iterable[Item]) -> tuple[NDArray[np.int64], list[Item]]:
    """A number for each item, the same for equal ones, and the item of each number."""
    numbers: dict[Item, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64), list(numbers)


def text_lengths(texts: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def emptied(
    items: NDArray[Number], starts: NDArray[np.int64], chosen: NDArray[np.bool_]
) -> tuple[NDArray[Number], NDArray[np.int64]]:
    """The items and the starts of rows that lie end to end, once the chosen rows are empty."""
    sizes = np.diff(starts)
    return items[np.repeat(~chosen, sizes)], np.append(0, np.cumsum(sizes * ~chosen))
