"""Tell a sheet's rows of content from its empty rows, rules and notes."""

from collections.abc import Iterable, Iterator, Sequence

from quartum.formats.headers import Row, cell, count_texts

TOP_ROWS = 30  # The header, or the first entry, is among so many rows of content.
SAMPLE_ROWS = 300
LONGEST_LEMMA = 5  # In words. Longer text that stands alone in its row is a note.


def is_content(row: Row) -> bool:
    """Whether a row can be a header or an entry: not empty, a rule, a comment or a sentence on its own."""
    ends_differ = len(row) > 1 and "" != row[0].strip() != row[-1].strip() != ""  # The usual case, and quick to see.
    if ends_differ or count_texts(row) > 1:
        return not row[0].startswith("# ")
    text = max(map(str.strip, row), default="")
    is_note = text.startswith("#") or ": " in text or len(text.split()) > LONGEST_LEMMA
    return any(map(str.isalnum, text)) and not is_note


def carried_labels(rows: Iterable[Row], columns: Sequence[int]) -> Iterator[list[str]]:
    """Each row's labels. An empty one, unless it is the last, is that of the row above: a tense is written once."""
    labels = [""] * len(columns)
    for row in rows:
        own = [cell(row, column) for column in columns]
        labels = [text or above for text, above in zip(own[:-1], labels, strict=False)] + own[-1:]
        yield [label for label in labels if label] if any(own) else []


class Content:
    """The rows of content in a sheet, each known by its index among all the rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._indices = [index for index, row in enumerate(rows) if is_content(row)]
        self.top = {index: rows[index] for index in self._indices[:TOP_ROWS]}

    def body(self, start: int) -> list[Row]:
        """All the rows from `start`."""
        return [self.rows[index] for index in self._indices if index >= start]

    def sample(self, start: int) -> list[Row]:
        """The first rows from `start`, and some from all the rest."""
        rest = self.body(start)
        step = 1 + len(rest) // SAMPLE_ROWS
        return [*rest[:TOP_ROWS], *rest[TOP_ROWS::step]]
