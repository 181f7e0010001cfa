"""Tell from the start of a file which column holds the words and which their counts, or that it is running text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean, mode

from quartum.errors import QuartumError
from quartum.formats.delimited import split_rows
from quartum.formats.text import PathName

SAMPLE_LINES, HEADING_ROWS = 200, 5
# The entries of a list are this short on average; longer lines are running text.
MOST_WORDS, MOST_CHARACTERS = 3, 100

GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’\u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
DECIMAL = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
WORD_HEADING = re.compile(r"(?:word ?_?form|word|form|token|term)s?", re.IGNORECASE)
COUNT_HEADING = re.compile(r"count|freq|occurrence", re.IGNORECASE)

Row = Sequence[str]


@dataclass(frozen=True)
class Columns:
    separator: str
    """Between cells; a space stands for numbers beside the entry, and nothing for the entry alone."""
    word: int = 0
    count: int | None = None
    heading_rows: int = 0
    decimal: bool = False
    """Whether 1.234 is a fraction, as other counts of the file are, or a whole number."""

    def rows(self, lines: Iterable[str], path: PathName | None = None) -> Iterator[tuple[int, Row]]:
        for number, cells in split_rows(lines, self.separator.strip(" ") or "\t", path):
            if self.separator == " ":
                yield number, _numbers_apart(" ".join(cells))
            else:
                yield number, [cell.strip() for cell in (cells if self.separator else [" ".join(cells)])]

    def word_in(self, row: Row) -> str:
        return _cell(row, self.word)

    def count_in(self, row: Row) -> float | None:
        """The count, 1 where none is given, or None where it is not a number."""
        text = "" if self.count is None else _cell(row, self.count)
        if not text:
            return 1
        grouped, decimal = GROUPED.fullmatch(text), DECIMAL.fullmatch(text)
        if grouped and not (decimal and self.decimal):
            whole = text[: grouped.start(2) - 1] if grouped[2] else text
            return float(f"{whole.replace(grouped[1], '')}.{grouped[2] or 0}")
        return float(text.replace(",", ".")) if decimal else None


def find_columns(start: str, *, surely_list: bool = False) -> Columns | None:
    """The layout of a list that begins with `start`, or None for running text."""
    lines = [line for line in start.split("\n") if line.strip()][:SAMPLE_LINES]
    for separator in "\t;| ,":  # The comma comes last, since it also stands inside numbers.
        rows: list[Row] = []
        with suppress(QuartumError):  # Prose need not be valid CSV.
            rows.extend(row for _, row in Columns(separator).rows(lines) if any(row))
        if rows and (columns := _table(rows, separator)):
            return columns if surely_list or _short([columns.word_in(row) for row in rows]) else None
    joined = sum(len(re.findall(r"[^\W\d][\t,;|]\s*\w", line)) for line in lines)
    return Columns("") if surely_list or (_short(lines) and 2 * joined <= len(lines)) else None


def _table(rows: Sequence[Row], separator: str) -> Columns | None:
    width = mode(len(row) for row in reversed(rows))
    body = [row for row in rows if len(row) == width]
    if width < 2 or 2 * len(body) < len(rows):
        return None
    filled = [column for column in range(width) if any(row[column] for row in body)]
    numeric = [column for column in filled if _mostly_numbers([row[column] for row in body])]
    if separator == " " and numeric in ([], filled):
        return None
    heading_rows = _count_heading_rows(rows, numeric) if len(filled) > 1 else 0
    if len(filled) > 1 and not numeric and not heading_rows:
        return None
    return _choose_columns(rows, separator, heading_rows, filled, numeric)


def _count_heading_rows(rows: Sequence[Row], numeric: Sequence[int]) -> int:
    """Titles and a header end at a row that names a column, or else before the first row with a number."""
    for place, row in enumerate(rows[:HEADING_ROWS], 1):
        names_counts = any(COUNT_HEADING.match(_cell(row, column)) for column in numeric)
        if names_counts or (not numeric and any(map(WORD_HEADING.fullmatch, row))):
            return place
    return next(place for place, row in enumerate(rows) if not numeric or _is_number(_cell(row, numeric[0])))


def _choose_columns(
    rows: Sequence[Row], separator: str, heading_rows: int, filled: Sequence[int], numeric: Sequence[int]
) -> Columns:
    heading = rows[heading_rows - 1] if heading_rows else []
    rows = rows[heading_rows:]
    textual = [column for column in filled if column not in numeric] or filled
    word = next((column for column in textual if WORD_HEADING.fullmatch(_cell(heading, column))), textual[0])
    numeric = [column for column in numeric if column != word]
    counts = [column for column in numeric if COUNT_HEADING.search(_cell(heading, column))]
    counts += [column for column in numeric if column > word or not _are_ranks([_cell(row, column) for row in rows])]
    if not counts:
        return Columns(separator, word, None, heading_rows)
    texts = [_cell(row, counts[0]) for row in rows]
    decimal = any(DECIMAL.fullmatch(text) and not text.isdigit() and not GROUPED.fullmatch(text) for text in texts)
    return Columns(separator, word, counts[0], heading_rows, decimal)


def _numbers_apart(line: str) -> Row:
    """Two cells for numbers that come first, such as a rank and a count, then the entry, then a number after it."""
    parts = line.split()
    after = parts.pop() if len(parts) > 1 and _is_number(parts[-1]) and not parts[-2].endswith(",") else ""
    before = [parts.pop(0) if len(parts) > 1 and _is_number(parts[0]) else "" for _ in range(2)]
    return [*before, " ".join(parts), after]


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _is_number(text: str) -> bool:
    return bool(DECIMAL.fullmatch(text) or GROUPED.fullmatch(text))


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(map(_is_number, cells))
    return 2 * numbers > len(cells) or (2 * numbers == len(cells) and _is_number(cells[-1]))


def _are_ranks(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(first + place) for place in range(len(cells))] for first in (0, 1))


def _short(entries: Sequence[str]) -> bool:
    entries = entries or [""]
    return mean(len(entry.split()) for entry in entries) <= MOST_WORDS and mean(map(len, entries)) <= MOST_CHARACTERS
