"""A stretch of an example's result, with the ways to write it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from quartum.programs.examples import Columns, Example, Row, cell
from quartum.programs.steps.step import Step
from quartum.text.styles import is_turkic

Steps = tuple[Step, ...]
Way = tuple[float, Steps]
"""Steps, after their cost."""

MOST_WAYS = 400


@dataclass(frozen=True)
class Task:
    """What the proposers know. They explain the first example, the seed, and the search checks the others."""

    examples: list[Example]
    others: list[Row]

    @property
    def result(self) -> str:
        return self.examples[0].result

    @property
    def columns(self) -> range:
        return range(len(self.examples[0].row))

    @cached_property
    def turkic(self) -> bool:
        return any(is_turkic("".join(row) + result) for row, result in self.examples)

    def text(self, column: Columns) -> str:
        return cell(self.examples[0].row, column)

    def texts(self, column: Columns) -> list[str]:
        return [cell(row, column) for row, _ in self.examples]


@dataclass
class Site:
    """Any of the cuts, followed by any of the edits, gives the result from `start` to `end`."""

    start: int
    end: int
    column: Columns
    floor: float
    """About the least that the cuts cost. They are only listed if the search comes to need them."""
    cuts: Callable[[], list[Way]]
    edits: list[Way]
    taken: tuple[int, int] = (0, 0)
    """The span of the column that the cuts keep, where no other part is likely to use it too."""
    shape_varies: bool = False
    """Whether rows may well give it in other shapes, as they do a number, a date or a list."""
    least: float = field(init=False)

    def __post_init__(self) -> None:
        self.edits = cheapest(self.edits, MOST_WAYS)
        self.least = self.floor + self.edits[0][0]

    @cached_property
    def ways(self) -> list[tuple[float, Steps, Steps]]:
        """The cost, the cuts and the edits of each way, cheapest first."""
        ways = [
            (cut_cost + edit_cost, cuts, edits)
            for rank, (cut_cost, cuts) in enumerate(self.cuts())
            for edit_cost, edits in self.edits[: max(4, MOST_WAYS // (rank + 1))]
        ]
        return sorted(ways, key=itemgetter(0))[:MOST_WAYS]


def uncut() -> list[Way]:
    return [(0.0, ())]


def cheapest(ways: Iterable[Way], most: int) -> list[Way]:
    return sorted(ways, key=itemgetter(0))[:most]


def occurrences(part: str, text: str) -> list[int]:
    found, at = [], text.find(part) if part else -1
    while at >= 0:
        found.append(at)
        at = text.find(part, at + 1)
    return found
