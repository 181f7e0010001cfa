"""Some rows of a table, which can be taken a column at a time."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, overload

from quartum.formats.headers import Row, cell


class Grid(Sequence[Row]):
    """Rows of one width, held as one list of cells. It is much quicker to make than a list for each row."""

    def __init__(self, cells: list[str], width: int) -> None:
        self.cells, self.width = cells, width

    def __len__(self) -> int:
        return len(self.cells) // self.width

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        rows = range(0, len(self.cells), self.width)[index]
        if isinstance(rows, range):
            return [self.cells[start : start + self.width] for start in rows]
        return self.cells[rows : rows + self.width]

    def __iter__(self) -> Iterator[Row]:
        return iter(self[:])


class Block(NamedTuple):
    """Rows that follow each other."""

    lines: Sequence[int]
    """For each row, the number by which its owner finds it in the file."""
    rows: Sequence[Row]
    written: Sequence[str] = ()
    """In a text file, each row's own characters."""

    def widths(self) -> set[int]:
        return {self.rows.width} if isinstance(self.rows, Grid) else set(map(len, self.rows))

    def column(self, index: int) -> list[str]:
        """Its cells, without the spaces around them."""
        if isinstance(self.rows, Grid) and index < self.rows.width:
            return list(map(str.strip, self.rows.cells[index :: self.rows.width]))
        try:
            return list(map(str.strip, map(itemgetter(index), self.rows)))
        except IndexError:
            return [cell(row, index) for row in self.rows]
