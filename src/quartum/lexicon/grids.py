"""Clusters joined into tables of stems by patterns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Real
from typing import Protocol, Self

from quartum.base.checks import require_at_least
from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.base.sources import Equation
from quartum.lexicon.joining import Joiner, Row
from quartum.lexicon.partitions import Search
from quartum.lexicon.patterns import Cells, has_stems_in_rows, name_patterns
from quartum.lexicon.vocabulary import Vocabulary

MIN_SATURATION = 0.6
MAX_CLUSTERS = 10_000
MAX_OVERLAP = 4
VOTERS = 5
GRID_BIAS = 2
"""A whole grid is dropped only if its columns share this many times as much as its rows."""


class Solution(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Grid:
    """A row for each stem and a column for each pattern. Four listed words that make a rectangle make an analogy."""

    patterns: tuple[str, ...]
    rows: tuple[tuple[str | None, ...], ...]
    coined: frozenset[tuple[int, int]] = frozenset()
    """The row and column of each cell that `fill` wrote."""

    @property
    def saturation(self) -> float:
        """The share of the cells that the list itself fills."""
        return _count_listed(self) / (len(self.rows) * len(self.patterns))

    def fill(self, solve_many: Callable[[list[Equation]], Iterable[Solution | None]]) -> Self:
        """A copy with words coined for the empty cells, each by the vote of a few equations.

        `solve_many` is `quartum.solve_many`, or a `functools.partial` of it with options.
        """
        gaps = [(r, c) for r, row in enumerate(self.rows) for c, word in enumerate(row) if word is None]
        asked = [(gap, equation) for gap in gaps for equation in islice(self._equations(*gap), VOTERS)]
        votes: dict[tuple[int, int], dict[str, float]] = {}
        for (gap, _), answer in zip(asked, solve_many([equation for _, equation in asked]), strict=True):
            if answer is not None and answer.text:
                tally = votes.setdefault(gap, {})
                tally[answer.text] = tally.get(answer.text, 0) + answer.confidence
        rows = [list(row) for row in self.rows]
        for (r, c), tally in votes.items():
            rows[r][c] = max(tally, key=tally.__getitem__)
        return replace(self, rows=tuple(map(tuple, rows)), coined=self.coined.union(votes))

    def _equations(self, r: int, c: int) -> Iterator[Equation]:
        """One from each row that has the wanted column and another of this row's."""
        for other, row in enumerate(self.rows):
            if (b := row[c]) and (other, c) not in self.coined:
                pairs = zip(row, self.rows[r], strict=True)
                for column, (a, known) in enumerate(pairs):
                    if a and known and self.coined.isdisjoint([(other, column), (r, column)]):
                        yield a, b, known
                        break


def find_grids(
    words: Iterable[str],
    *,
    min_size: int | None = None,
    min_saturation: float = MIN_SATURATION,
    focus: str | None = None,
    top: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> list[Grid]:
    """The grids of a word list, those with the most words first: all, the `top` ones, or those that hold `focus`.

    Every row and column is at least `min_saturation` full. The clusters that are joined have at least `min_size`
    ratios: by default 2, and one more for every 2,000 words, up to 10.
    """
    if not isinstance(min_saturation, Real) or not 0 < min_saturation <= 1:
        raise QuartumError(f"the least saturation must be above 0 and at most 1, not {min_saturation!r}.")
    if top is not None:
        require_at_least("top", top, 1)
    vocabulary = Vocabulary(words, also=focus)
    place = None if focus is None else vocabulary.place_of(focus)
    min_size = min(2 + len(vocabulary) // 2000, 10) if min_size is None else min_size
    found = Search(vocabulary, min_size, MAX_OVERLAP, place).run(MAX_CLUSTERS, executor, progress)
    joiner = Joiner(vocabulary, found.take(found.ranking()[:MAX_CLUSTERS]), min_saturation)
    grids = []
    for cluster in range(len(joiner.clusters)):
        rows = joiner.grow(cluster)
        has_focus = place is None or any(place in row.values() for row in rows)
        if rows and has_focus:
            cells = _spell(rows, vocabulary.words)
            # A seed such as walk : jump can pass for a pattern, so the grid that it grew is checked too.
            if has_stems_in_rows(cells, prefixing=joiner.prefixing, bias=GRID_BIAS):
                joiner.mark_covered(rows)
                grids.append(_with_patterns(cells))
        progress("Grids", cluster + 1, len(joiner.clusters))
    return sorted(grids, key=_count_listed, reverse=True)[:top]


def _spell(rows: list[Row], words: Sequence[str]) -> Cells:
    width = max(map(max, rows)) + 1
    return [[words[row[column]] if column in row else None for column in range(width)] for row in rows]


def _with_patterns(rows: Cells) -> Grid:
    """The grid of these rows, with its shortest patterns first."""
    patterns = name_patterns(rows)
    order = sorted(range(len(patterns)), key=lambda column: (len(patterns[column]), patterns[column]))
    return Grid(tuple(patterns[c] for c in order), tuple(tuple(row[c] for c in order) for row in rows))


def _count_listed(grid: Grid) -> int:
    return sum(len(row) - row.count(None) for row in grid.rows) - len(grid.coined)
