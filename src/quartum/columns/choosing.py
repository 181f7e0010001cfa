"""Which column to complete, from which others, and under which header, where the user does not say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.columns.extent import Extent, Outline
from quartum.columns.plan import LEAST_LIKENESS, Plan
from quartum.columns.survey import Record, Survey
from quartum.columns.task import Task, examples_and_gaps
from quartum.formats.headers import count_texts

MOST_TRIED = 12
"""Of several partly filled columns, so many of the emptiest are tried."""
TRIAL_EXAMPLES, TRIAL_GAPS = 3, 8


class Choices(NamedTuple):
    """A column is named by its heading, its letters or its number."""

    target: str | None = None
    sources: Sequence[str] = ()
    header: int | None = None
    """Its line, or 0 for none."""
    examples_only: bool = False
    """Whether the table is there only to teach. The results are then in its last column."""


class NoColumnError(QuartumError):
    """The table has no column to complete, or none that is named so."""


def choose_task(survey: Survey, choices: Choices) -> Task:
    if not survey.records:
        raise NoColumnError("it is empty.")
    outline = Outline(survey)
    if choices.header is not None:
        return _task_within(outline.under(choices.header), survey, choices)
    names = [name for name in (choices.target, *choices.sources) if name and len(name) > 2]
    headed = outline.with_header(names)
    if headed is None or headed.header is None:
        return _task_within(outline.without_header(), survey, choices)
    first = next(one for one in survey.records if one.line == headed.header.line)
    bare = outline.without_header()
    # Under a row that names all its columns but one, it is an entry, however odd it looks.
    has_header_above = bare.header is not None and count_texts(bare.header.cells) > 1 and bare.header.line < first.line
    stands_out = not has_header_above and outline.looks_below(first.line).stands_out(first.cells)

    def from_first_row(task: Task | None) -> Task | None:
        """The task with the header as one of its entries, if it is one. `task` is that of the rows below."""
        with suppress(QuartumError):
            if task and (stands_out or follows(task)):
                whole = replace(Task.of(survey, bare, task.target, task.sources), passed_over=task.passed_over)
            elif choices.examples_only or not stands_out:
                whole = _task_within(bare, survey, choices)
            else:
                return None
            return whole if _is_entry(first, whole, stands_out) else None
        return None

    try:
        below = _task_within(headed, survey, choices)
    except NoColumnError:
        if whole := from_first_row(None):
            return whole
        raise
    return from_first_row(below) or below


def follows(task: Task) -> bool:
    """Whether the other columns give this one, by its first few examples. One alone is much the quickest to try."""
    trial = replace(task, gaps=task.gaps[:TRIAL_GAPS])
    try:
        may_follow = Plan(trial.first(1)).follows or max(map(task.likeness, task.sources)) >= LEAST_LIKENESS
        return may_follow and (plan := Plan.best(trial.first(TRIAL_EXAMPLES))).follows and plan.fits_most_gaps()
    except QuartumError:
        return False


def _is_entry(row: Record, task: Task, stands_out: bool) -> bool:
    """Whether a row that could be the header is a gap, or an example of the same kind as the others."""
    if row not in task.examples:
        return row in task.gaps and not stands_out
    if len(task.examples) == 1:
        return not task.gaps or (not stands_out and _is_made_of_its_input(row, Plan(task)))
    trial = replace(task, gaps=task.gaps[:TRIAL_GAPS])
    if not Plan(trial.first(1)).is_usable:
        return False
    others = replace(trial, examples=trial.examples[1 : 1 + TRIAL_EXAMPLES])
    return Plan(trial.first(TRIAL_EXAMPLES)).follows_plainly or Plan(others).gives(row)


def _is_made_of_its_input(row: Record, plan: Plan) -> bool:
    """Headings may share a word, as `Full Name` and `First Name` do. They are plain words, and some are new."""
    is_plain_words = row.text(plan.task.target).replace(" ", "").isalpha()
    adds_words = any(len(text.strip()) > 1 and " " in text for text in plan.learned.constants)
    return plan.follows and not (is_plain_words and adds_words)


def _task_within(extent: Extent, survey: Survey, choices: Choices) -> Task:
    width = len(survey.filled)
    try:
        sources = list(dict.fromkeys(column for names in choices.sources for column in extent.find_all(names, width)))
        named = None if choices.target is None else extent.find(choices.target, width)
    except QuartumError as error:
        raise NoColumnError(str(error)) from None
    if named in sources:
        raise QuartumError(f"{extent.name(named)} cannot come from itself. Leave it out of --from.")
    others = [column for column in range(width) if column not in sources and survey.filled[column]]
    if named is not None or choices.examples_only:
        targets = others[-1:] if named is None else [named]
    else:
        partly_filled = (column for column in others if all(examples_and_gaps(survey, extent, column)))
        targets = sorted(partly_filled, key=survey.filled.__getitem__)[:MOST_TRIED]
    tasks = [task for target in targets if (task := Task.of(survey, extent, target, sources)).examples]
    if not tasks:
        raise NoColumnError(_why_no_task(survey, extent, choices, named))
    return tasks[0] if len(tasks) == 1 else _only_one_that_follows(tasks, survey)


def _only_one_that_follows(tasks: Sequence[Task], survey: Survey) -> Task:
    """A column of remarks or of middle names is partly filled too, but nothing gives it, or it is mostly full."""
    mostly_empty = [task for task in tasks if 2 * survey.filled[task.target] <= survey.height + 1]
    following = list(filter(follows, mostly_empty)) or [
        task for task in tasks if task not in mostly_empty and follows(task)
    ]
    if len(following) == 1:
        return replace(following[0], passed_over=[task.target for task in tasks if task is not following[0]])
    *others, last = (task.extent.name(task.target) for task in sorted(following or tasks, key=lambda one: one.target))
    error = QuartumError if following else NoColumnError
    raise error(f"{', '.join(others)} and {last} are partly filled. Name the one to complete with --to.")


def _why_no_task(survey: Survey, extent: Extent, choices: Choices, named: int | None) -> str:
    if choices.examples_only:
        return "it has no examples. Give one a line: an input and its result, with a tab between them."
    if max(count_texts(one.cells) for one in survey.records) < 2:
        return "it has one column. Type the result of a row or two into a second, or give --examples."
    cause = "no column is partly filled" if named is None else f"{extent.name(named)} has no example"
    message = f"{cause}. Type the result of a row or two beside their inputs, and leave the other rows empty."
    if extent.header:
        return f"{message} Line {extent.header.line} was read as the header; if it is none, add --header 0."
    return message
