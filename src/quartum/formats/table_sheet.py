"""What a text table and a workbook's sheet have in common: rows of text, written back with a few cells changed."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class CellEdit(NamedTuple):
    """What to do to one cell. Only a workbook can show a tint and a comment."""

    text: str | None = None
    tint: str = ""
    """A colour as RRGGBB."""
    comment: str = ""


CellEdits = Mapping[tuple[int, int], CellEdit]
"""By index into `Sheet.rows`, then by column, from 0."""


class Sheet(Protocol):
    name: str
    """Its name in a workbook; empty for a text file."""
    rows: list[list[str]]
    """The text of each cell. Rows may differ in length."""
    lines: list[int]
    """For each row, the number by which its owner finds it in the file."""

    def render(self, changes: CellEdits) -> bytes:
        """The whole file, with everything else as it was."""
