"""A word list sorted from one edge, so that the words with one affix stand together."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from quartum.change import _native
from quartum.change.change import Edit

Numbers = NDArray[np.intp]
Packed = tuple[NDArray[np.uint32], NDArray[np.int64]]
"""The symbols of all words end to end, and where each word starts."""

PAIR = np.dtype(
    [
        ("key", np.int64),  # Of the change: equal for equal changes, negated for the inverse, and 0 for none.
        ("source", np.int32),
        ("target", np.int32),
        ("stem", np.int32),  # How many symbols the two words share.
        ("words_with_stem", np.int32),  # How many were seen. Where very many have it, it is an affix.
        ("removed", np.int32),  # How many symbols the source has beyond the stem.
        ("added", np.int32),
        ("at_start", np.bool_),
        ("inside", np.bool_),
        ("at_end", np.bool_),
    ],
    align=True,
)
Pairs = NDArray[np.void]
"""Pairs of words by their numbers, each with the change between them in packed form. The fields are `PAIR`'s."""


def pack(words: Iterable[str]) -> Packed:
    listed = list(words)
    symbols = np.frombuffer("".join(listed).encode("utf-32-le", "surrogatepass"), "<u4").astype(np.uint32)
    return symbols, np.cumsum([0, *map(len, listed)], dtype=np.int64)


class SortedWords:
    """By their starts, or with `backwards` by their ends. Affixes are given as written. Empty words are left out."""

    def __init__(self, packed: Packed, *, backwards: bool) -> None:
        self._packed = packed
        self._step = -1 if backwards else 1
        self.pairs = lru_cache(50_000)(self._pairs)

    @cached_property
    def kernel(self) -> _native.WordList:
        return _native.WordList(*self._packed, self._step < 0)

    @cached_property
    def order(self) -> NDArray[np.uint32]:
        """As the kernel takes it."""
        return np.frombuffer(self.kernel.sort_words(), np.uint32)

    @cached_property
    def numbers(self) -> Numbers:
        """Of the word at each position."""
        return self.order.astype(np.intp) >> _native.OFFSET_BITS

    def span(self, affix: str) -> range:
        """The positions of the words that have an affix."""
        return range(*self.kernel.with_prefix(self.order, affix[:: self._step]))

    def having(self, affix: str) -> Numbers:
        span = self.span(affix)
        return self.numbers[span.start : span.stop]

    def support(self, edit: Edit, shortest_stem: int, affixes: Iterable[str]) -> list[tuple[int, int]]:
        """For each affix, how many of its words an edit at this edge turns into others, and how many it has."""
        sources, spans = self.pairs(edit, shortest_stem)[0].data, map(self.span, affixes)
        return [(bisect_left(sources, span.stop) - bisect_left(sources, span.start), len(span)) for span in spans]

    def _pairs(self, edit: Edit, shortest_stem: int) -> NDArray[np.int32]:
        """Two rows: the ascending positions of the words that an edit at this edge turns into others, and theirs."""
        removed, added = edit.removed[:: self._step], edit.added[:: self._step]
        found = self.kernel.replace_prefix(self.order, removed, added, shortest_stem)
        return np.frombuffer(found, np.int32).reshape(-1, 2).T
