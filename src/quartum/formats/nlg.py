"""Clusters and grids in the notation of Lepage's Nlg package: one a line, `walk : walks :: talk : talks :: ...`."""

import re
from collections.abc import Iterable, Iterator, Sequence

Grid = Sequence[Sequence[str | None]]
"""Rows of words, with None for an empty cell. A cluster is a grid of two columns."""

OPENING_LINE = "#"
"""Nlg skips a file of clusters up to this line, which ends its list of anagrams."""

_GAP = "None"
REPEAT_MARKS = ("OOO ", "XXX ")  # Nlg puts one before a cluster in which a word comes twice.
_ANAGRAMS = re.compile(r"# (.+ == .+)")
_ALIGNED_TITLE = "# Grid no."
_COLON = re.compile(r"(?<!\S):(?!\S)")


def format_grid(grid: Grid) -> str:
    return " :: ".join(" : ".join(word or _GAP for word in row) for row in grid)


def parse_grid(line: str) -> Grid | None:
    """The cluster or grid on a line, or None if it has neither."""
    if " :: " not in line or (line.startswith("# ") and not line.startswith("# : ")):
        return None
    marked = line.startswith(REPEAT_MARKS) and not line.startswith(": ", 4)
    rows = [[word.strip() for word in _COLON.split(row)] for row in line[4 * marked :].split(" :: ")]
    if len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return None
    gaps = ("", _GAP) if len(rows[0]) > 2 else ("",)
    return [[None if word in gaps else word for word in row] for row in rows]


def join_aligned(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, in which a grid that Nlg aligned for reading, a row a line under a title, is one line."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if line.startswith(_ALIGNED_TITLE):
            rows = []
            while row := next(numbered, (0, ""))[1].rstrip("\n"):
                rows.append(row)
            yield number, " :: ".join(rows)
        else:
            yield number, line


def holds_grids(lines: Iterable[str]) -> bool:
    """Whether most of these lines, the start of a file, are clusters or grids. The last may be cut short."""
    texts = [line for _, line in join_aligned(lines) if line.strip() and line.strip() != OPENING_LINE]
    written = [bool(words_in(line)) or line.count(" :: ") > 1 for line in texts if words_in(line) or line[0] != "#"]
    return 2 * sum(written) > len(written)


def words_in(line: str) -> list[str]:
    """The words of a cluster, a grid or a list of anagrams."""
    if anagrams := _ANAGRAMS.match(line):
        return [word.strip() for word in anagrams[1].split(" == ")]
    return [word for row in parse_grid(line) or () for word in row if word]


def equations_in(grid: Grid) -> Iterator[list[str]]:
    """An equation for each cell that ends a rectangle of words: A, B and C, and D unless the cell is empty.

    A word is asked from the nearest row above and an earlier column, so a cluster of n ratios gives n - 1 equations.
    """
    for place, row in enumerate(grid):
        for column, word in enumerate(row):
            others = range(place - 1, -1, -1) if word else (*range(place - 1, -1, -1), *range(place + 1, len(grid)))
            rectangles = (
                [a, b, c]
                for other in others
                if (b := grid[other][column])
                for a, c in zip(grid[other], row[:column] if word else row, strict=False)
                if a and c
            )
            if terms := next(rectangles, None):
                yield [*terms, word] if word else terms
