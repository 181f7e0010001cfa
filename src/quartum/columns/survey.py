"""What one reading of a table keeps of it, in memory that does not grow with its length."""

from collections.abc import Container, Iterable, Sequence
from itertools import compress, islice
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats.blocks import Block
from quartum.formats.headers import cell
from quartum.formats.text import PathName

MAX_COLUMNS = 1000
TOP_ROWS = 30
"""The header, or the first entry, is among so many rows that are not empty."""
LAST_ROWS = 6
KEPT_ROWS = 1000
"""For each column, so many of the rows that fill it are kept, and as many that do not. So are up to twice as many from
all over the table."""
KEPT_CELLS = 500_000
"""In a wide table, fewer rows are kept for each column, so that together they have about so many cells."""

Places = Container[tuple[int, int]]
"""Cells, each by its line and its column."""


class Record(NamedTuple):
    """A row that is not empty."""

    line: int
    cells: Sequence[str]
    written: str = ""
    """In a text file, its own characters."""

    def text(self, column: int) -> str:
        return cell(self.cells, column)


class Survey:
    def __init__(self, blocks: Iterable[Block], fixed: Places = (), path: PathName | None = None) -> None:
        """`fixed` are the cells that are no gaps even if they look empty."""
        self.fixed = fixed
        self.height = 0
        """How many rows are not empty."""
        self.filled: list[int] = []
        """How many cells of each column hold a text."""
        self._kept: dict[int, Record] = {}
        self._spread: list[Record] = []
        self._stride = 1
        self._last: list[Record] = []
        for block in blocks:
            if (width := max(block.widths(), default=0)) > MAX_COLUMNS:
                raise QuartumError(f"a table may have {MAX_COLUMNS:,} columns at most. Split it.", path=path)
            self._add(block, width)
        self.records = sorted((self._kept | {one.line: one for one in (*self._spread, *self._last)}).values())
        """The rows that were kept, in their order. The first and last of the table are all among them."""

    def _add(self, block: Block, width: int) -> None:
        columns = [block.column(index) for index in range(width)]
        used: Sequence[int] = range(len(block.rows))
        if not any(map(all, columns)):
            used = list(compress(used, map(any, zip(*columns, strict=True))))

        def record(index: int) -> Record:
            return Record(block.lines[index], block.rows[index], block.written[index] if block.written else "")

        wanted: set[int] = set()
        most = min(KEPT_ROWS, max(TOP_ROWS, KEPT_CELLS // max(1, width, len(self.filled)) ** 2))
        self.filled += [0] * (width - len(self.filled))
        for index, texts in enumerate(columns):
            filled, gaps = self.filled[index], self.height - self.filled[index]
            new = len(texts) - texts.count("")
            if new and filled < most:
                wanted.update(islice(compress(range(len(texts)), texts), most - filled))
            if new < len(used) and gaps < most:
                wanted.update(islice((row for row in used if not texts[row]), most - gaps))
            self.filled[index] += new
        self._kept.update((one.line, one) for one in map(record, wanted))
        self._spread += map(record, used[-self.height % self._stride :: self._stride])
        while len(self._spread) > 2 * KEPT_ROWS:
            self._spread, self._stride = self._spread[::2], 2 * self._stride
        self._last = [*self._last, *map(record, used[-LAST_ROWS:])][-LAST_ROWS:]
        self.height += len(used)
