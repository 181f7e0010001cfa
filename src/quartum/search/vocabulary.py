"""The terms of an index, and their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.arrays import emptied
from quartum.formats.strings import PackedStrings
from quartum.search import _native

_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Vocabulary:
    terms: PackedStrings
    """A term's number is its place here: commonest first as of the last learning, and then those that came since.

    A term that no document has any more is empty.
    """
    order: NDArray[np.int32]
    """The numbers, in the order of their terms' code points."""

    @classmethod
    def of(cls, terms: Sequence[str]) -> Self:
        return cls(PackedStrings.pack(terms), np.array(sorted(range(len(terms)), key=terms.__getitem__), np.int32))

    def __len__(self) -> int:
        return len(self.order)

    def numbers(self, terms: Sequence[str]) -> NDArray[np.int32]:
        """Each term's number, or -1 if it has none."""
        places = self._places(terms)
        places[places >= 0] = self.order[places[places >= 0]]
        return np.maximum(places, -1)

    def completions(self, prefix: str) -> NDArray[np.int32]:
        """The numbers of the terms that start with a prefix."""
        start, end = (max(place, ~place) for place in self._places([prefix, prefix + _LAST_CHARACTER]).tolist())
        return self.order[start:end]

    def extended(self, terms: Sequence[str]) -> "Vocabulary":
        """With those of some distinct terms that it lacks. The numbers that it has stay."""
        new = sorted(term for term, place in zip(terms, self._places(terms).tolist(), strict=True) if place < 0)
        added = PackedStrings.pack(new)
        offsets = np.append(self.terms.offsets, self.terms.offsets[-1] + added.offsets[1:])
        order = np.insert(self.order, ~self._places(new), np.arange(len(self), len(self) + len(new)))
        return Vocabulary(PackedStrings(np.append(self.terms.data, added.data), offsets), order)

    def without(self, gone: NDArray[np.bool_]) -> "Vocabulary":
        """With some terms erased. Each leaves an empty string, so that the numbers stay."""
        order = np.append(np.flatnonzero(gone).astype(np.int32), self.order[~gone[self.order]])
        return Vocabulary(PackedStrings(*emptied(self.terms.data, self.terms.offsets, gone)), order)

    def by_frequency(self, occurrences: NDArray[np.int64]) -> tuple["Vocabulary", NDArray[np.int32]]:
        """The terms that occur, commonest first, and the new number of each old one."""
        occurring = self.order[occurrences[self.order] > 0]
        ranked = occurring[np.argsort(-occurrences[occurring], kind="stable")]
        numbers, terms = np.zeros(len(self), np.int32), list(self.terms)
        numbers[ranked] = np.arange(len(ranked))
        return Vocabulary(PackedStrings.pack(map(terms.__getitem__, ranked.tolist())), numbers[occurring]), numbers

    def _places(self, terms: Sequence[str]) -> NDArray[np.int32]:
        return _native.find_terms(self.terms.data, self.terms.offsets, self.order, terms)
