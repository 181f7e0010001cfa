"""Tell from the start of a file which column holds the words and which their counts, or that it is running text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import mean, median_low

from quartum.formats.delimited import choose_separator, split_rows
from quartum.formats.headers import Row, cell, find_header, is_caption
from quartum.formats.text import PathName

SAMPLE_ROWS, HEADING_ROWS = 200, 8
# The entries of a list are this short on average; longer lines are running text.
MOST_WORDS, MOST_CHARACTERS = 3, 100

GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’\u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
DECIMAL = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
MEANT_AS_COUNT = re.compile(r"\d$|^\d|^#\w|^(?:n/?a|nan|-?inf(?:inity)?|null|none|[-?])$", re.IGNORECASE)
WORD_HEADING = re.compile(r"(?:word ?_?form|word|form|token|term)s?", re.IGNORECASE)
COUNT_HEADING = re.compile(r"count|freq|occurrence", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    separator: str
    """Between cells; a space stands for numbers beside the entry, and nothing for the entry alone."""
    word: int = 0
    count: int | None = None
    start: int = 0
    """The first line that can hold an entry."""
    decimal: bool = False
    """Whether 1.234 is a fraction, as other counts of the file are, or a whole number."""

    def rows(self, lines: Iterable[str], path: PathName | None = None) -> Iterator[tuple[int, Row]]:
        """The rows that are not empty, with their lines. Without a `path` to name, bad rows are passed over."""
        for number, cells, _ in split_rows(lines, self.separator.strip(" ") or "\t", path, lenient=path is None):
            if self.separator == " ":
                row = _numbers_apart(" ".join(cells))
            else:
                row = [text.strip() for text in (cells if self.separator else [" ".join(cells)])]
            if number >= self.start and any(row):
                yield number, row

    def word_in(self, row: Row) -> str:
        return cell(row, self.word)

    def count_in(self, row: Row) -> float | None:
        """The count, 1 where none is given, or None where it is not a number."""
        text = "" if self.count is None else cell(row, self.count)
        if not text:
            return 1
        grouped, decimal = GROUPED.fullmatch(text), DECIMAL.fullmatch(text)
        if grouped and not (decimal and self.decimal):
            whole = text[: grouped.start(2) - 1] if grouped[2] else text
            return float(f"{whole.replace(grouped[1], '')}.{grouped[2] or 0}")
        return float(text.replace(",", ".")) if decimal else None


def find_columns(lines: Sequence[str], *, surely_list: bool = False) -> Columns | None:
    """The layout of a list that begins with these lines, or None for running text."""
    chosen = choose_separator(lines)
    # In `walk 1,200` the comma is inside a number, so spaces are tried before it.
    for separator in (" ", chosen) if chosen == "," else (chosen, " "):
        rows = dict(islice(Columns(separator).rows(lines), SAMPLE_ROWS))
        if rows and (columns := _table_columns(rows, separator)):
            is_list = surely_list or _are_short([columns.word_in(row) for row in rows.values()])
            return columns if is_list else None
    entries = [row[0] for _, row in islice(Columns("").rows(lines), SAMPLE_ROWS)]
    joined = sum(
        len(re.findall(r"[^\W\d][\t,;|]\s*\w", line)) for line in islice(filter(str.strip, lines), SAMPLE_ROWS)
    )
    return Columns("") if surely_list or (_are_short(entries) and 2 * joined <= len(entries)) else None


def _table_columns(rows: Mapping[int, Row], separator: str) -> Columns | None:
    """The layout of rows that have counts, a header, or one column of words; None for any others."""
    wide = [row for row in rows.values() if len(row) > 1]
    if 2 * len(wide) < len(rows):
        return None
    width = median_low(map(len, wide))
    body = [row for row in wide if len(row) >= width]
    filled = [column for column in range(width) if any(row[column] for row in body)]
    numeric = [column for column in filled if _mostly_numbers([row[column] for row in body])]
    if not filled or (separator == " " and numeric in ([], filled)):
        return None
    if len(filled) == 1:
        return Columns(separator, filled[0])
    if found := _find_headings(rows, numeric):
        return _choose_columns(rows, separator, *found, filled, numeric)
    rest_are_notes = filled[1] > filled[0] + 2  # Empty columns set them apart.
    return Columns(separator, filled[0]) if rest_are_notes else None


def _find_headings(rows: Mapping[int, Row], numeric: Sequence[int]) -> tuple[Row, int] | None:
    """The headings and the first line of entries, from the names in a header or from where the numbers start."""

    def names_a_column(row: Row) -> bool:
        if numeric:
            return any(COUNT_HEADING.match(cell(row, column)) for column in numeric)
        return any(map(WORD_HEADING.fullmatch, row))

    header = find_header(dict(islice(rows.items(), HEADING_ROWS)), names_a_column)
    if not numeric:
        return (header.headings, header.last + 1) if header else None

    def is_heading(row: Row) -> bool:
        count = cell(row, numeric[0])
        return not MEANT_AS_COUNT.search(count) if count else not header and is_caption(row)

    below = (line for line in rows if not header or line > header.last)
    start = next((line for line in below if not is_heading(rows[line])), max(rows) + 1)
    above = [row for line, row in rows.items() if line < start]
    return header.headings if header else above[-1] if above else [], start


def _choose_columns(
    rows: Mapping[int, Row], separator: str, headings: Row, start: int, filled: Sequence[int], numeric: Sequence[int]
) -> Columns:
    def texts_in(column: int) -> list[str]:
        return [cell(row, column) for line, row in rows.items() if line >= start]

    textual = [column for column in filled if column not in numeric] or filled
    word = next((column for column in textual if WORD_HEADING.fullmatch(cell(headings, column))), textual[0])
    numeric = [column for column in numeric if column != word]
    counts = [column for column in numeric if COUNT_HEADING.search(cell(headings, column))]
    counts += [column for column in numeric if column > word or not _are_ranks(texts_in(column))]
    if not counts:
        return Columns(separator, word, None, start)
    ungrouped = (text for text in texts_in(counts[0]) if not text.isdigit() and not GROUPED.fullmatch(text))
    return Columns(separator, word, counts[0], start, decimal=any(map(DECIMAL.fullmatch, ungrouped)))


def _numbers_apart(line: str) -> Row:
    """Two cells for numbers that come first, such as a rank and a count, then the entry, then a number after it."""
    parts = line.split()
    after = parts.pop() if len(parts) > 1 and _is_number(parts[-1]) and not parts[-2].endswith(",") else ""
    before = [parts.pop(0) if len(parts) > 1 and _is_number(parts[0]) else "" for _ in range(2)]
    return [*before, " ".join(parts), after]


def _is_number(text: str) -> bool:
    return bool(DECIMAL.fullmatch(text) or GROUPED.fullmatch(text))


def _mostly_numbers(cells: Sequence[str]) -> bool:
    numbers = sum(map(_is_number, cells))
    return 2 * numbers > len(cells) or (2 * numbers == len(cells) and _is_number(cells[-1]))


def _are_ranks(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(first + place) for place in range(len(cells))] for first in (0, 1))


def _are_short(entries: Sequence[str]) -> bool:
    entries = entries or [""]
    return mean(len(entry.split()) for entry in entries) <= MOST_WORDS and mean(map(len, entries)) <= MOST_CHARACTERS
