"""Stretches of the result that come from a code, such as a telephone's or a card's number."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from quartum.programs import costs
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.site import Site, Task, Way, occurrences, uncut
from quartum.programs.shapes import shape
from quartum.programs.steps.edits import Each, Mask, Regroup
from quartum.programs.steps.step import Step
from quartum.programs.steps.tokens import DIGITS

LEAST_DIGITS, MOST_DIGITS = 7, 40
ROWS_FOR_SHAPES = 200


def regroupings(task: Task, column: int) -> Iterator[Site]:
    """Where the result has all the column's digits, in their order."""
    text = task.text(column)
    digits = re.findall(r"\d", text)
    if LEAST_DIGITS <= len(digits) <= MOST_DIGITS and (found := re.search(r"\W{0,3}".join(digits), task.result)):
        layout = re.sub(r"\d", "9", found[0])
        if layout.strip("9") and found[0] not in text:
            cost = costs.REGROUP + costs.CONSTANT_PUNCTUATION * len(set(layout) - {"9"})
            edits: list[Way] = [(cost, (Regroup(layout),))]
            yield Site(*found.span(), column, 0.0, uncut, edits, (0, len(text)))


def copies_of_digits(task: Task, column: int) -> Iterator[Site]:
    """Copies from the digits alone, for numbers that each row punctuates in its own way, as it does a telephone's."""
    only_digits = Each(DIGITS)
    digits, *rivals = (only_digits.run(text) or "" for text in task.texts(column))
    rows = task.texts(column) + [row[column] for row in task.others[:ROWS_FOR_SHAPES]]
    if (
        not LEAST_DIGITS <= len(digits) <= MOST_DIGITS
        or any(map(str.isalpha, task.text(column)))
        or len(set(map(shape, rows))) < 2
    ):
        return
    cutter = Cutter(digits, rivals)
    for start, end in DIGITS.spans(task.result):
        for at in occurrences(task.result[start:end], digits)[:3]:
            cuts = partial(_after, only_digits, partial(cutter.cuts, at, at + end - start))
            yield Site(start, end, column, costs.ONLY_DIGITS + costs.CHARACTERS, cuts, uncut())


def masks(task: Task, column: int, cutter: Cutter) -> Iterator[Site]:
    """Where the result is the column with a stretch of it blanked out, such as `****-1234`."""
    text, result = cutter.text, task.result
    if len(text) == len(result):
        changed = [at for at, (one, other) in enumerate(zip(text, result, strict=True)) if one != other]
        if len(changed) > 2:
            start, end, mask = changed[0], changed[-1] + 1, Mask(result[changed[0]])
            if mask.run(text[start:end]) == result[start:end]:
                cuts = partial(cutter.cuts, start, end)
                yield Site(start, end, column, 0.0, cuts, [(costs.MASK, (mask,))], (start, end), shape_varies=True)


def _after(first: Step, cuts: Callable[[], list[Way]]) -> list[Way]:
    return [(cost + costs.ONLY_DIGITS, (first, *steps)) for cost, steps in cuts()]
