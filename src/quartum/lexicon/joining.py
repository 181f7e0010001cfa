"""Join clusters into grids: each cluster in turn seeds two columns, and the clusters that share its words add more.

Joining is greedy, so the grids are one good arrangement of a list and not the only one, and a word may stand in
several. A cluster seeds no grid if earlier grids show most of it. Where affixes are longer than stems, a grid may lie
on its side.
"""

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
MAX_SIZE_TO_ADD_ROWS = 3
"""A cluster over this many times the size of the seed is a more general pattern: it fills rows, but adds none."""

Row = dict[int, int]
"""Word numbers by column."""
Link = dict[int, int]
"""A cluster read from one side: the partner of each word there."""


@dataclass(frozen=True)
class Edge:
    """An edge in the graph of a grid's columns: a cluster that leads from the words of one to those of another."""

    source: int
    target: int
    link: Link


class Joiner:
    def __init__(self, vocabulary: Vocabulary, clusters: Packed, min_saturation: float) -> None:
        words, spans = np.array(vocabulary.words, object), zip(clusters.starts, clusters.sizes, strict=True)
        samples = [words[clusters.ratios[start : start + size][:SAMPLE]].tolist() for start, size in spans]
        self.prefixing = is_prefixing(samples)
        pairs_forms = [has_stems_in_rows(sample, prefixing=self.prefixing) for sample in samples]
        clusters = clusters.take(np.flatnonzero(pairs_forms))
        self.vocabulary, self.clusters, self.min_saturation = vocabulary, clusters, min_saturation
        # Link 2n reads cluster n from its left, and link 2n + 1 from its right.
        links = 2 * np.repeat(np.arange(len(clusters)), clusters.sizes)[:, None] + [0, 1]
        numbers = clusters.ratios.ravel()
        ends = np.cumsum(np.bincount(numbers, minlength=len(vocabulary)))
        self.links_of_word = np.split(links.ravel()[np.argsort(numbers, kind="stable")], ends)
        self.rows_of_word: defaultdict[int, set[int]] = defaultdict(set)
        self.rows_covered = 0
        self.links: dict[int, Link] = {}

    def grow(self, cluster: int) -> list[Row]:
        """The rows of the grid that a cluster seeds: none if earlier grids cover most of it."""
        seed = self._link(2 * cluster)
        if self._is_covered(seed):
            return []
        edges = self._find_edges(seed)
        width = max(edge.target for edge in edges) + 1
        while width >= 2:
            rows = _lay_out([edge for edge in edges if max(edge.source, edge.target) < width])
            if len(rows := self._trim(rows, width)) >= 2:
                return rows
            width -= max(1, width // 4)
        return []

    def mark_covered(self, rows: list[Row]) -> None:
        for row in rows:
            self.rows_covered += 1
            for word in row.values():
                self.rows_of_word[word].add(self.rows_covered)

    def _link(self, number: int) -> Link:
        if number not in self.links:
            start, size = self.clusters.starts[number // 2], self.clusters.sizes[number // 2]
            ratios = self.clusters.ratios[start : start + size]
            self.links[number] = dict((ratios[:, ::-1] if number % 2 else ratios).tolist())
        return self.links[number]

    def _is_covered(self, seed: Link) -> bool:
        """Whether most of the ratios, or most of the steps from one ratio to the next, lie within rows of grids."""
        rows_of, ratios = self.rows_of_word, seed.items()
        across = sum(not rows_of[left].isdisjoint(rows_of[right]) for left, right in ratios)
        down = sum(
            not rows_of[a].isdisjoint(rows_of[c]) and not rows_of[b].isdisjoint(rows_of[d])
            for (a, b), (c, d) in pairwise(ratios)
        )
        return 2 * across > len(ratios) or 2 * down > len(ratios) - 1

    def _find_edges(self, seed: Link) -> list[Edge]:
        """Take the links that reach most of the seed's rows, best first; each adds a column or joins two."""
        rows = [{0: left, 1: right} for left, right in seed.items()]
        queue = sorted([*self._links_from(rows, 0), *self._links_from(rows, 1)])
        edges, width = {frozenset((0, 1)): Edge(0, 1, seed)}, 2
        while queue:
            _, source, number = heapq.heappop(queue)
            link = self._link(number)
            reached = [(row, link[row[source]]) for row in rows if row.get(source) in link]
            placed = [(row, word) for row, word in reached if word in row.values()]
            columns_holding = Counter(column for row, word in placed for column in row if row[column] == word)
            adds_column = len(reached) - columns_holding.total() >= self._min_support(rows) and width < MAX_COLUMNS
            target = width if adds_column else max(columns_holding, key=columns_holding.__getitem__, default=source)
            if target == source or frozenset((source, target)) in edges:
                continue
            edges[frozenset((source, target))] = Edge(source, target, link)
            for row, word in reached:
                if word not in row.values():
                    row.setdefault(target, word)
            if adds_column:
                width += 1
                rows = _without_derived(rows, target)
                for entry in self._links_from(rows, target):
                    heapq.heappush(queue, entry)
        return list(edges.values())

    def _min_support(self, rows: list[Row]) -> float:
        return max(2, self.min_saturation * len(rows))

    def _links_from(self, rows: list[Row], column: int) -> Iterator[tuple[int, int, int]]:
        """The links that reach enough of a column's words, as heap entries: minus how many, the column, the link."""
        if links := [self.links_of_word[row[column]] for row in rows if column in row]:
            votes = np.bincount(np.concatenate(links))
            for number in np.flatnonzero(votes >= self._min_support(rows)).tolist():
                yield -int(votes[number]), column, number

    def _trim(self, rows: list[Row], width: int) -> list[Row]:
        """The fullest rows that agree with each other, as many as leave every row and column full enough."""
        rows = sorted((row for row in rows if len(row) / width >= self.min_saturation), key=len, reverse=True)
        rows = list(_without_redundant(rows))
        cells = [[row.get(column) for column in range(width)] for row in rows]
        rows = [rows[place] for place in self.vocabulary.index.agreeing_rows(cells)]
        filled = np.array([column in row for row in rows for column in range(width)]).reshape(-1, width)
        saturations = filled.cumsum(axis=0).min(axis=1) / np.arange(1, len(rows) + 1)
        last_full_enough = np.flatnonzero(saturations >= self.min_saturation).max(initial=-1)
        return rows[: last_full_enough + 1]


def _lay_out(edges: list[Edge]) -> list[Row]:
    """Each ratio extends the row that has one of its words in the right column, or else starts a row."""
    rows: list[Row] = []
    row_at: dict[tuple[int, int], Row] = {}
    for edge in edges:
        ratios: Iterable[tuple[int, int]] = edge.link.items()
        if len(edge.link) > MAX_SIZE_TO_ADD_ROWS * len(edges[0].link):
            in_grid = [row[edge.source] for row in rows if edge.source in row]
            ratios = [(word, edge.link[word]) for word in in_grid if word in edge.link]
        for left, right in ratios:
            cells = (edge.source, left), (edge.target, right)
            row = row_at.get(cells[0]) or row_at.get(cells[1])
            if row is None:
                rows.append(row := {})
            for column, word in cells:
                is_placed = (column, word) in row_at or word in row.values()
                if column not in row and not is_placed:
                    row[column], row_at[column, word] = word, row
    return rows


def _without_derived(rows: list[Row], column: int) -> list[Row]:
    """Once `kindness` has a place in the row of `kind`, its own row must not vote on further columns."""
    placed = {row.get(column) for row in rows}
    return [row for row in rows if row[0] not in placed] or rows


def _without_redundant(rows: list[Row]) -> Iterator[Row]:
    seen: set[int] = set()
    for row in rows:
        if not seen.issuperset(row.values()):
            seen.update(row.values())
            yield row
