"""The maximal sets of word pairs in which any two pairs make a verified analogy.

1. The pairs are grouped by the difference of their symbol counts, a hash of 128 bits, and then by their distance.
2. A group whose pairs share one change of suffix, or of prefix, is one cluster. In any other, two pairs are joined if
   d(A, C) = d(B, D), and the clusters are the maximal cliques of that graph.
3. Where the cliques are too many, or take too long to list, some are grown that cover the group. Each takes first the
   pairs with the commonest change of suffix or prefix, so that a plain affix stays whole.
4. Where only the largest are wanted, a group is passed over if a colouring of its graph shows that it has none.
"""

import operator
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress, silent
from quartum.lexicon.packed import Packed
from quartum.lexicon.partitions import Search, default_overlap
from quartum.lexicon.vocabulary import Vocabulary

UNPACKED_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Cluster:
    """Ratios of which any two make an analogy, and to which the list has none to add."""

    ratios: tuple[tuple[str, str], ...]
    exhaustive: bool = True
    """False where too many clusters overlap this one for all to be listed."""

    def __len__(self) -> int:
        return len(self.ratios)

    def __str__(self) -> str:
        return " :: ".join(f"{left} : {right}" for left, right in self.ratios)


def find_clusters(
    words: Iterable[str],
    *,
    min_size: int = 2,
    focus: str | None = None,
    top: int | None = None,
    max_overlap: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Sequence[Cluster]:
    """The clusters of at least `min_size` ratios, largest first: all, the `top` ones, or those that hold `focus`.

    Ratios with one count difference and one distance give all their clusters if those are at most `max_overlap`, and
    otherwise up to that many which cover them; by default 100 to 10,000, the more the shorter the list. A focus word
    that the list lacks is added to it.
    """
    vocabulary = Vocabulary(words, also=focus)
    place = None if focus is None else vocabulary.place_of(focus)
    max_overlap = default_overlap(len(vocabulary)) if max_overlap is None else max_overlap
    packed = Search(vocabulary, min_size, max_overlap, place).run(top, executor, progress)
    return _Clusters(np.array(vocabulary.words, object), packed, packed.ranking()[:top])


class _Clusters(Sequence[Cluster]):
    """Makes each cluster when it is asked for, since there can be millions."""

    def __init__(self, words: NDArray[np.object_], packed: Packed, places: NDArray[np.intp]) -> None:
        self._words, self._packed, self._places = words, packed, places

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Cluster: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Cluster]: ...
    def __getitem__(self, index: int | slice) -> Cluster | Sequence[Cluster]:
        if isinstance(index, slice):
            return _Clusters(self._words, self._packed, self._places[index])
        return next(self._unpack(self._places[[index]]))

    def __iter__(self) -> Iterator[Cluster]:
        for start in range(0, len(self), UNPACKED_AT_ONCE):
            yield from self._unpack(self._places[start : start + UNPACKED_AT_ONCE])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} clusters>"

    def _unpack(self, places: NDArray[np.intp]) -> Iterator[Cluster]:
        part = self._packed.take(places)
        ratios = tuple(zip(*self._words[part.ratios.T].tolist(), strict=True))
        spans = map(slice, part.starts.tolist(), (part.starts + part.sizes).tolist())
        return map(Cluster, map(ratios.__getitem__, spans), part.exhaustive.tolist())
