"""Lines of text, transformed as they come by the examples in a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from quartum.base.errors import QuartumError
from quartum.columns.completion import Completion, Listener
from quartum.columns.extent import EVERY_LINE, Extent
from quartum.columns.plan import Plan
from quartum.columns.survey import Record
from quartum.columns.task import Task
from quartum.formats.blocks import Block
from quartum.formats.delimited import choose_separator, split_rows
from quartum.formats.headers import count_texts
from quartum.formats.table_stream import write_new
from quartum.formats.tables import SEPARATOR_OF
from quartum.formats.text import PathName, format_suffix

BLOCK_LINES = 2000
"""The first so many lines are evidence, as the gaps of a table are."""
_DELIMITED = (".csv", ".tsv")
_ARROW = re.compile(r'[^"]+ (->|-->|=>|→) ')


class Lines:
    """Each is one input or, where the examples have several, a row of them."""

    def __init__(self, lines: Iterable[str], taught: Task, path: PathName) -> None:
        self._taught = taught
        rest = _blocks(_rows(iter(lines), taught, path))
        self._first = next(rest, Block((), ()))
        self.blocks = chain([self._first], rest)

    def learn(self, listener: Listener | None = None) -> Completion:
        taught, width = self._taught, len(self._taught.sources)
        if all(map(_has_arrow, taught.examples)):
            raise QuartumError("its examples have arrows. Put a tab between an input and its result instead.")

        def reordered(record: Record) -> Record:
            return record._replace(cells=[record.text(column) for column in (*taught.sources, taught.target)])

        extent = Extent(EVERY_LINE, taught.extent.header and reordered(taught.extent.header))
        gaps = [one for one in map(Record, self._first.lines, self._first.rows) if any(map(str.strip, one.cells))]
        task = Task(extent, width, tuple(range(width)), list(map(reordered, taught.examples)), gaps)
        return Completion(Plan.best(task), listener=listener)


def as_lines(results: Iterable[Iterable[str | None]], target: PathName = "") -> Iterator[bytes]:
    """A line for each, empty for None. They are cells of one column if the name `target` is a spreadsheet's."""
    suffix = format_suffix(target)
    for block in results:
        texts = (text or "" for text in block)
        if suffix in _DELIMITED:
            texts = (write_new(text, SEPARATOR_OF[suffix]) for text in texts)
        yield "".join(f"{text}\n" for text in texts).encode()


def _has_arrow(example: Record) -> bool:
    """`Ann Lee -> Lee, A.` is cut at its comma, and would teach something else."""
    return "\t" not in example.written and bool(_ARROW.match(example.written))


def _rows(lines: Iterator[str], taught: Task, path: PathName) -> Iterator[tuple[int, Sequence[str]]]:
    """With one input, a line is taken whole, unless it is in a CSV or TSV file, whose cells may be quoted."""
    width = len(taught.sources)
    if width == 1 and format_suffix(path) not in _DELIMITED:
        return ((number, [line]) for number, line in enumerate(lines, 1))
    first = list(islice(lines, BLOCK_LINES))
    separator = choose_separator(first)
    rows = split_rows(chain(first, lines), separator, path)
    if width > 1:
        return ((number, cells[:width]) for number, cells, _ in rows)
    inputs_have_separator = any(separator in one.text(taught.sources[0]) for one in taught.examples)
    cut = [count_texts(cells) > 1 for _, cells, _ in split_rows(first, separator, lenient=True) if any(cells)]
    if 2 * sum(cut) > len(cut) and not inputs_have_separator:
        cause = "it has several columns, and the examples have one input."
        raise QuartumError(f"{cause} Type the examples into the table itself, and drop --examples.", path=path)
    return ((number, [written] if any(cells[1:]) else cells[:1]) for number, cells, written in rows)


def _blocks(rows: Iterator[tuple[int, Sequence[str]]]) -> Iterator[Block]:
    while some := list(islice(rows, BLOCK_LINES)):
        yield Block(*zip(*some, strict=True))
