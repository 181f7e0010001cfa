"""Guess a column of an edited table from its other columns, by the results that are typed into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress
from quartum.columns.choosing import MOST_TRIED, follows
from quartum.columns.completion import Completion
from quartum.columns.extent import Extent
from quartum.columns.plan import Plan
from quartum.columns.survey import Record, Survey
from quartum.columns.task import Input, Task
from quartum.editing.arrangement import Cell
from quartum.editing.replay import EditedTable
from quartum.formats.blocks import Block
from quartum.language.entries import Inflection
from quartum.solving.answer import Answer

ROWS_AT_ONCE = 500
_LINE = re.compile(r"\bline(?=s? \d)")


@dataclass
class Lesson:
    """What the examples of one column teach."""

    column: int
    description: str = ""
    """What was learned, or else why nothing was."""
    sources: list[int] = field(default_factory=list)
    """The columns that the results come from."""
    guesses: dict[Cell, Inflection] = field(default_factory=dict)
    unfit: int = 0
    """How many gaps it does not fit."""
    check: list[int] = field(default_factory=list)
    """The words whose results would settle the most doubt."""


def lessons(table: EditedTable, progress: Progress) -> list[Lesson]:
    """One for each column that the log asks for.

    A plain table needs no asking. There it is also each column that had no texts, or whose few follow from the others.
    """
    if not table.grid.words or (table.file.kind != "plain" and not any(table.by_example.values())):
        return []
    rows = _Rows(table, progress)
    return [rows.lesson(task) for task in rows.tasks()]


class _Rows:
    """The grid as `columns` takes a table: a word is known by its line, from 1, and a column by its index."""

    def __init__(self, table: EditedTable, progress: Progress) -> None:
        self._table, self._progress, grid = table, progress, table.grid
        self._words, self._columns = list(grid.words), list(grid.columns)
        self._lines = range(1, len(self._words) + 1)
        self._rows = [[text or "" for text in grid.row(word)] for word in self._words]
        self._extent = Extent(self._lines, Record(0, [heading for heading, _ in grid.columns.values()]))
        fixed = {
            (line, at)
            for line, word in (zip(self._lines, self._words, strict=True) if grid.sheet.fixed else ())
            for at, column in enumerate(self._columns)
            if not grid.sheet.fixed.isdisjoint(grid.places(word, column))
        }
        self._survey = Survey([Block(self._lines, self._rows)], fixed)
        self._asked = [at for at, column in enumerate(self._columns) if _is_asked(table, column)]

    def tasks(self) -> Iterator[Task]:
        yield from map(self._task, self._asked)
        if self._table.file.kind == "plain":
            filled, said = self._survey.filled, self._table.by_example
            undecided = (at for at, column in enumerate(self._columns) if at not in self._asked and column not in said)
            partly_filled = sorted((at for at in undecided if 0 < filled[at] < len(self._rows)), key=filled.__getitem__)
            for task in map(self._task, partly_filled[:MOST_TRIED]):
                self._progress("Learning", 0, None)
                if task.examples and task.gaps and follows(task):
                    yield task

    def _task(self, target: int) -> Task:
        """Another column that is being completed is no source."""
        task = Task.of(self._survey, self._extent, target)
        return task.reading([at for at in task.sources if at not in self._asked] or task.sources)

    def lesson(self, task: Task) -> Lesson:
        column = self._columns[task.target]
        if not task.examples:
            return Lesson(column, "Type the result of a row.")
        self._progress("Learning", 0, None)
        try:
            plan = Plan.best(task)
        except QuartumError as error:
            return Lesson(column, _LINE.sub("row", str(error)).removesuffix(" Name them with --from."))
        if not plan.is_usable:
            return Lesson(column, "Nothing in the other columns gives these results yet. Type another.")
        lesson = Lesson(column, plan.transformation.description, [self._columns[at] for at in plan.read_columns])
        lesson.check = [self._words[one.line - 1] for one in plan.doubtful()]
        self._complete(lesson, plan)
        return lesson

    def _complete(self, lesson: Lesson, plan: Plan) -> None:
        def record(line: int, _: Input, answer: Answer | None) -> None:
            if answer:
                others = tuple((other.text, other.confidence) for other in answer.alternatives)
                guess = Inflection("", "", answer.text, answer.confidence, answer.reason, others)
                lesson.guesses[self._words[line - 1], lesson.column] = guess

        completion = Completion(plan, self._survey.fixed, record)
        for start in range(0, len(self._rows), ROWS_AT_ONCE):
            self._progress("Filling", start, len(self._rows))
            part = slice(start, start + ROWS_AT_ONCE)
            completion.results(Block(self._lines[part], self._rows[part]))
        lesson.unfit = completion.tally.unfit


def _is_asked(table: EditedTable, column: int) -> bool:
    if column in table.by_example or table.file.kind != "plain":
        return table.by_example.get(column, False)
    before = table.file.grid
    return column not in before.columns or not any(before.text(word, column) for word in before.words)
