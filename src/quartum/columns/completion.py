"""Apply a plan to the rows of a table, and count what comes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from unicodedata import normalize

from quartum.columns.plan import Input, Plan
from quartum.columns.survey import Places
from quartum.formats.table_stream import Block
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
        self._in_own_form = partial(normalize, "NFD") if is_decomposed(texts) else None

    def of_blocks(self, blocks: Iterable[Block]) -> Iterator[tuple[Block, list[str | None]]]:
        return ((block, self.results(block)) for block in blocks)

    def results(self, block: Block) -> list[str | None]:
        """For each row, the text for its gap. None where it has no gap, or gets no text."""
        task, text_of = self.plan.task, self.plan.text or (lambda _: None)
        columns = {column: block.column(column) for column in task.sources}
        inputs: Sequence[Input] = (
            list(zip(*columns.values(), strict=True)) if len(columns) > 1 else columns[task.sources[0]]
        )
        read = [columns[column] for column in self.plan.read_columns or task.sources]
        has_input: Sequence[object] = list(map(any, zip(*read, strict=True))) if len(read) > 1 else read[0]
        is_gap = self._gaps(block)
        texts = [
            (text_of(given) or None) if gap and usable else None
            for given, gap, usable in zip(inputs, is_gap, has_input, strict=True)
        ]
        filled = len(texts) - texts.count(None)
        self.tally.filled += filled
        if self._listener or filled < sum(is_gap):
            for index in compress(range(len(texts)), is_gap):
                if has_input[index]:
                    self._record(block.lines[index], inputs[index], is_filled=bool(texts[index]))
                elif any(map(str.strip, block.rows[index])):
                    self.tally.without_input += 1
        return [text and self._in_own_form(text) for text in texts] if self._in_own_form else texts

    def _gaps(self, block: Block) -> list[bool]:
        target, entries = self.plan.task.target, self.plan.task.extent.lines
        is_gap = [not text for text in block.column(target)]
        is_all_entries = not block.lines or (block.lines[0] in entries and block.lines[-1] in entries)
        if is_all_entries and not self._fixed:
            return is_gap
        places = zip(is_gap, block.lines, strict=True)
        return [gap and line in entries and (line, target) not in self._fixed for gap, line in places]

    def _record(self, line: int, given: Input, *, is_filled: bool) -> None:
        if not is_filled:
            self.tally.add_unfit(line)
        if self._listener:
            self._listener(line, given, self.plan.transformation.apply(given) if is_filled else None)
