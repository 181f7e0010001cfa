"""Tell a sheet's rows of content from its empty rows, rules and notes."""

from collections.abc import Sequence

from quartum.tables.notation import plain_name

Row = Sequence[str]

TOP_ROWS = 30  # The header, or the first entry, is among so many rows of content.
SAMPLE_ROWS = 300
LONGEST_LEMMA = 5  # In words. Longer text that stands alone in its row is a note.


def cell(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def width(row: Row) -> int:
    """How many texts it has. A merged title repeats its text, and counts once."""
    return len(set(map(str.strip, row)) - {""})


def named(row: Row, names: Sequence[str]) -> list[int]:
    """The columns that have these headings, in the order of the names."""
    headings = [plain_name(text) for text in row]
    return [headings.index(name) for name in names if name in headings]


def is_content(row: Row) -> bool:
    if width(row) > 1:
        return not row[0].startswith("# ")
    text = max(map(str.strip, row), default="")
    note = text.startswith("#") or ": " in text or len(text.split()) > LONGEST_LEMMA
    return any(map(str.isalnum, text)) and not note


class Content:
    """The rows of content in a sheet, each known by its index among all the rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._indices = [index for index, row in enumerate(rows) if is_content(row)]
        self.top = self._indices[:TOP_ROWS]

    def sample(self, start: int) -> list[Row]:
        """The first rows from `start`, and some from all the rest."""
        rest = [index for index in self._indices if index >= start]
        return [self.rows[index] for index in (*rest[:TOP_ROWS], *rest[TOP_ROWS :: 1 + len(rest) // SAMPLE_ROWS])]
