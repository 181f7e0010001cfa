"""What a vocabulary shows of how words change at one edge: which changes recur, after what, and what they mean."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix

from quartum.meaning.space import Space

Change = tuple[str, str]
"""The ending that is taken off a word, and the one that is put on."""

SHORTEST_STEM = 2
LONGEST_AFFIX = 6
CONTEXT = 3
"""How many of a stem's last letters may bear on the change that it takes."""
_MODELS = 24
_MOST_SCANNED = 800
_SUREST = 32


class Rule(NamedTuple):
    """The pairs of known words that show a change."""

    direction: NDArray[np.float32]
    """Their mean step in meaning, at length 1."""
    coherence: float
    """The length that it had: near 0 where the pairs have nothing but spelling in common."""
    places: list[int]
    """Where their first words stand in the order by endings, ascending."""
    example: tuple[int, int]
    """The rows of one pair."""


class Alphabetical:
    """Words in sorted order, so that those with one start are a range."""

    def __init__(self, rows: dict[str, int]) -> None:
        self.rows = rows
        self.words = sorted(rows)
        self.order = np.fromiter(map(rows.__getitem__, self.words), np.intp, len(rows))
        self.span = lru_cache(50_000)(self._span)
        self.rests = lru_cache(5000)(self._rests)

    def _span(self, start: str) -> range:
        return range(bisect_left(self.words, start), bisect_left(self.words, start + "\U0010ffff"))

    def _rests(self, start: str) -> dict[str, int]:
        """What follows `start` in each word that has it and a stem more, with that word's place."""
        span, cut = self.span(start), len(start)
        words = self.words[span.start : span.stop]
        return {word[cut:]: at for at, word in enumerate(words, span.start) if len(word) >= cut + SHORTEST_STEM}

    def rows_in(self, span: range) -> NDArray[np.intp]:
        return self.order[span.start : span.stop]


class Affixes:
    """Changes at the ends of words. Given words backwards, with the two orders exchanged, it serves their starts."""

    def __init__(self, space: Space, forwards: Alphabetical, backwards: Alphabetical, step: int) -> None:
        self._space, self._forwards, self._backwards = space, forwards, backwards
        self._step = step
        self.no_rule = Rule(space.matrix[-1], 0.0, [], (-1, -1))
        self.rule = lru_cache(50_000)(self._rule)
        self.usual_changes = lru_cache(5000)(self._usual_changes)
        self._changes_of = lru_cache(20_000)(self._find_changes_of)
        self._commonest_ending_in = lru_cache(5000)(self._find_commonest_ending_in)
        self.reliability = lru_cache(100_000)(self._reliability)

    def turn(self, word: str) -> str:
        """From a word as written to a word as this edge reads it, or back."""
        return word[:: self._step]

    def relatives(self, word: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The rows of the words that start as this one does, and the share of it that each has."""
        sizes = range(min(SHORTEST_STEM, len(word)), min(len(word), 12) + 1)
        spans = [self._forwards.span(word[:size]) for size in sizes]
        shares = np.zeros(len(spans[0]), np.float32)
        for size, span in zip(sizes, spans, strict=True):
            shares[span.start - spans[0].start : span.stop - spans[0].start] = size / sizes[-1]
        return self._forwards.rows_in(spans[0]), shares

    def _reliability(self, tail: str, change: Change) -> tuple[float, ...]:
        """For each length of context at the end of a stem: how many such words take the change, and what share."""
        if not (places := self.rule(change).places):
            return (0.0,) * 2 * CONTEXT
        figures: list[float] = []
        for size in range(1, CONTEXT + 1):
            span = self._backwards.span((tail[-size:] + change[0])[::-1])
            taking = bisect_left(places, span.stop) - bisect_left(places, span.start)
            figures += [taking, taking / (len(span) + 2)]
        return tuple(figures)

    def _rule(self, change: Change) -> Rule:
        if max(map(len, change)) > LONGEST_AFFIX:
            return self.no_rule
        old, new = (self._backwards.rests(ending[::-1]) for ending in change)
        if change[0] == change[1] or not (stems := sorted(old.keys() & new.keys())):
            return self.no_rule
        places = list(map(old.__getitem__, stems))
        sources, targets = self._backwards.order[[places, list(map(new.__getitem__, stems))]]
        # Short stems pair up by accident, and rare words have noisy vectors.
        short = np.fromiter(map(len, stems), int, len(stems)) < 4
        surest = np.argsort(np.maximum(sources, targets) + short * len(self._space), kind="stable")[:_SUREST]
        step = (self._space.matrix[targets[surest]] - self._space.matrix[sources[surest]]).sum(axis=0)
        length = float(step @ step) ** 0.5
        return Rule(step / max(length, 1e-6), length / len(surest), places, (sources[surest[0]], targets[surest[0]]))

    def _usual_changes(self, word: str) -> tuple[list[Change], NDArray[np.float32]]:
        """The recurring changes of words that end like this one and are near it in meaning, and their directions."""
        votes: Counter[Change] = Counter()
        for model in self._models(word):
            removable = min(Postfix.similarity(model, word), 3, min(len(model), len(word)) - SHORTEST_STEM)
            votes.update(self._changes_of(model, max(removable, 0)))
        usual = [change for change, count in votes.most_common(60) if count > 1]
        changes = [change for change in usual if len(self.rule(change).places) >= 5]
        directions = [self.rule(change).direction for change in changes]
        return changes, np.array(directions, np.float32).reshape(len(changes), self._space.matrix.shape[1])

    def _find_changes_of(self, word: str, removable: int) -> list[Change]:
        """Those that lead to another known word. A stem that very many words have is no stem."""
        stem = word[: len(word) - removable]
        while len(span := self._forwards.span(stem)) > 60 and stem != word:
            stem = word[: len(stem) + 1]
        return [
            (word[kept:], other[kept:])
            for other in self._forwards.words[span.start : min(span.stop, span.start + 100)]
            if len(other) - (kept := Prefix.similarity(word, other)) <= LONGEST_AFFIX and other != word
        ]

    def _models(self, word: str) -> list[str]:
        vector, rows = self._space.matrix[self._forwards.rows.get(word, -1)], set()
        for size in range(1, CONTEXT + 1):
            alike = self._commonest_ending_in(word[-size:])
            fitness = self._space.matrix[alike] @ vector - 0.1 * np.log(alike + 3000)
            rows.update(alike[np.argsort(-fitness)[:_MODELS]].tolist())
        return [self.turn(self._space.words[row]) for row in sorted(rows)]

    def _find_commonest_ending_in(self, ending: str) -> NDArray[np.intp]:
        return np.sort(self._backwards.rows_in(self._backwards.span(ending[::-1])))[:_MOST_SCANNED].copy()


def both_edges(space: Space) -> tuple[Affixes, Affixes]:
    """For the ends of words, and for their starts."""
    forwards, backwards = Alphabetical(space.rows), Alphabetical({word[::-1]: row for word, row in space.rows.items()})
    return Affixes(space, forwards, backwards, 1), Affixes(space, backwards, forwards, -1)
