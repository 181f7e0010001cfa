"""Rows of cells from TSV and CSV, whichever separator a spreadsheet chose."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName

SEPARATORS = "\t,;|"
BLANK = f"{SEPARATORS} \xa0\r\n"
"""A line of these characters alone is an empty row."""
FORMULA_SIGNS = ("=", "+", "-", "@")
BAD_QUOTES = "not valid CSV: a quoted cell does not end at its closing quote. Check its quotation marks."

_SAMPLE_ROWS = 200
_LONGEST_ROW = 1 << 17  # In characters, over several lines. It bounds how far an open quote makes us read ahead.
_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[\t,;|]*\s*', re.IGNORECASE)  # Excel's way to name the separator.
_MARKDOWN_RULE = re.compile(r"```\w*\s*|(?:\| ?:?-{3,}:? ?)+\|\s*")  # Around or inside a pasted table.
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')

TextRow = tuple[int, list[str], str]
"""The number of the line that a row starts on, its cells, and its text as the file has it."""


def choose_separator(sample: Sequence[str], *, least_cells: int = 2, prose: bool = False, gaps: bool = False) -> str:
    """The separator that the first line declares, or that cuts the most lines into rows of one width.

    Only rows of `least_cells` count. With `prose`, cells are long texts, which may hold tabs and many lines.
    With `gaps`, most rows may end in an empty cell, or stop short of it.
    """
    if sample and (declared := _DECLARATION.fullmatch(sample[0])):
        return declared[1]

    def fitness(separator: str) -> tuple[float, bool, bool, bool, int]:
        every_row = split_rows(sample, separator, prose=prose, lenient=True)
        rows = list(islice((cells for _, cells, text in every_row if text.strip(BLANK)), _SAMPLE_ROWS))
        widths = Counter(len(row) for row in rows if len(row) >= least_cells)
        # Rows of TSV may stop short of their gaps, and the `;` of their features must not win for that.
        if separator == "\t" and not prose and 2 * widths.total() >= len(rows):
            return 2, True, True, True, 0
        share = max(widths.values(), default=0) / max(1, len(rows))
        if gaps and widths and len(rows[0]) == max(widths) and (separator == "\t" or widths.total() > 1):
            share = 1 + (separator == "\t")
        shows_gaps = gaps and any(len(row) >= least_cells and not row[-1] for row in rows)
        # Between equals: the one that cuts the last row, which is no title, unless it cuts only a number there.
        last = rows[-1] if rows else []
        cuts_a_number = separator == "," and all(a[-1:].isdigit() and b[:1].isdigit() for a, b in pairwise(last))
        cuts_the_last = len(last) >= least_cells and not cuts_a_number
        # Then, as in `walk;pos=V,tense=PST;walked`, the one that comes first in a line is the outer one.
        return share, shows_gaps, cuts_the_last, separator == "\t", -sum(len(row[0]) for row in rows if row)

    return max(SEPARATORS, key=fitness)


def split_rows(
    lines: Iterable[str],
    separator: str,
    path: PathName | None = None,
    *,
    prose: bool = False,
    lenient: bool = False,
    first_line: int = 1,
) -> Iterator[TextRow]:
    """Every row, the empty ones too. A `sep=;` line or a Markdown fence is an empty row.

    A quote that is never closed is text in TSV. In CSV it is an error or, if `lenient`, a row of no cells.
    """
    csv.field_size_limit(2**31 - 1)  # Its usual limit is shorter than a long article.
    source, number, spaced = iter(lines), first_line, f"{separator} "
    unread: deque[str] = deque()

    def read_on(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        size = 0
        while (prose or size < _LONGEST_ROW) and (line := unread.popleft() if unread else next(source, "")):
            taken.append(line)
            size += len(line)
            yield line

    while line := unread.popleft() if unread else next(source, ""):
        if (number == 1 and _DECLARATION.fullmatch(line)) or (line[0] in "`|" and _MARKDOWN_RULE.fullmatch(line)):
            yield number, [""], line
        elif '"' not in line and (separator == "\t" or spaced not in line):  # As `csv` would, but faster.
            yield number, line.rstrip("\r\n").split(separator), line
        else:
            taken = [line]
            cells = _csv_row(read_on(taken), separator)
            if cells and not (separator == "\t" and _are_stray_quotes(taken, cells, prose)):
                yield number, cells, "".join(taken)
                number += len(taken)
                continue
            unread.extendleft(reversed(taken[1:]))
            if separator == "\t":
                cells = [_unquote(cell) for cell in line.rstrip("\r\n").split("\t")]
            elif not lenient:
                raise QuartumError(BAD_QUOTES, path=path, line=number)
            yield number, cells, line
        number += 1


def split_as_written(text: str, cells: Sequence[str], separator: str) -> list[str]:
    """The cells of a row with their quotes and spaces, from its text without the line end."""
    pieces = iter(text.split(separator))
    return [separator.join(islice(pieces, 1 + cell.count(separator))) for cell in cells]


def write_cell(text: str, separator: str, *, guard: bool = True) -> str:
    """A cell as it stands in a file. With `guard`, an apostrophe keeps a spreadsheet from running it as a formula."""
    if guard and text.lstrip().startswith(FORMULA_SIGNS) and text != "-":
        text = f"'{text}"
    if separator in text or "\n" in text or "\r" in text or text.startswith(" ") or '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def unguard(text: str) -> str:
    """A cell's text without the apostrophe that `write_cell`, or a user, put before a formula's sign."""
    return text[1:] if text.startswith("'") and text.startswith(FORMULA_SIGNS, 1) else text


def _csv_row(lines: Iterator[str], separator: str) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=separator not in "\t ", strict=True))
    except csv.Error:
        return []


def _are_stray_quotes(lines: Sequence[str], cells: Sequence[str], prose: bool) -> bool:
    """Whether quotes that pair up across the tabs or lines of TSV are text, as they often are in linguists' files."""
    if any(cell.startswith("\t") for cell in cells):
        return True  # The quote was a cell of its own.
    each_is_a_row = all(line.count("\t") + 1 >= len(cells) for line in lines if line.strip())
    return each_is_a_row and len(lines) > (2 if prose else 1)


def _unquote(cell: str) -> str:
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
