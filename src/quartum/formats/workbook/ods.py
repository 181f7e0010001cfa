"""Read the values of an .ods workbook."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import product
from typing import IO

from lxml import etree

from quartum.formats.table_sheet import ERRORS, check_span
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ReadSheet
from quartum.formats.workbook.creating import NewSheet
from quartum.formats.workbook.editing import LONGEST_TEXT, check_fits
from quartum.formats.workbook.markup import Area, Element

PREVIEW_ROWS = 300
_ROW_END = b"</table:table-row>"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_ods(content: IO[bytes], path: PathName) -> Iterator[ReadSheet]:
    """Each sheet of `content.xml`, with the places of its formulas."""
    hidden_styles, cells = set(), _Cells()
    wanted = (f"{_STYLE}style", f"{_TABLE}table-row", f"{_TABLE}table")
    for _, element in etree.iterparse(content, tag=wanted, resolve_entities=False, remove_comments=True):
        if element.tag == f"{_TABLE}table-row":
            cells.add_row(element, path)
        elif element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            yield NewSheet(element.get(f"{_TABLE}name", "Sheet"), cells.rows, cells.merged, hidden), cells.formulas
            cells = _Cells()
        elif element.find(f"*[@{_TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{_STYLE}name"))
        element.clear()


def shorten(content: IO[bytes]) -> tuple[bytes, Counter[int]]:
    """`content.xml` with only the first rows of each sheet, and how many rows of values each has lost.

    It looks at the bytes, which is many times as quick as parsing them.
    """
    kept, rest, sheet, height = [], b"", -1, 0
    lost: Counter[int] = Counter()
    while block := content.read(1 << 20):
        *pieces, rest = (rest + block).split(_ROW_END)
        for piece in pieces:
            before, opening, row = piece.rpartition(b"<table:table-row")
            if new_sheets := before.count(b"<table:table "):
                sheet, height = sheet + new_sheets, 0
            height += (has_value := b"office:value-type" in row)
            if height <= PREVIEW_ROWS:
                kept.append(before + opening + row + _ROW_END)
            else:
                kept.append(before)
                lost[sheet] += has_value
    return b"".join([*kept, rest]), lost


class _Cells:
    """Those of one sheet. Empty rows and cells are repeated to its very end, so they are only counted."""

    def __init__(self) -> None:
        self.rows: list[list[object]] = []
        self.merged: list[Area] = []
        self.formulas: set[tuple[int, int]] = set()
        self._height = self._span = 0

    def add_row(self, row: Element, path: PathName) -> None:
        rows = range(self._height, self._height + _count(row, "rows-repeated"))
        name = next(row.iterancestors(f"{_TABLE}table")).get(f"{_TABLE}name", "")
        values: list[object] = []
        columns = range(0)
        for cell in row:
            columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
            height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if height * width > 1:
                self.merged.append(((rows.start, columns.start), (rows.start + height - 1, columns.start + width - 1)))
            value, is_formula = _value(cell), cell.get(f"{_TABLE}formula") is not None
            if value == "" and not is_formula:
                continue
            check_fits(rows.stop, columns.stop - 1, "")
            self._span += len(rows) * (columns.stop - len(values))
            check_span(self._span, name, path)
            values += [""] * (columns.start - len(values)) + [value] * len(columns)
            if is_formula:
                self.formulas.update(product(rows, columns))
        if values:
            self.rows += [[]] * (rows.start - len(self.rows)) + [values] * len(rows)
        self._height = rows.stop


def _value(cell: Element) -> object:
    match cell.get(f"{_CALC}value-type") or cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency":
            return float(cell.attrib[f"{_OFFICE}value"])
        case "date":
            return datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]).replace(tzinfo=None)
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
        case "error" if _text(cell) not in ERRORS:  # In the user's language, or a number such as Err:502.
            return "#VALUE!"
    return _text(cell)


def _text(cell: Element) -> str:
    """Its own paragraphs, without those of a note or a shape."""
    return "\n".join(map(_inner_text, cell.iterchildren(f"{_TEXT}p")))


def _inner_text(element: Element) -> str:
    if space := _SPACES.get(str(element.tag)):
        return space * min(int(element.get(f"{_TEXT}c", "1")), LONGEST_TEXT)
    return (element.text or "") + "".join(_inner_text(part) + (part.tail or "") for part in element)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))
