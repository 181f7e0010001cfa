"""Rows of cells from TSV and CSV, whichever separator a spreadsheet chose."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from quartum.errors import QuartumError
from quartum.formats.text import PathName

SEPARATORS = "\t,;|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def choose_separator(sample: Sequence[str], least_cells: int = 2) -> str:
    """The separator that cuts the most sample lines into rows of one width, of at least `least_cells`."""

    def rows_of_commonest_width(separator: str) -> int:
        widths: list[int] = []
        with suppress(QuartumError):
            widths.extend(len(row) for _, row in split_rows(sample, separator) if len(row) >= least_cells)
        return max(map(widths.count, set(widths)), default=0)

    return max(SEPARATORS, key=rows_of_commonest_width)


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


def _unquote(cell: str) -> str:
    quoted = QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
