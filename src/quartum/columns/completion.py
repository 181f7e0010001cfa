"""Apply a plan to the rows of a table, and count what comes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from quartum.columns.plan import Plan
from quartum.columns.survey import Places
from quartum.columns.task import Input
from quartum.formats.blocks import Block
from quartum.programs.bulk import Cells, texts_of
from quartum.solving.answer import Answer
from quartum.tables.notation import is_decomposed

NAMED_LINES = 3
Listener = Callable[[int, Input, Answer | None], None]
"""Is told the line, the input and the answer of each gap."""


@dataclass
class Tally:
    filled: int = 0
    unfit: int = 0
    """Gaps that the transformation does not fit."""
    first_unfit: list[int] = field(default_factory=list)
    without_input: int = 0
    """Gaps whose rows have nothing in the columns that it reads."""

    def add_unfit(self, line: int) -> None:
        self.unfit += 1
        if len(self.first_unfit) < NAMED_LINES:
            self.first_unfit.append(line)


class Completion:
    def __init__(self, plan: Plan, fixed: Places = (), listener: Listener | None = None) -> None:
        self.plan, self.tally = plan, Tally()
        self._fixed, self._listener = fixed, listener
        task = plan.task
        texts = (one.text(column) for one in (*task.examples, *task.gaps) for column in (*task.sources, task.target))
        self._is_decomposed = is_decomposed(texts)

    def of_blocks(self, blocks: Iterable[Block]) -> Iterator[tuple[Block, list[str | None]]]:
        return ((block, self.results(block)) for block in blocks)

    def results(self, block: Block) -> list[str | None]:
        """For each row, the text for its gap. None where it has no gap, or gets no text."""
        columns = {column: block.column(column) for column in self.plan.task.sources}
        read = [columns[column] for column in self.plan.read_columns or columns]
        wanted = self._gaps(block)
        if not any(map(all, read)):
            has_input = list(map(any, zip(*read, strict=True)))
            self.tally.without_input += sum(
                any(map(str.strip, block.rows[row])) for row in wanted if not has_input[row]
            )
            wanted = [row for row in wanted if has_input[row]]
        is_every_row = len(wanted) == len(block.rows)
        inputs = [texts if is_every_row else [texts[row] for row in wanted] for texts in columns.values()]
        found: list[str | None] = texts_of(self.plan.learned, inputs) if self.plan.is_usable else [None] * len(wanted)
        self._record((block.lines[row] for row in wanted), inputs, found)
        if self._is_decomposed:
            found = [text and normalize("NFD", text) for text in found]
        return found if is_every_row else list(map(dict(zip(wanted, found, strict=True)).get, range(len(block.rows))))

    def _gaps(self, block: Block) -> Sequence[int]:
        """The indexes of the rows that have a gap."""
        target, entries = self.plan.task.target, self.plan.task.extent.lines
        given = block.column(target)
        if not self._fixed and not any(given) and given and block.lines[0] in entries and block.lines[-1] in entries:
            return range(len(given))
        blank = ((row, line) for row, line in enumerate(block.lines) if not given[row])
        return [row for row, line in blank if line in entries and (line, target) not in self._fixed]

    def _record(self, lines: Iterable[int], inputs: Cells, found: Sequence[str | None]) -> None:
        self.tally.filled += sum(map(bool, found))
        if all(found) and not self._listener:
            return
        for line, row, text in zip(lines, zip(*inputs, strict=True), found, strict=True):
            if not text:
                self.tally.add_unfit(line)
            if self._listener:
                given = row if len(row) > 1 else row[0]
                self._listener(line, given, self.plan.transformation.apply(given) if text else None)
