"""Read the values of an .ods workbook."""

from collections.abc import Iterator
from datetime import datetime
from itertools import product

from lxml import etree

from quartum.formats.table_sheet import ERRORS, check_span
from quartum.formats.text import PathName
from quartum.formats.workbook.creating import NewSheet
from quartum.formats.workbook.editing import LONGEST_TEXT, check_fits
from quartum.formats.workbook.markup import Area, Element
from quartum.formats.workbook.package import Package

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_ods(data: bytes, path: PathName) -> Iterator[tuple[NewSheet, set[tuple[int, int]]]]:
    """Each sheet, with the places of its formulas."""
    hidden_styles, cells = set(), _Cells()
    with Package(data).open("content.xml") as stream:
        wanted = (f"{_STYLE}style", f"{_TABLE}table-row", f"{_TABLE}table")
        for _, element in etree.iterparse(stream, tag=wanted, resolve_entities=False, remove_comments=True):
            if element.tag == f"{_TABLE}table-row":
                cells.add_row(element, path)
            elif element.tag == f"{_TABLE}table":
                hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                yield NewSheet(element.get(f"{_TABLE}name", "Sheet"), cells.rows, cells.merged, hidden), cells.formulas
                cells = _Cells()
            elif element.find(f"*[@{_TABLE}display='false']") is not None:
                hidden_styles.add(element.get(f"{_STYLE}name"))
            element.clear()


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
