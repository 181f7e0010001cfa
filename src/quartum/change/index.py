"""The index of the changes that recur in a word list."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.arrays import emptied
from quartum.base.errors import QuartumError
from quartum.change import _native
from quartum.change.change import Change, checked_symbols
from quartum.change.sorted_words import PAIR, Numbers, Packed, Pairs, SortedWords, pack
from quartum.text.symbols import from_symbols

Arrays = Mapping[str, NDArray[Any]]
_BLOCK = 4096
_WORDS_RECOUNTED = 200_000


class Likeness(NamedTuple):
    """When two words are spelled alike, in symbols.

    One has the other at an edge; or they share a stem that is long, or all of one, or half of both; or they differ
    only by a short infix.
    """

    shortest_word: int = 2
    shortest_stem: int = 3
    long_stem: int = 5
    longest_infix: int = 2
    reach: int = 32
    """How far to look each way in a sorted order. It bounds the work for a word, however long the list."""


LIKENESS = Likeness()


class ChangeIndex:
    """The changes that lead from words of a list to others in it. Letter case counts, and repeats do not.

    It holds only the words. A question is answered by binary search in a sorted order, which is built on first need.
    `pairs`, `changes` and `commonest` take and give text; the rest serves bulk work, in symbols and words' numbers.
    """

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, str) or not isinstance(words, Iterable):
            raise QuartumError(f"give a list of words, not {words!r:.40}.")
        self._packed: Packed = pack(filter(None, dict.fromkeys(map(checked_symbols, words))))

    def __len__(self) -> int:
        return len(self._packed[1]) - 1

    def __repr__(self) -> str:
        return f"<ChangeIndex: {len(self):,} words>"

    def __getstate__(self) -> dict[str, object]:
        return {name: part for name, part in vars(self).items() if not isinstance(part, SortedWords)}

    def pairs(self, change: Change) -> list[tuple[str, str]]:
        """Each word that the change turns into a word of the list, with that word, in the list's order."""
        if not isinstance(change, Change):
            raise QuartumError(f"{change!r:.40} is not a change. Make one with Change.between.")
        if not change.inner and not (change.start and change.end):
            edge = self.edge_of(change)
            numbers = edge.numbers[edge.pairs(change.affix, 0)]
            return list(zip(*map(self._texts, numbers[:, np.argsort(numbers[0])]), strict=True))
        # Only a word whose symbols, less those removed and with those added, are those of another word can fit.
        sides = ("".join(edit.removed for edit in change.edits), "".join(edit.added for edit in change.edits))
        removed, added = _bags(_native.WordList(*pack(sides), False))
        bags = _bags(self.starts.kernel)
        sources = self._texts(np.flatnonzero(np.isin(bags - removed + added, bags)))
        targets = set(self._texts(np.flatnonzero(np.isin(bags + removed - added, bags))))
        return [(word, other) for word in sources if (other := change.apply(word)) is not None and other in targets]

    def changes(self, word: str) -> dict[str, Change]:
        """The words of the list that are spelled like this one, longest stem first, and the change to each."""
        pairs = self.relatives([checked_symbols(word)])
        pairs = pairs[pairs["key"] != 0]
        others = self._texts(pairs["target"][np.argsort(-pairs["stem"], kind="stable")])
        return {other: Change.between(word, other) for other in others}

    def commonest(self, top: int = 20) -> list[tuple[Change, int]]:
        """The changes that recur most between words spelled alike, each with how many `pairs` it has.

        A change and its inverse are listed once, in the direction that does not shorten.
        """
        if not isinstance(top, Integral) or top < 1:
            raise QuartumError(f"top must be a whole number of at least 1, not {top!r}.")
        # Relatives miss short stems, so more changes than are wanted get an exact count: in a short list, all.
        examples, _ = _commonest(self._pairs_of_relatives(), 2 * top + _WORDS_RECOUNTED // max(len(self), 1))
        counts: Counter[Change] = Counter()
        for change in map(Change.between, self._texts(examples["target"]), self._texts(examples["source"])):
            if change not in counts and change.inverse() not in counts:
                counts[change] = len(self.pairs(change))
        return [(change, count) for change, count in counts.most_common(top) if count > 1]

    @classmethod
    def numbered(cls, words: Iterable[str]) -> Self:
        """An index of strings of symbols, each numbered by its place. An empty one only holds a place."""
        return cls.from_packed(pack(words))

    @classmethod
    def from_packed(cls, packed: Packed) -> Self:
        index = cls(())
        index._packed = packed
        return index

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        index = cls(())
        index._packed = arrays["symbols"], arrays["offsets"]
        index.starts.order, index._tails, index._shapes = arrays["starts"], arrays["tails"], arrays["shapes"]
        return index

    def to_arrays(self) -> Arrays:
        """For a store: the words, and the orders that `relatives` needs."""
        symbols, offsets = self._packed
        orders = {"starts": self.starts.order, "tails": self._tails, "shapes": self._shapes}
        return {"symbols": symbols, "offsets": offsets, **orders}

    def extended(self, words: Iterable[str]) -> Self:
        """With more strings of symbols, numbered after these. Only the new ones are sorted."""
        (symbols, offsets), (more, later) = self._packed, pack(words)
        index = self.from_packed((np.append(symbols, more), np.append(offsets, later[1:] + offsets[-1])))
        orders = index.starts.kernel.extend_orders(
            self.starts.order, self._tails, self._shapes, len(self), LIKENESS.shortest_stem
        )
        index.starts.order, index._tails, index._shapes = (np.frombuffer(order, np.uint32) for order in orders)
        return index

    def without(self, gone: NDArray[np.bool_]) -> Self:
        """With some words made empty, so that they only hold their places."""
        index = self.from_packed(emptied(*self._packed, gone))
        orders = self.starts.order, self._tails, self._shapes
        index.starts.order, index._tails, index._shapes = (each[~gone[each >> _native.OFFSET_BITS]] for each in orders)
        return index

    def word(self, number: int) -> str:
        offsets = self._packed[1].data
        return self._text[offsets[number] : offsets[number + 1]]

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self._packed[1])

    @cached_property
    def starts(self) -> SortedWords:
        return SortedWords(self._packed, backwards=False)

    @cached_property
    def ends(self) -> SortedWords:
        return SortedWords(self._packed, backwards=True)

    def edge_of(self, change: Change) -> SortedWords:
        """The order that serves a change of one affix."""
        return self.starts if change.start else self.ends

    def relatives(self, words: Iterable[str]) -> Pairs:
        """Each given word with every word that is spelled like it, itself too. `source` is its place in `words`."""
        orders, queries = (self.starts.order, self._tails, self._shapes), _native.WordList(*pack(words), False)
        return np.frombuffer(self.starts.kernel.relatives(*orders, queries, LIKENESS), PAIR)

    def affix_changes(
        self,
        stems: Sequence[tuple[int, int]],
        *,
        at_start: bool,
        longest_affix: int,
        most_words: int,
        top: int,
        keep: Callable[[Pairs], NDArray[np.bool_]] | None = None,
    ) -> list[tuple[Change, int]]:
        """The commonest recurring changes of one affix that lead from some words to others, with their counts.

        `stems` has each word's number, and how much of it must be kept. A stem that over `most_words` have is no
        stem, and is lengthened. `keep` may say which pairs of words count.
        """
        edge = self.ends if at_start else self.starts
        pairs = np.frombuffer(edge.kernel.sharing_prefix(edge.order, stems, most_words), PAIR)
        pairs = pairs.compress(pairs["added"] <= longest_affix)
        examples, counts = _commonest(pairs.compress(keep(pairs)) if keep else pairs, top)
        return [
            (Change.of_affix(self.word(source), self.word(target), at_start=at_start), count)
            for (source, target), count in zip(examples[["source", "target"]].tolist(), counts.tolist(), strict=True)
            if count > 1
        ]

    @cached_property
    def _text(self) -> str:
        return self._packed[0].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")

    @cached_property
    def _tails(self) -> NDArray[np.uint32]:
        """A suffix array, which finds a stem wherever in a word it starts."""
        return np.frombuffer(self.starts.kernel.sort_tails(LIKENESS.shortest_stem), np.uint32)

    @cached_property
    def _shapes(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.starts.kernel.sort_shapes(), np.uint32)

    def _pairs_of_relatives(self) -> Pairs:
        """Each once, from the longer or else the later word, and longest stem first. Inverses have one key."""
        blocks = [np.zeros(0, PAIR)]
        for start in range(0, len(self), _BLOCK):
            pairs = self.relatives(map(self.word, range(start, min(start + _BLOCK, len(self))))).copy()
            pairs["source"] += start
            pairs["key"] = np.abs(pairs["key"])
            shortens, keeps_length = pairs["removed"] > pairs["added"], pairs["removed"] == pairs["added"]
            blocks.append(pairs.compress(shortens | (keeps_length & (pairs["source"] > pairs["target"]))))
        pairs = np.concatenate(blocks)
        return pairs.take(np.argsort(-pairs["stem"], kind="stable"))

    def _texts(self, numbers: NDArray[np.integer]) -> list[str]:
        return [from_symbols(self.word(number)) for number in numbers.tolist()]


def _bags(words: _native.WordList) -> NDArray[np.uint64]:
    """For each word, the sum of its symbols' hashes."""
    return np.frombuffer(words.bags(), np.uint64)


def _commonest(pairs: Pairs, top: int) -> tuple[Pairs, Numbers]:
    """The first pair and the count of each of the commonest changes."""
    _, firsts, counts = np.unique(pairs["key"], return_index=True, return_counts=True)
    best = np.lexsort((firsts, -counts))[:top]
    return pairs[firsts[best]], counts[best]
