"""Ask every proposer about every column."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from quartum.programs import costs
from quartum.programs.dates.reading import date_spans
from quartum.programs.examples import Columns
from quartum.programs.proposing.amounts import amounts
from quartum.programs.proposing.codes import copies_of_digits, masks, regroupings
from quartum.programs.proposing.computations import computations
from quartum.programs.proposing.copies import copies
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.dates import dates
from quartum.programs.proposing.rewrites import rewrites
from quartum.programs.proposing.site import Site, Task


def sites_of(task: Task) -> Iterator[Site]:
    for column in (*task.columns, *_joint_columns(task)):
        text, *rivals = task.texts(column)
        cutter = Cutter(text, rivals)
        if isinstance(column, int):
            yield from _dearer_in_dates(copies(task, column, cutter), text)
            yield from copies_of_digits(task, column)
            yield from regroupings(task, column)
            yield from masks(task, column, cutter)
            yield from _dearer_in_dates(amounts(task, column, cutter), text)
        yield from _dearer_in_dates(rewrites(task, column, cutter), text)
        yield from dates(task, column, cutter)
    yield from computations(task)


def _dearer_in_dates(sites: Iterable[Site], text: str) -> Iterator[Site]:
    """So that a year, a month or a day is read from its date, and not cut out of it."""
    spans = date_spans(text)
    for site in sites:
        start, end = site.taken
        if any(first <= start < end <= last for first, last in spans) and (start, end) not in spans:
            site = replace(site, edits=[(cost + costs.CUT_FROM_A_DATE, steps) for cost, steps in site.edits])
        yield site


def _joint_columns(task: Task) -> list[Columns]:
    """Columns to read as one: from the first to the last that the result shows, and three short ones side by side."""
    row = task.examples[0].row
    shown = [column for column in task.columns if row[column].strip() and row[column].lower() in task.result.lower()]
    joints = [tuple(range(shown[0], shown[-1] + 1))] if len(shown) > 1 else []
    for first in task.columns[:-2]:
        three = row[first : first + 3]
        if sum(cell.strip().isdecimal() for cell in three) >= 2 and all(cell.strip().isalnum() for cell in three):
            joints.append((first, first + 1, first + 2))
    return list(dict.fromkeys(joints))
