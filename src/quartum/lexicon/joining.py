"""Join clusters into grids: each cluster in turn seeds two columns, and the clusters that share its words add more."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quartum.lexicon.packed import Packed
from quartum.lexicon.patterns import SAMPLE, has_stems_in_rows, is_prefixing
from quartum.lexicon.vocabulary import Vocabulary

MAX_COLUMNS = 100
# A cluster this many times the size of the seed is a wider pattern: it fills the grid's rows, but adds none.
WIDER = 3

Row = dict[int, int]
"""Word numbers by column."""
Link = dict[int, int]
"""A cluster read from one side: the partner of each word there."""


@dataclass(frozen=True)
class Bridge:
    """A cluster that leads from the words of one column to those of another."""

    source: int
    target: int
    link: Link


class Joiner:
    def __init__(self, vocabulary: Vocabulary, clusters: Packed, min_saturation: float) -> None:
        samples = _samples(clusters, vocabulary.words)
        self.prefixing = is_prefixing(samples)
        upright = [has_stems_in_rows(sample, prefixing=self.prefixing) for sample in samples]
        clusters = clusters.take(np.flatnonzero(upright))
        self.vocabulary, self.clusters, self.min_saturation = vocabulary, clusters, min_saturation
        # Link 2n reads cluster n from its left, and link 2n + 1 from its right.
        links = 2 * np.repeat(np.arange(len(clusters)), clusters.sizes)[:, None] + [0, 1]
        words = clusters.ratios.ravel()
        ends = np.cumsum(np.bincount(words, minlength=len(vocabulary)))
        self.links_of_word = np.split(links.ravel()[np.argsort(words, kind="stable")], ends)
        self.rows_of_word: defaultdict[int, set[int]] = defaultdict(set)
        self.rows_shown = 0
        self.links: dict[int, Link] = {}

    def grow(self, cluster: int) -> list[Row]:
        """The rows of the grid that a cluster seeds: none if earlier grids show most of it."""
        seed = self._link(2 * cluster)
        if self._is_shown(seed):
            return []
        bridges = self._find_bridges(seed)
        width = max(bridge.target for bridge in bridges) + 1
        while width >= 2:
            rows = _lay_out([bridge for bridge in bridges if max(bridge.source, bridge.target) < width])
            if len(rows := self._trim(rows, width)) >= 2:
                return rows
            width -= max(1, width // 4)
        return []

    def mark_shown(self, rows: list[Row]) -> None:
        for row in rows:
            self.rows_shown += 1
            for word in row.values():
                self.rows_of_word[word].add(self.rows_shown)

    def _link(self, number: int) -> Link:
        if number not in self.links:
            start, size = self.clusters.starts[number // 2], self.clusters.sizes[number // 2]
            ratios = self.clusters.ratios[start : start + size]
            self.links[number] = dict((ratios[:, ::-1] if number % 2 else ratios).tolist())
        return self.links[number]

    def _is_shown(self, seed: Link) -> bool:
        """Whether most of the ratios, or most of the steps from one ratio to the next, lie within rows of grids."""
        rows_of, ratios = self.rows_of_word, seed.items()
        across = sum(not rows_of[left].isdisjoint(rows_of[right]) for left, right in ratios)
        down = sum(
            not rows_of[a].isdisjoint(rows_of[c]) and not rows_of[b].isdisjoint(rows_of[d])
            for (a, b), (c, d) in pairwise(ratios)
        )
        return 2 * across > len(ratios) or 2 * down > len(ratios) - 1

    def _find_bridges(self, seed: Link) -> list[Bridge]:
        """Take the links that reach most of the seed's rows, best first; each adds a column or joins two."""
        rows = [{0: left, 1: right} for left, right in seed.items()]
        queue = sorted([*self._links_from(rows, 0), *self._links_from(rows, 1)])
        bridges, width = {frozenset((0, 1)): Bridge(0, 1, seed)}, 2
        while queue:
            _, source, number = heapq.heappop(queue)
            link = self._link(number)
            reached = [(row, link[row[source]]) for row in rows if row.get(source) in link]
            placed = [(row, word) for row, word in reached if word in row.values()]
            held = Counter(column for row, word in placed for column in row if row[column] == word)
            adds_column = len(reached) - held.total() >= self._quorum(rows) and width < MAX_COLUMNS
            target = width if adds_column else max(held, key=held.__getitem__, default=source)
            if target == source or frozenset((source, target)) in bridges:
                continue
            bridges[frozenset((source, target))] = Bridge(source, target, link)
            for row, word in reached:
                if word not in row.values():
                    row.setdefault(target, word)
            if adds_column:
                width += 1
                rows = _without_derived(rows, target)
                for entry in self._links_from(rows, target):
                    heapq.heappush(queue, entry)
        return list(bridges.values())

    def _quorum(self, rows: list[Row]) -> float:
        return max(2, self.min_saturation * len(rows))

    def _links_from(self, rows: list[Row], column: int) -> Iterator[tuple[int, int, int]]:
        if links := [self.links_of_word[row[column]] for row in rows if column in row]:
            votes = np.bincount(np.concatenate(links))
            for number in np.flatnonzero(votes >= self._quorum(rows)).tolist():
                yield -int(votes[number]), column, number

    def _trim(self, rows: list[Row], width: int) -> list[Row]:
        """The fullest rows that agree with each other, as many as leave every row and column full enough."""
        rows = sorted((row for row in rows if len(row) / width >= self.min_saturation), key=len, reverse=True)
        rows = list(_without_redundant(rows))
        cells = [[row.get(column) for column in range(width)] for row in rows]
        rows = [rows[place] for place in self.vocabulary.index.agreeing_rows(cells)]
        filled = np.array([column in row for row in rows for column in range(width)]).reshape(-1, width)
        saturations = filled.cumsum(axis=0).min(axis=1) / np.arange(1, len(rows) + 1)
        return rows[: np.flatnonzero(saturations >= self.min_saturation).max(initial=-1) + 1]


