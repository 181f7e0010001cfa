"""Arrays of numbers from Python's own values."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item", bound=Hashable)


def numbered(items: Iterable[Item]) -> tuple[NDArray[np.int64], list[Item]]:
    """A number for each item, the same for equal ones, and the item of each number."""
    numbers: dict[Item, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64), list(numbers)


def text_lengths(texts: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))
