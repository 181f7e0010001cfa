"""Guess a column of an edited table from its other columns, by the results that are typed into it."""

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


@dataclass
class Lesson:
    """What the examples of one column teach."""

    column: int
    description: str = ""
    """What was learned, or else why nothing was."""
    guesses: dict[Cell, Inflection] = field(default_factory=dict)
    unfit: int = 0
    """How many gaps it does not fit."""
    check: list[int] = field(default_factory=list)
    """The words whose results would settle the most doubt."""


def lessons(table: EditedTable, progress: Progress) -> list[Lesson]:
    """One for each column that the log asks for.

    A plain table needs no asking. There it is also each column that had no texts, or whose few follow from the others.
    """
    if table.file.kind != "plain" and not any(table.by_example.values()):
        return []
    grid, words, columns = table.grid, list(table.grid.words), list(table.grid.columns)
    block = Block(range(1, len(words) + 1), [[text or "" for text in grid.row(word)] for word in words])
    extent = Extent(range(1, len(words) + 1), Record(0, [heading for heading, _ in grid.columns.values()]))
    cells = ((line, at, word, column) for line, word in enumerate(words, 1) for at, column in enumerate(columns))
    fixed = grid.sheet.fixed and {one[:2] for one in cells if not grid.sheet.fixed.isdisjoint(grid.places(*one[2:]))}
    survey = Survey([block], fixed)
    asked = [at for at, column in enumerate(columns) if _is_asked(table, column)]
    unasked = [at for at, column in enumerate(columns) if at not in asked and column not in table.by_example]
    partly_filled = [
        at for at in unasked if words and 0 < survey.filled[at] < len(words) and table.file.kind == "plain"
    ]

    def task_for(target: int) -> Task:
        """Another column that is being completed is no source."""
        task = Task.of(survey, extent, target)
        return task.reading([at for at in task.sources if at not in asked] or task.sources)

    tried = map(task_for, sorted(partly_filled, key=survey.filled.__getitem__)[:MOST_TRIED])
    tasks = [*map(task_for, asked if words else ()), *(one for one in tried if one.examples and follows(one))]
    return [_lesson(task, block, survey, words, columns[task.target], progress) for task in tasks]


def _is_asked(table: EditedTable, column: int) -> bool:
    if column in table.by_example or table.file.kind != "plain":
        return table.by_example.get(column, False)
    before = table.file.grid
    return column not in before.columns or not any(before.text(word, column) for word in before.words)


def _lesson(task: Task, block: Block, survey: Survey, words: list[int], column: int, progress: Progress) -> Lesson:
    if not task.examples:
        return Lesson(column, "Type the result of a row.")
    progress("Learning", 0, None)
    try:
        plan = Plan.best(task)
    except QuartumError as error:
        cause = (
            str(error).replace("lines ", "rows ", 1).replace("line ", "row ", 1).removesuffix(" Name them with --from.")
        )
        return Lesson(column, cause[0].upper() + cause[1:])
    if not plan.is_usable:
        return Lesson(column, "Nothing in the other columns gives these results yet. Type another.")
    lesson = Lesson(column, plan.transformation.description, check=[words[one.line - 1] for one in plan.doubtful()])

    def record(line: int, _: Input, answer: Answer | None) -> None:
        if answer:
            others = tuple((other.text, other.confidence) for other in answer.alternatives)
            guess = Inflection("", "", answer.text, answer.confidence, answer.reason, others)
            lesson.guesses[words[line - 1], column] = guess

    completion = Completion(plan, survey.fixed, record)
    for start in range(0, len(words), ROWS_AT_ONCE):
        progress("Filling", start, len(words))
        completion.results(Block(*(part[start : start + ROWS_AT_ONCE] for part in block[:2])))  # type: ignore[arg-type]
    lesson.unfit = completion.tally.unfit
    return lesson
