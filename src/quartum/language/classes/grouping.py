"""Gather the words that make the same changes in every cell where both have a form."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

from quartum.change.change import Change
from quartum.language.classes.changes import Pattern, usual_case
from quartum.language.entries import Inflection
from quartum.language.grid import Grid, Place

COMPARED = 30
"""A word is tried in so many of the largest groups, and in as many that share its rarest change."""


@dataclass(eq=False)
class Group:
    pattern: Pattern = field(default_factory=dict)
    words: list[int] = field(default_factory=list)

    def add(self, word: int, pattern: Pattern) -> None:
        self.words.append(word)
        self.pattern |= pattern


class Grouping:
    """A sparse word often fits several groups. It is `undecided`, and goes where its guessed forms fit best."""

    def __init__(self, grid: Grid, patterns: list[Pattern], guess: Callable[[], Mapping[Place, Inflection]]) -> None:
        self._grid, self._patterns = grid, patterns
        self._counts = Counter(pair for pattern in patterns for pair in pattern.items())
        self._holders: dict[tuple[int, Change], list[Group]] = defaultdict(list)
        self._largest: list[Group] = []
        self._made = lru_cache(10_000)(lambda word, change: change.apply(usual_case(grid.bases[word])))

        # Regular words go first, so that an irregular form does not set the pattern of a cell.
        words = sorted((word for word, own in enumerate(patterns) if own), key=self._regularity, reverse=True)
        first = {word: self._join(word) for word in words}
        fitting = {word: self._fitting(word) for word in words}
        shared = {word: [group for group in groups if len(group.words) > 1] for word, groups in fitting.items()}
        self.undecided = {word for word in words if len(shared[word]) > 1}
        guesses = guess() if self.undecided else {}
        final: dict[Group, Group] = defaultdict(Group)
        for word in words:
            if word in self.undecided:
                chosen = max(shared[word], key=partial(self._support, word, guesses))
            else:
                chosen = next(iter(shared[word]), first[word] if first[word] in fitting[word] else Group())
            final[chosen].add(word, patterns[word])
        self.groups = sorted(final.values(), key=lambda group: -len(group.words))

    def _regularity(self, word: int) -> tuple[float, int]:
        """The share of its cell that the word's rarest change has, and how many forms the word has."""
        own = self._patterns[word]
        return min((self._counts[pair] - 0.5) / self._grid.cell_sizes[pair[0]] for pair in own.items()), len(own)

    def _join(self, word: int) -> Group:
        """The group that takes a word in: the one that shares most changes with it, or a new one."""
        own = self._patterns[word]
        groups = (
            group
            for group in self._fitting(word)
            if not (new := own.items() - group.pattern.items())
            or all(self.can_change(member, new) for member in group.words[:COMPARED])
        )
        group = max(groups, key=lambda one: (len(own.keys() & one.pattern.keys()), len(one.words)), default=Group())
        for cell in own.keys() - group.pattern.keys():
            self._holders[cell, own[cell]].append(group)
        group.add(word, own)
        self._largest = heapq.nlargest(COMPARED, dict.fromkeys([*self._largest, group]), key=lambda one: len(one.words))
        return group

    def _fitting(self, word: int) -> list[Group]:
        own = self._patterns[word]
        rarest = min(own.items(), key=self._counts.__getitem__)
        return [
            group
            for group in dict.fromkeys([*self._largest, *self._holders[rarest][:COMPARED]])
            if all(group.pattern.get(cell, change) == change for cell, change in own.items())
            and any(cell in group.pattern for cell in self._grid.rows[word])
            and self.can_change(word, (pair for pair in group.pattern.items() if pair[0] not in own))
        ]

    def can_change(self, word: int, changes: Iterable[tuple[int, Change]]) -> bool:
        """Whether a word has what these changes remove, in the cells that it has."""
        return all(self._made(word, change) for cell, change in changes if (word, cell) in self._grid.columns)

    def _support(self, word: int, guesses: Mapping[Place, Inflection], group: Group) -> tuple[float, int]:
        """How many of a word's forms, given or guessed, a group's pattern is expected to give."""
        support = 0.0
        for cell, change in group.pattern.items():
            if guess := guesses.get(Place(word, cell)):
                chances = dict([(guess.form, guess.confidence), *guess.alternatives])
                support += chances.get(self._made(word, change) or "", 0.0)
        return support + len(self._patterns[word].keys() & group.pattern.keys()), len(group.words)
