"""The text of all sections as numbers. Postings are made from these, and phrases are found in them.

A token is eight times a term's number, plus its `Role` and perhaps `EXTRA`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.search import _native
from quartum.search.rows import Rows
from quartum.search.splicing import Splice


class Role(IntEnum):
    PART = 0
    """Only a part of a name, as `size` is of `max_size`, `java` of `JavaScript` and `c` of `C++`."""
    WORD = 1
    HEADING = 2
    TITLE = 3
    """Or a file's name."""


EXTRA = 4
"""The term takes no position of its own, so a phrase passes over it."""
FLAG_BITS = 3
BREAK = -1
"""Stands where no phrase can continue."""

_BLOCK = 1 << 20


@dataclass(frozen=True)
class Tokens:
    items: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Of each section, and then the end of the last."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def terms_of(self, section: int) -> set[int]:
        items = self.items[self.starts[section] : self.starts[section + 1]]
        return set((items[items != BREAK] >> FLAG_BITS).tolist())

    def occurrences(self, terms: int) -> NDArray[np.int64]:
        """How often each term occurs."""
        counts = np.zeros(terms + 1, np.int64)
        for start in range(0, len(self.items), _BLOCK):
            counts += np.bincount((self.items[start : start + _BLOCK] >> FLAG_BITS) + 1, minlength=terms + 1)
        return counts[1:]

    def counts(self, terms: int) -> Rows:
        """How often each section has each of the first so many terms."""
        return Rows(*_native.count_terms(self.items, self.starts, terms))

    def with_phrase(self, phrase: Sequence[Sequence[int]], among: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The sections in which a phrase starts, or their places `among` some. It lists the terms for each word."""
        sections = np.arange(len(self), dtype=np.int32) if among is None else among
        return _native.find_phrase(self.items, self.starts, sections, phrase)

    def between(self, first: int, end: int) -> "Tokens":
        return Tokens(self.items, self.starts[first : end + 1])

    def passages(self, longest: int) -> "Tokens":
        """The same tokens with each section cut into equal parts of at most `longest`. Empty ones are dropped."""
        lengths = np.diff(self.starts)
        parts = -(-lengths // longest)
        owners = np.repeat(np.arange(len(self)), parts)
        ordinals = np.arange(len(owners)) - (np.cumsum(parts) - parts)[owners]
        starts = self.starts[owners] + lengths[owners] * ordinals // parts[owners]
        return Tokens(self.items, np.append(starts, len(self.items)))

    def renumber(self, numbers: NDArray[np.int32]) -> None:
        """Gives each term a new number, in place."""
        table = np.append(numbers[:, None] << FLAG_BITS | np.arange(1 << FLAG_BITS), BREAK).astype(np.int32)
        for start in range(0, len(self.items), _BLOCK):
            self.items[start : start + _BLOCK] = table[self.items[start : start + _BLOCK]]

    def spliced(self, new: Self, sections: Splice) -> "Tokens":
        items = sections.within(self.starts, new.starts).items(self.items, new.items)
        return Tokens(items, sections.starts(self.starts, new.starts))
