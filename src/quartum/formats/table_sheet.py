"""What a text table and a workbook's sheet have in common: rows of text, written back with a few cells changed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName

MAX_SPAN = 5_000_000
ERRORS = {"#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
"""What a spreadsheet shows, and saves in CSV, for a formula that fails."""


class Tint(StrEnum):
    """As RRGGBB. A fill of just these colours is taken for ours, in files of every version, and any other is kept."""

    GREEN = "D5EFD9"
    YELLOW = "FFF2C2"
    ORANGE = "FFD9B3"
    RED = "F7B9C0"


class CellEdit(NamedTuple):
    """What to do to one cell. Only a workbook shows a tint and a comment.

    They replace those of an earlier edit and never the user's own, so `CellEdit()` clears our marks from a cell.
    """

    text: str | None = None
    tint: Tint | None = None
    comment: str = ""
    like: int = 0
    """The line of a cell in the same column. Where that holds a number, a date or a truth value, so does this one, in
    the same format, if its text reads as one."""
    alone: bool = False
    """Whether the cell must stand by itself, as a new one must. A merged range that holds it is dissolved."""


CellEdits = dict[tuple[int, int], CellEdit]
"""By index into `Sheet.rows`, then by column, from 0."""


class Sheet(Protocol):
    @property
    def name(self) -> str:
        """Its name in a workbook; empty for a text file."""

    @property
    def rows(self) -> list[list[str]]:
        """The text of each cell. Rows may differ in length."""

    @property
    def lines(self) -> list[int]:
        """For each row, the number by which its owner finds it in the file."""

    @property
    def fixed(self) -> Collection[tuple[int, int]]:
        """The cells that are no gaps even if they look empty: formulas, errors, pictures, the rest of merged ranges."""

    @property
    def merged(self) -> Sequence[Sequence[tuple[int, int]]]:
        """The cells of each merged range, the one that shows first."""

    @property
    def protected(self) -> Mapping[tuple[int, int], str]:
        """The cells whose change would break others, each with a sentence that says why."""

    def render(self, edits: CellEdits, /) -> bytes:
        """The whole file, with everything else as it was."""


class Preview(Protocol):
    """A sheet that is not yet in memory, so that one that is too large can be refused at little cost."""

    @property
    def name(self) -> str: ...

    def scan(self) -> Iterator[list[str]]:
        """Its rows, one by one."""

    def count_rows(self, enough: int) -> int:
        """How many rows hold anything. Counting may stop once there are `enough`."""


def moved(edits: CellEdits, shown_in: Mapping[tuple[int, int], tuple[int, int]]) -> CellEdits:
    """The edits, with each in a merged range moved to the cell that shows. New text wins over a mere mark."""
    marks_first = sorted(edits.items(), key=lambda item: item[1].text is not None)
    return {place if edit.alone else shown_in.get(place, place): edit for place, edit in marks_first}


def merged_ranges(shown_in: Mapping[tuple[int, int], tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """The cells of each merged range, from the cell in which each one shows."""
    ranges: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for place, first in sorted(shown_in.items()):
        ranges.setdefault(first, []).append(place)
    return list(ranges.values())


def check_span(cells: int, name: str, path: PathName) -> None:
    """Refuse a workbook's sheet whose rows, each up to its last value, have too many cells."""
    if cells > MAX_SPAN:
        raise QuartumError(f"sheet {name!r} spans more than {MAX_SPAN:,} cells. Split it.", path=path)
