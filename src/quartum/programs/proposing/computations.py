"""Stretches of the result that count something in a column, or are computed from two columns."""

import re
from collections.abc import Iterator
from decimal import localcontext
from itertools import permutations, product

from quartum.programs import costs
from quartum.programs.dates.reading import Reader
from quartum.programs.examples import Columns
from quartum.programs.proposing.amounts import amounts_in, notations_of
from quartum.programs.proposing.site import Site, Task, occurrences, uncut
from quartum.programs.steps import tokens
from quartum.programs.steps.computed import OPERATIONS, Arithmetic, Count, DaysBetween, FromSixties, InSixties, Without
from quartum.programs.steps.numbers import EXACT, Notation, read_number
from quartum.programs.steps.step import Step

MOST_COLUMNS = 8
"""Of those with numbers, and of those with dates."""

_DURATION = re.compile(r"(?<!\d)\d+(?::\d\d)+")


def computations(task: Task) -> Iterator[Site]:
    numbers = {span for kind in (tokens.NUMBER, tokens.COMMA_NUMBER) for span in kind.spans(task.result)}
    numbers |= {found.span() for found in _DURATION.finditer(task.result)}
    for columns, cost, step in (*_counts(task), *_durations(task), *_days(task), *_arithmetic(task)) if numbers else ():
        piece = step.run(task.text(columns))
        for start, end in sorted(span for span in numbers if task.result[slice(*span)] == piece):
            yield Site(start, end, columns, 0.0, uncut, [(cost, (step,))], shape_varies=True)
    row = task.examples[0].row
    for pair in permutations(task.columns, 2):
        if row[pair[1]].strip() and row[pair[1]] in row[pair[0]]:
            piece = Without().run(task.text(pair))
            for at in occurrences(piece, task.result):
                yield Site(at, at + len(piece), pair, 0.0, uncut, [(costs.REPLACE, (Without(),))], shape_varies=True)


def _counts(task: Task) -> Iterator[tuple[Columns, float, Step]]:
    """A small number fits some count by chance, so a second example must bear it out."""
    for column in task.columns if len(task.examples) > 1 else ():
        text = task.text(column)
        delimiters = [one for one in ",;|/\n" if one in text]
        for kind in (None, tokens.WORD, *map(tokens.fields, delimiters), *map(tokens.literal, delimiters)):
            yield column, costs.COUNT + (kind.cost if kind else 0.0), Count(kind)


def _durations(task: Task) -> Iterator[tuple[Columns, float, Step]]:
    for column in task.columns:
        yield column, costs.DURATION, FromSixties()
        for places, width in product((2, 3), (1, 2)):
            yield column, costs.DURATION + costs.UNSEEN_PADDING * (width - 1), InSixties(places, width)


def _days(task: Task) -> Iterator[tuple[Columns, float, Step]]:
    for order in ("MDY", "DMY") if len(task.columns) > 1 else ():
        reader = Reader(order)
        dated = [column for column in task.columns if (moment := reader.read(task.text(column))) and moment.date]
        for pair in permutations(dated[:MOST_COLUMNS], 2):
            yield pair, costs.TWO_COLUMNS + costs.DATE_ORDERS[order], DaysBetween(reader)


def _arithmetic(task: Task) -> Iterator[tuple[Columns, float, Step]]:
    for target in amounts_in(task.result) if len(task.columns) > 1 else ():
        numeric = [column for column in task.columns if read_number(task.text(column), target.point) is not None]
        notations = notations_of(task.result, target)
        has_decimals = target.point in task.result[target.start : target.end]
        for pair, operation in product(permutations(numeric[:MOST_COLUMNS], 2), OPERATIONS):
            value = Arithmetic(operation, target.point, Notation()).value(task.text(pair))
            with localcontext(EXACT):
                is_near = value is not None and abs(value - target.value) < 1
            is_mirror = operation in ("plus", "times") and pair[0] > pair[1]
            for cost, notation in notations if is_near and not is_mirror else ():
                is_usual = isinstance(notation.decimals, int) if has_decimals else notation.decimals == "needed"
                cost += costs.TWO_COLUMNS + costs.OTHER_DECIMALS * (not is_usual)
                yield pair, cost, Arithmetic(operation, target.point, notation)
