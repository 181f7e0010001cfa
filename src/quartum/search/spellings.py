"""Finds the terms of a vocabulary that are spelled like a given one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.search import _native
from quartum.search.terms import skeleton

MOST_WORDS = 1_000_000
"""Only so many of the commonest terms can be found as another word's form."""

BEFORE, WITHIN, AFTER = 1, 2, 4
PAIR = np.dtype(
    [(name, np.int32) for name in ("query", "word", "stem", "sharers", "sides", "removed", "added")]
    + [("alternation", np.int64)],
    align=True,
)
"""The layout of `Relative` in native/search/relatives.hpp, which says what each field means."""

Pairs = NDArray[np.void]


@dataclass(frozen=True)
class Spellings:
    symbols: NDArray[np.uint32]
    offsets: NDArray[np.int64]
    starts: NDArray[np.int32]
    insides: NDArray[np.int32]
    frames: NDArray[np.int32]

    @classmethod
    def build(cls, vocabulary: Iterable[str]) -> Self:
        packed = _pack(islice(vocabulary, MOST_WORDS))
        return cls(*packed, *(np.frombuffer(order, np.int32) for order in _native.sort_spellings(*packed)))

    def pairs(self, terms: Iterable[str], numbers: NDArray[np.integer]) -> Pairs:
        """Each term's relatives, term by term. `numbers` are the terms' own, or -1 for those of no document."""
        pairs = np.frombuffer(self._finder.find(*_pack(terms)), PAIR)
        others: Pairs = pairs[pairs["word"] != numbers[pairs["query"]]]
        return others

    def __getstate__(self) -> dict[str, object]:
        return {name: array for name, array in vars(self).items() if name != "_finder"}

    @cached_property
    def _finder(self) -> _native.Relatives:
        return _native.Relatives(self.symbols, self.offsets, self.starts, self.insides, self.frames)


def _pack(terms: Iterable[str]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    skeletons = list(map(skeleton, terms))
    symbols = np.frombuffer("".join(skeletons).encode("utf-32-le"), "<u4").astype(np.uint32)
    return symbols, np.cumsum([0, *map(len, skeletons)], dtype=np.int64)
