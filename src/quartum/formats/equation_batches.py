"""The equations of a file, some thousands at a time, and a fast reader for the lines that need no second look."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.formats._native import cut_equations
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
    may_be_markdown = separator == "|" and "---" in text
    if len(wanted) not in (3, 4) or max(wanted) >= width or "#" in text or may_be_markdown:
        return None
    if not (cut := cut_equations(text, ord(separator), width, wanted)):
        return None
    equations, given = cut
    if columns.header and columns.header[wanted[0]] in map(itemgetter(0), equations):  # Joined files repeat it.
        return None
    fourths = [None if d in UNKNOWN else d for d in given] or [None] * len(equations)
    return Batch(range(first_line, first_line + len(equations)), tuple(equations), fourths, {})
