"""What the changes of one affix that recur in a vocabulary mean: the step in meaning that their pairs share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix

from quartum.change.change import Change
from quartum.change.index import ChangeIndex
from quartum.meaning.space import Floats, Space
from quartum.text.symbols import to_symbols

SHORTEST_STEM = 2
LONGEST_AFFIX = 6
RECURRING = 5
"""How many pairs make a change a rule of the language."""
CONTEXTS = (1, 2, 3)
"""How many of a stem's symbols beside an affix may bear on the change that it takes."""
_RELIABLE_STEM, _PAIRS_AVERAGED = 4, 32
_WORDS_SCANNED, _WORDS_KEPT = 800, 24  # For each context, in the search for similar words.
_RARITY_COST, _RANK_SMOOTHING = 0.1, 3000
_MOST_REMOVED, _MOST_WITH_STEM, _MOST_CHANGES = 3, 60, 60


class Rule(NamedTuple):
    """What the pairs of known words that show a change have in common."""

    direction: Floats
    """Their mean step in meaning, at length 1."""
    coherence: float
    """The length that it had: near 0 where the pairs share nothing but spelling."""
    pairs: int
    example: tuple[int, int]
    """The rows of one pair."""


class Derivation(NamedTuple):
    """One word made from another."""

    change: Change
    stem: str
    rule: Rule

    @property
    def is_of_prefix(self) -> bool:
        return bool(self.change.start) and len(self.stem) >= SHORTEST_STEM


class UsualChanges(NamedTuple):
    """Recurring changes, with the direction of each one's rule and its number of pairs."""

    changes: list[Change]
    directions: Floats
    pairs: Floats


class Affixes:
    def __init__(self, space: Space) -> None:
        self._space = space
        words = (word if space.rows[word] == row else "" for row, word in enumerate(space.words))
        self.index = ChangeIndex.numbered(map(to_symbols, words))
        self._no_rule = Rule(space.matrix[-1], 0.0, 0, (-1, -1))
        self.rule = lru_cache(50_000)(self._rule)
        self.support = lru_cache(50_000)(self._support)
        self.derivation = lru_cache(5000)(self._derivation)
        self.usual_changes = lru_cache(5000)(self._usual_changes)
        self._commonest_with = lru_cache(5000)(self._find_commonest_with)

    def _support(self, change: Change, stem: str) -> tuple[Sequence[int], Sequence[float]]:
        """For each of `CONTEXTS`: how many words with that much of the stem take the change, and what share."""
        edge, removed = self.index.edge_of(change), change.affix.removed
        affixes = [removed + stem[:size] if change.start else stem[-size:] + removed for size in CONTEXTS]
        counts = edge.support(change.affix, SHORTEST_STEM, affixes)
        return [taking for taking, _ in counts], [taking / (words + 2) for taking, words in counts]

    def _derivation(self, source: str, target: str) -> Derivation:
        source = to_symbols(source)
        change = Change.of_affix(source, to_symbols(target))
        stem = change.stem_of(source)
        return Derivation(change, stem, self.rule(change) if len(stem) >= SHORTEST_STEM else self._no_rule)

    def _rule(self, change: Change) -> Rule:
        edit, edge = change.affix, self.index.edge_of(change)
        if not edit or max(len(edit.removed), len(edit.added)) > LONGEST_AFFIX:
            return self._no_rule
        sources, targets = edge.numbers[edge.pairs(edit, SHORTEST_STEM)]
        if not len(sources):
            return self._no_rule
        # Short stems pair up by accident, and rare words have noisy vectors.
        has_short_stem = self.index.lengths[sources] - len(edit.removed) < _RELIABLE_STEM
        costs = np.maximum(sources, targets) + has_short_stem * len(self._space)
        best = np.argsort(costs, kind="stable")[:_PAIRS_AVERAGED]
        step = (self._space.matrix[targets[best]] - self._space.matrix[sources[best]]).sum(axis=0)
        length = float(step @ step) ** 0.5
        return Rule(step / max(length, 1e-6), length / len(best), len(sources), (sources[best[0]], targets[best[0]]))

    def _usual_changes(self, word: str, at_start: bool) -> UsualChanges:
        """The recurring changes at one edge that similar words take and that fit this one."""
        symbols, shared_affix, stems = to_symbols(word), Prefix if at_start else Postfix, []
        for row in self._similar_words(word, at_start):
            other = self.index.word(row)
            room = max(min(len(other), len(symbols)) - SHORTEST_STEM, 0)
            stems.append((row, len(other) - min(shared_affix.similarity(other, symbols), _MOST_REMOVED, room)))
        counted = self.index.affix_changes(
            stems, at_start=at_start, longest_affix=LONGEST_AFFIX, most_words=_MOST_WITH_STEM, top=_MOST_CHANGES
        )
        usual = {change: rule for change, _ in counted if (rule := self.rule(change)).pairs >= RECURRING}
        directions = np.array([rule.direction for rule in usual.values()], np.float32)
        pairs = np.array([rule.pairs for rule in usual.values()], np.float32)
        return UsualChanges(list(usual), directions.reshape(len(usual), len(self._no_rule.direction)), pairs)

    def _similar_words(self, word: str, at_start: bool) -> list[int]:
        """The rows of common words that have this one's edge and are near it in meaning."""
        symbols, vector, rows = to_symbols(word), self._space.matrix[self._space.rows.get(word, -1)], set()
        ranks = self._space.ranks
        for size in CONTEXTS:
            alike = self._commonest_with(symbols[:size] if at_start else symbols[-size:], at_start)
            scores = self._space.matrix[alike] @ vector - _RARITY_COST * np.log(ranks[alike] + _RANK_SMOOTHING)
            rows.update(alike[np.argsort(-scores)[:_WORDS_KEPT]].tolist())
        return sorted(rows)

    def _find_commonest_with(self, affix: str, at_start: bool) -> NDArray[np.intp]:
        edge = self.index.starts if at_start else self.index.ends
        return np.sort(edge.having(affix))[:_WORDS_SCANNED].copy()