def _samples(clusters: Packed, words: list[str]) -> list[list[tuple[str, str]]]:
    def sample(start: int, size: int) -> list[tuple[str, str]]:
        ratios = clusters.ratios[start : start + min(size, SAMPLE)].tolist()
        return [(words[left], words[right]) for left, right in ratios]

    return list(map(sample, clusters.starts.tolist(), clusters.sizes.tolist()))


def _lay_out(bridges: list[Bridge]) -> list[Row]:
    """Each ratio extends the row that has one of its words in the right column, or else starts a row."""
    rows: list[Row] = []
    row_at: dict[tuple[int, int], Row] = {}
    for bridge in bridges:
        ratios: Iterable[tuple[int, int]] = bridge.link.items()
        if len(bridge.link) > WIDER * len(bridges[0].link):
            ratios = [(word, bridge.link[word]) for row in rows if (word := row.get(bridge.source, -1)) in bridge.link]
        for left, right in ratios:
            cells = (bridge.source, left), (bridge.target, right)
            row = row_at.get(cells[0]) or row_at.get(cells[1])
            if row is None:
                rows.append(row := {})
            for column, word in cells:
                if column not in row and (column, word) not in row_at and word not in row.values():
                    row[column], row_at[column, word] = word, row
    return rows


def _without_derived(rows: list[Row], column: int) -> list[Row]:
    """Once `kindness` has a place in the row of `kind`, its own row should have no say in further columns."""
    placed = {row.get(column) for row in rows}
    return [row for row in rows if row[0] not in placed] or rows


def _without_redundant(rows: list[Row]) -> Iterator[Row]:
    seen: set[int] = set()
    for row in rows:
        if not seen.issuperset(row.values()):
            seen.update(row.values())
            yield row
