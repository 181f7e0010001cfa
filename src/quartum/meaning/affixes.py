"""How words are made from others in a vocabulary: by which rule, and how usual that is for words that end alike.

All that is said here of ends holds of starts too, for the rules of prefixes. Words are given as symbols.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.process import cpdist

from quartum.meaning.rules import LONGEST_AFFIX, RECURRING, SHORTEST_STEM, Rules, mine_rules
from quartum.meaning.space import Floats, Rows, Space
from quartum.text.symbols import from_symbols

CONTEXTS = (1, 2, 3)
"""How many of a stem's symbols beside an affix may bear on the change that it takes."""
SPANNED = np.arange(1, LONGEST_AFFIX + CONTEXTS[-1] + 1)
"""The lengths of a word's endings that `spans` looks up."""
_USUAL_IN_CONTEXT, _MOST_USUAL, _UNSEEN_WORDS = 24, 80, 10


class Derivations(NamedTuple):
    """Words made from others, each by a change at the edge that keeps more of it."""

    at_start: NDArray[np.bool_]
    stem_lengths: Rows
    removed: list[str]
    added: list[str]
    rules: Rows
    """Their numbers, or -1."""


class Affixes:
    def __init__(self, space: Space, stored: Mapping[str, NDArray[Any]] | None = None) -> None:
        """`stored` is from `to_arrays`, and saves sorting the words and mining their rules."""
        index = space.change_index()
        self.edges = index.ends, index.starts
        """By whether a change is at the start."""
        if stored:
            index.ends.order, index.starts.order = stored["ends"], stored["starts"]
        self.rules = Rules.from_arrays(stored) if stored else mine_rules(space, index)
        self._size = len(space)
        self.positions = np.full(len(space) + 1, -1)
        """Of each row, among the words sorted by their starts."""
        self.positions[index.starts.numbers] = np.arange(len(index.starts.numbers))
        self._numbers = {key: number for number, key in enumerate(self.rules.keys)}
        self._at_start = np.array([*(at_start for at_start, _, _ in self.rules.keys), 0], np.intp)
        self._removed_lengths = np.array([*(len(removed) for _, removed, _ in self.rules.keys), 0])
        self._removing = defaultdict(list)
        for number in np.flatnonzero(self.rules.pairs >= RECURRING).tolist():
            self._removing[self.rules.keys[number][:2]].append(number)
        self._span = lru_cache(100_000)(self._find_span)
        self._spans_of = lru_cache(5000)(self._find_spans_of)
        self._usual_after = lru_cache(20_000)(self._find_usual_after)
        self._taken_after = lru_cache(2000)(self._find_taken_after)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return self.rules.to_arrays() | {"ends": self.edges[False].order, "starts": self.edges[True].order}

    def derivations(self, sources: Sequence[str], targets: Sequence[str]) -> Derivations:
        before, after = (cpdist(sources, targets, scorer=edge.similarity, dtype=np.intp) for edge in (Prefix, Postfix))
        at_start, stems = after > before, np.maximum(before, after)
        cuts = list(map(_beside_stem, np.where(at_start, -stems, stems).tolist()))
        removed, added = (list(map(str.__getitem__, words, cuts)) for words in (sources, targets))
        numbers = np.array([self._numbers.get(key, -1) for key in zip(at_start.tolist(), removed, added, strict=True)])
        return Derivations(at_start, stems, removed, added, np.where(stems >= SHORTEST_STEM, numbers, -1))

    def spans(self, words: Sequence[str]) -> Rows:
        """By word, edge and length in `SPANNED`: the first and last + 1 sorted position of the words that end alike."""
        return np.array(list(map(self._spans_of, words)))

    def support(self, spans: Rows, owners: Rows, rules: Rows) -> tuple[Rows, Floats]:
        """For each rule, by `CONTEXTS`: how many words that end as its owner does take it, and what share."""
        counts = np.zeros((len(rules), len(CONTEXTS)), np.intp)
        shares = np.zeros(counts.shape, np.float32)
        owners, known = owners[rules >= 0, None], rules[rules >= 0, None]
        alike = spans[owners, self._at_start[known], self._removed_lengths[known] + CONTEXTS - 1]
        taking = self._count_takers(known, alike)
        counts[rules >= 0], shares[rules >= 0] = taking, taking / (alike[..., 1] - alike[..., 0] + 2)
        return counts, shares

    def usual_rules(self, words: Sequence[str], at_start: Sequence[bool]) -> Rows:
        """For each word, the rules at one edge that fit it and that words which end as it does take; then -1."""
        usual = np.full((len(words), _MOST_USUAL), -1)
        for row, word, start in zip(usual, words, at_start, strict=True):
            found: list[int] = []
            for size in range(min(len(word) - SHORTEST_STEM, LONGEST_AFFIX) + 1):
                if (start, word[:size] if start else word[len(word) - size :]) in self._removing:
                    found += self._usual_after(start, word[: size + 2] if start else word[-size - 2 :])
            row[: len(found)] = found[-_MOST_USUAL:]
        return usual

    def apply(self, word: str, rules: Sequence[int]) -> list[str]:
        """The text that each rule makes of a word that it fits. A rule of -1 makes none."""
        return [
            from_symbols(added + word[len(removed) :] if at_start else word[: len(word) - len(removed)] + added)
            for at_start, removed, added in [self.rules.keys[number] for number in rules if number >= 0]
        ]

    def _find_usual_after(self, at_start: bool, ending: str) -> list[int]:
        """The commonest rules that remove an ending but for two symbols, among words with both or just one of those."""
        removed, shorter = (ending[:-2], ending[:-1]) if at_start else (ending[2:], ending[1:])
        if len(self._removing[at_start, removed]) <= _USUAL_IN_CONTEXT:
            return self._removing[at_start, removed]
        rules, counts, shares = self._taken_after(at_start, shorter)
        first, end = self._span(at_start, ending)
        shares = self._count_takers(rules, np.array([first, end])) / (end - first + _UNSEEN_WORDS) + shares
        most = _USUAL_IN_CONTEXT if removed else 2 * _USUAL_IN_CONTEXT
        best = np.argsort(-shares, kind="stable")[:most]
        return list(rules[best[counts[best] > 1]].tolist())

    def _find_taken_after(self, at_start: bool, ending: str) -> tuple[Rows, Rows, NDArray[np.float64]]:
        """The rules that remove all of an ending but one symbol, how many words with it take each, and what share."""
        rules = np.array(self._removing[at_start, ending[:-1] if at_start else ending[1:]])
        first, end = self._span(at_start, ending)
        counts = self._count_takers(rules, np.array([first, end]))
        return rules[counts > 0], counts[counts > 0], counts[counts > 0] / (end - first + _UNSEEN_WORDS)

    def _count_takers(self, rules: Rows, spans: Rows) -> Rows:
        places = self.rules.takers.searchsorted((rules[..., None] * self._size + spans).astype(self.rules.takers.dtype))
        return np.asarray(places[..., 1] - places[..., 0])

    def _find_spans_of(self, word: str) -> Rows:
        sizes = SPANNED.tolist()
        ends, starts = [self._span(False, word[-n:]) for n in sizes], [self._span(True, word[:n]) for n in sizes]
        return np.array([ends, starts])

    def _find_span(self, at_start: bool, affix: str) -> tuple[int, int]:
        span = self.edges[at_start].span(affix)
        return span.start, span.stop


@cache
def _beside_stem(length: int) -> slice:
    """Where the affix is, for a stem at the start; or at the end, if its length is negated."""
    return slice(length, None) if length >= 0 else slice(length)
