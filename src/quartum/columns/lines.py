"""Lines of text, transformed as they come by the examples in a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from quartum.columns.completion import Completion, Listener
from quartum.columns.extent import EVERY_LINE, Extent
from quartum.columns.plan import Plan
from quartum.columns.survey import Record
from quartum.columns.task import Task
from quartum.formats.blocks import Block
from quartum.formats.delimited import choose_separator, split_rows
from quartum.formats.table_stream import write_new
from quartum.formats.tables import SEPARATOR_OF
from quartum.formats.text import PathName, format_suffix

BLOCK_LINES = 2000
"""The first so many lines are evidence, as the gaps of a table are."""


class Lines:
    """Each is one input or, where the examples have several, a row of them."""

    def __init__(self, lines: Iterable[str], taught: Task, path: PathName) -> None:
        self._taught = taught
        rest = _blocks(iter(lines), len(taught.sources), path)
        self._first = next(rest, Block((), ()))
        self.blocks = chain([self._first], rest)

    def learn(self, listener: Listener | None = None) -> Completion:
        taught, width = self._taught, len(self._taught.sources)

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
        if suffix in (".csv", ".tsv"):
            texts = (write_new(text, SEPARATOR_OF[suffix]) for text in texts)
        yield "".join(f"{text}\n" for text in texts).encode()


def _blocks(lines: Iterator[str], width: int, path: PathName) -> Iterator[Block]:
    if width == 1:
        rows = ((number, [line]) for number, line in enumerate(lines, 1))
    else:
        first = list(islice(lines, BLOCK_LINES))
        split = split_rows(chain(first, lines), choose_separator(first), path)
        rows = ((number, cells[:width]) for number, cells, _ in split)
    while some := list(islice(rows, BLOCK_LINES)):
        yield Block(*zip(*some, strict=True))
