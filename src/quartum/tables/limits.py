"""How large a table may be. One that is larger is refused from its first rows and a count of the rest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from statistics import median_low

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell, count_texts
from quartum.formats.table_sheet import MAX_SPAN, Preview, check_span
from quartum.formats.text import PathName
from quartum.language.features import cell_key
from quartum.language.paradigms import MAX_CELLS
from quartum.tables.detection import find_layout
from quartum.tables.header import MAX_COLUMNS
from quartum.tables.layout import Layout
from quartum.tables.rows import TOP_ROWS, is_content

MAX_SLOTS = 2_000_000
HEAD_ROWS, FEWEST_HEAD_ROWS = 300, 6
HEAD_CELLS = 20_000
"""Finding a layout costs in proportion to the rows that it sees, times the columns."""
STRETCH = 5000


class TooManySlotsError(QuartumError):
    def __init__(self, max_slots: int, path: PathName) -> None:
        super().__init__(f"a table may have {max_slots:,} forms and gaps at most. Split it.", path=path)


def slots_in_row(layout: Layout) -> int:
    return max(1, len(layout.cells), len(layout.words))


def check_size(
    sheets: Iterable[Preview], wanted: str | None, columns: str | None, max_slots: int, path: PathName
) -> None:
    """Refuse the file if the sheet that will be read is too large. What the first rows do not show is found later."""
    heads = [(sheet, _head(sheet)) for sheet in sheets if wanted is None or sheet.name.casefold() == wanted.casefold()]
    if all(_is_small(sheet, head, max_slots) for sheet, head in heads):
        return
    readable = []
    for sheet, head in heads:
        with suppress(QuartumError):
            readable.append((sheet, head, find_layout(head, columns)))
    if readable:
        _check_table(*max(readable, key=lambda found: found[-1].labelled), max_slots, path)
    elif any(count_texts(row) > MAX_COLUMNS for _, head in heads for row in head[:TOP_ROWS]):
        raise QuartumError(f"a table may have {MAX_COLUMNS:,} columns at most. Split it.", path=path)
    for sheet, head in heads:
        if sheet.name and head:
            usual_width = median_low(map(len, head))
            check_span(usual_width * sheet.count_rows(MAX_SPAN // usual_width + 1), sheet.name, path)


def _check_table(sheet: Preview, head: Sequence[Row], layout: Layout, max_slots: int, path: PathName) -> None:
    if layout.features and _has_too_many_cells(_rows(sheet), layout):
        cause = f"a table may have {MAX_CELLS:,} different cells at most. Check which column holds the features."
        raise QuartumError(cause, path=path)
    passed_over = layout.start + sum(not is_content(row) for row in head[layout.start :])
    most_rows = passed_over + max_slots // slots_in_row(layout)
    if sheet.count_rows(most_rows + 1) > most_rows:
        raise TooManySlotsError(max_slots, path)


def _rows(sheet: Preview) -> Iterator[Row]:
    return filter(any, sheet.scan())


def _head(sheet: Preview) -> list[Row]:
    head: list[Row] = []
    widest = 0
    for row in islice(_rows(sheet), HEAD_ROWS):
        head.append(row)
        widest = max(widest, len(row))
        if len(head) >= FEWEST_HEAD_ROWS and len(head) * widest > HEAD_CELLS:
            break
    return head


def _is_small(sheet: Preview, head: Sequence[Row], max_slots: int) -> bool:
    """Whether it is within every limit, or quick to read in any case, whatever its layout."""
    widest, height = max(map(len, head), default=0), sheet.count_rows(MAX_CELLS + 1)
    return height <= MAX_CELLS and widest <= MAX_COLUMNS and height * widest <= max_slots


def _has_too_many_cells(rows: Iterator[Row], layout: Layout) -> bool:
    """The features are read for as long as each stretch of rows brings new ones."""
    body = islice(rows, layout.start, None)
    seen: set[str] = set()
    cells: set[str] = set()
    while len(cells) * max(1, len(layout.cells)) <= MAX_CELLS:
        stretch = filter(is_content, islice(body, STRETCH))
        new = {";".join(cell(row, column) for column in layout.features) for row in stretch} - seen
        if not new:
            return False
        seen |= new
        cells.update(filter(None, map(cell_key, new)))
    return True
