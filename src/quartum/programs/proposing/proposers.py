"""Ask every proposer about every column."""

from collections.abc import Iterator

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
            yield from copies(task, column, cutter)
            yield from copies_of_digits(task, column)
            yield from regroupings(task, column)
            yield from masks(task, column, cutter)
            yield from amounts(task, column, cutter)
        yield from rewrites(task, column, cutter)
        yield from dates(task, column, cutter)
    yield from computations(task)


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
