"""The equations of a file, some thousands at a time, and a fast reader for the lines that need no second look."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats.colons import UNKNOWN
from quartum.formats.equation_columns import Columns

BATCH_CHARACTERS = 1 << 15


class Row(NamedTuple):
    line: int
    terms: tuple[str, ...]
    """A, B and C, and D where it is given; nothing on a bad line."""
    error: QuartumError | None = None


class Batch(NamedTuple):
    """Rows, by their columns."""

    lines: Sequence[int]
    equations: Sequence[tuple[str, ...]]
    """A, B and C; nothing on a bad line."""
    fourths: Sequence[str | None]
    errors: dict[int, QuartumError]
    """By index."""

    def rows(self) -> Iterator[Row]:
        for index, (line, terms, d) in enumerate(zip(self.lines, self.equations, self.fourths, strict=True)):
            error = self.errors.get(index)
            yield Row(line, () if error else terms if d is None else (*terms, d), error)


def in_batches(rows: Iterable[Row]) -> Iterator[Batch]:
    rest = iter(rows)
    for first in rest:
        some = list(chain([first], islice(rest, BATCH_CHARACTERS // max(32, sum(map(len, first.terms))))))
        yield Batch(
            [row.line for row in some],
            [row.terms[:3] for row in some],
            [row.terms[3] if len(row.terms) > 3 else None for row in some],
            {index: row.error for index, row in enumerate(some) if row.error},
        )


def read_plain(text: str, first_line: int, separator: str, columns: Columns) -> Batch | None:
    """Whole lines without quotes, if each is an equation of the same shape; None if any may be something else."""
    width = text.count(separator, 0, text.find("\n")) + 1
    wanted = columns.named or range(columns.margin, width)
    if not text.endswith("\n") or len(wanted) not in (3, 4) or max(wanted) >= width or "#" in text:
        return None
    # Each line end becomes a cell, so they fall in one column exactly if the lines are equally wide.
    marked = text.replace("\n", f"{separator}\n{separator}")
    cells, count = marked.split(separator), (len(marked) - len(text)) // 2
    if len(cells) != count * (width + 1) + 1 or cells[width :: width + 1].count("\n") != count:
        return None
    a, b, c, *rest = ([*map(str.strip, cells[column : -1 : width + 1])] for column in wanted)
    may_repeat_header = bool(columns.header) and columns.header[wanted[0]] in a
    may_be_markdown = separator == "|" and "---" in text
    if may_repeat_header or may_be_markdown or not (all(a) and all(b) and all(c)):
        return None
    fourths = [None if d in UNKNOWN else d for d in rest[0]] if rest else [None] * count
    return Batch(range(first_line, first_line + count), tuple(zip(a, b, c, strict=True)), fourths, {})
