"""Rows of cells from TSV and CSV, whichever separator a spreadsheet chose."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from quartum.errors import QuartumError
from quartum.formats.text import PathName

SEPARATORS = "\t,;|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
FORMULA_SIGNS = ("=", "+", "-", "@")


def choose_separator(sample: Sequence[str], least_cells: int = 2) -> str:
    """The separator that cuts the most of the sample into rows of one width, of at least `least_cells`."""

    def fitness(separator: str) -> tuple[float, bool, int]:
        rows: list[list[str]] = []
        try:
            rows.extend(row for _, row in split_rows(sample, separator))
        except QuartumError:
            rows.append([])
        alike = max(Counter(len(row) for row in rows if len(row) >= least_cells).values(), default=0)
        # Between equals, as in `walk;pos=V,tense=PST;walked`, the one that comes first in a line is the outer one.
        return alike / max(1, len(rows)), separator == "\t", -sum(len(row[0]) for row in rows if row)

    return max(SEPARATORS, key=fitness)


def split_rows(lines: Iterable[str], separator: str, path: PathName | None = None) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of the line that it starts on."""
    if separator == "\t":
        # Linguists' TSV has bare quotation marks in it, so a quote counts only where it wraps a whole cell.
        for number, line in enumerate(lines, 1):
            cells = line.rstrip("\r\n").split("\t")
            yield number, [_unquote(cell) for cell in cells] if '"' in line else cells
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise QuartumError(f"not valid CSV: {error}. Check its quotation marks.", path=path, line=number) from None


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


def _unquote(cell: str) -> str:
    quoted = QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
