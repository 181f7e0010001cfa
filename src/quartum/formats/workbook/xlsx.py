"""Read the sheets of an .xlsx or .xlsm workbook."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from lxml import etree

from quartum.base.errors import QuartumError
from quartum.formats.table_sheet import CellEdit, CellEdits, check_span, merged_ranges, moved
from quartum.formats.text import PathName
from quartum.formats.workbook import markup
from quartum.formats.workbook.editing import edit_sheet
from quartum.formats.workbook.marks import marked_places
from quartum.formats.workbook.markup import Area, Element, Place
from quartum.formats.workbook.package import Package, damage_reported
from quartum.formats.workbook.ranges import used_headings
from quartum.formats.workbook.values import SharedStrings, counts_from_1904, date_of, date_styles, text_of

_VALUE_END = re.compile(rb"[/:][vt]>")


class Workbook:
    def __init__(self, data: bytes, path: PathName) -> None:
        self.data, self.path = data, path
        with damage_reported(path):
            self.package = Package(data)
            self.part = self.package.linked("", "officeDocument") or ""
            if self.part.endswith(".bin"):
                raise QuartumError("this is a binary workbook (.xlsb). Save it as .xlsx or CSV.", path=path)
            self._root = markup.parse(self.package.read(self.part))
            self._from_1904 = counts_from_1904(self._root)
            self.sheets = list(self._find_sheets())

    def _find_sheets(self) -> Iterator["XlsxSheet"]:
        """Those that hold cells, the hidden ones last."""
        parts = {link.id: link.part for link in self.package.links(self.part) if link.kind == "worksheet"}
        entries = markup.child(self._root, "sheets").findall("{*}sheet")
        for entry in sorted(entries, key=lambda entry: entry.get("state", "visible") != "visible"):
            link_id = next((value for name, value in entry.items() if name.endswith("}id")), "")
            if link_id in parts:
                yield XlsxSheet(self, markup.unescape(entry.attrib["name"]), parts[link_id])

    @cached_property
    def _strings(self) -> SharedStrings:
        return SharedStrings(self.package.read(self.package.linked(self.part, "sharedStrings") or ""))

    @cached_property
    def _date_styles(self) -> set[str]:
        part = self.package.linked(self.part, "styles")
        return date_styles(markup.parse(self.package.read(part))) if part else set()

    def text(self, cell: Element, stored: str) -> str:
        """What the value stored in a cell stands for."""
        match cell.get("t", "n"):
            case "s":
                return self._strings[int(stored)]
            case "n" if cell.get("s", "0") in self._date_styles:
                return text_of(date_of(float(stored), from_1904=self._from_1904))
            case "n":
                return stored if stored.isdigit() else text_of(float(stored))
            case "b":
                return text_of(stored in markup.TRUE)
            case "d":
                return stored.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
            case "e" if cell.get("vm"):  # A picture in the cell, for which old programs show an error.
                return ""
        return markup.unescape(stored)


class _Cells:
    """What one reading of a sheet finds."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.lines: list[int] = []
        self.fixed: set[Place] = set()
        self.merged: list[Area] = []
        self.arrays: list[Area] = []
        """The ranges that one formula fills."""
        self.shared: list[Place] = []
        """The cells that hold the formula of others too."""


class XlsxSheet:
    """It is read when its rows are first asked for. A formula stands for the value that was last computed."""

    def __init__(self, book: Workbook, name: str, part: str) -> None:
        self.book, self.name, self.part = book, name, part

    @property
    def rows(self) -> list[list[str]]:
        return self._cells.rows

    @property
    def lines(self) -> list[int]:
        return self._cells.lines

    @cached_property
    def fixed(self) -> set[tuple[int, int]]:
        return set(self._by_index(self._cells.fixed))

    @cached_property
    def merged(self) -> list[list[Place]]:
        shown_in = {place: first for first, place in self._within(self._cells.merged, self._cells)}
        return [self._by_index(places) for places in merged_ranges(shown_in) if len(places) > 1]

    @cached_property
    def protected(self) -> dict[Place, str]:
        arrays = [area for area in self._cells.arrays if area[0] != area[1]]
        with damage_reported(self.book.path):
            causes = {
                "is part of an array formula": [place for _, place in self._within(arrays, self._cells)],
                "holds the formula of other cells too": self._cells.shared,
                "is a heading that formulas name": list(used_headings(self.book.package, self.book.part, self.part)),
            }
        return {
            (row, column): f"cell {markup.reference_of(self.lines[row], column)} {cause}."
            for cause, places in causes.items()
            for row, column in self._by_index(places)
        }

    def without_marks(self, edits: CellEdits, *, suspects_only: bool) -> "XlsxSheet":
        """The sheet without the tints and comments that we gave it, but for those that `edits` replace."""
        with damage_reported(self.book.path):
            package = Package(self.book.data)
            places = marked_places(package, self.book.part, self.part, suspects_only=suspects_only)
            places -= {(self.lines[row], column) for row, column in edits if places and row < len(self.lines)}
            if not places:
                return self
            edit_sheet(package, self.book.part, self.part, dict.fromkeys(places, CellEdit()))
            sheet = XlsxSheet(Workbook(package.to_bytes(), self.book.path), self.name, self.part)
        sheet._cells = self._cells
        return sheet

    def render(self, edits: CellEdits) -> bytes:
        """Rows past the last are new, and come below all that is in use."""
        last = self.lines[-1] if self.lines else 0
        bottom = max([last, *(end for (top, _), (end, _) in self._cells.merged + self._cells.arrays if top <= last)])
        lines = [*self.lines, *range(bottom + 1, bottom + 2 + max((row for row, _ in edits), default=0))]
        placed = {(lines[row], column): edit for (row, column), edit in edits.items()}
        shown_in = {place: first for first, place in self._within(self._cells.merged, self._cells)}
        with damage_reported(self.book.path):
            package = Package(self.book.data)
            edit_sheet(package, self.book.part, self.part, moved(placed, shown_in))
            return package.to_bytes()

    def scan(self) -> Iterator[list[str]]:
        """The rows one by one, without the text that merged cells share."""
        return (row for _, row in self._read_rows(_Cells()))

    def count_rows(self, enough: int) -> int:
        """How many rows hold a value, judged from their bytes. It may stop once there are `enough`."""
        total, open_row_has_value = 0, False
        with damage_reported(self.book.path), self.book.package.open(self.part) as stream:
            while total < enough and (block := stream.read(1 << 20) + stream.readline(1 << 10)):
                has_value = list(map(bool, map(_VALUE_END.search, block.split(b"row>"))))
                has_value[0] |= open_row_has_value
                open_row_has_value = has_value.pop()
                total += sum(has_value)
        return total

    @cached_property
    def _cells(self) -> _Cells:
        cells, span = _Cells(), 0
        for line, row in self._read_rows(cells):
            cells.lines.append(line)
            cells.rows.append(row)
            check_span(span := span + len(row), self.name, self.book.path)
        rows = dict(zip(cells.lines, cells.rows, strict=True))
        for (top, left), (line, column) in self._within(cells.merged, cells):
            if (line, column) != (top, left):
                rows[line] += [""] * (column + 1 - len(rows[line]))
                rows[line][column] = "".join(rows.get(top, [])[left : left + 1])
                cells.fixed.add((line, column))
        cells.fixed.update(place for _, place in self._within(cells.arrays, cells))
        return cells

    def _by_index(self, places: Iterable[Place]) -> list[Place]:
        """The places with an index into `rows` for their line. Those in empty rows are left out."""
        found = ((bisect_left(self.lines, line), line, column) for line, column in places)
        return [(row, column) for row, line, column in found if self.lines[row : row + 1] == [line]]

    def _within(self, areas: list[Area], cells: _Cells) -> Iterator[tuple[Place, Place]]:
        """Each cell of the areas, after its area's first. Those beyond the rows and columns in use are left out."""
        width, span = max(map(len, cells.rows), default=0), 0
        for (top, left), (bottom, right) in areas:
            lines = cells.lines[bisect_left(cells.lines, top) : bisect_right(cells.lines, bottom)]
            columns = range(left, min(right + 1, width))
            check_span(span := span + len(lines) * len(columns), self.name, self.book.path)
            yield from (((top, left), (line, column)) for line in lines for column in columns)

    def _read_rows(self, found: _Cells) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold anything, with their numbers. Formulas and merged ranges are noted in `found`."""
        line = 0
        with damage_reported(self.book.path), self.book.package.open(self.part) as stream:
            wanted = ("{*}row", "{*}mergeCell")
            for _, element in etree.iterparse(stream, tag=wanted, resolve_entities=False, remove_comments=True):
                parent = next(element.iterancestors())
                if markup.name_of(parent) == "mergeCells":
                    found.merged.append(markup.corners(element.attrib["ref"]))
                elif markup.name_of(parent) == "sheetData":  # The anchors of controls have a `row` too.
                    line = markup.line_of(element, line)
                    if row := self._read_row(element, line, found):
                        yield line, row
                # What has been read is dropped, or the whole tree would pile up.
                element.clear()
                if (previous := element.getprevious()) is not None:
                    parent.remove(previous)

    def _read_row(self, element: Element, line: int, found: _Cells) -> list[str]:
        row: list[str] = []
        for column, cell in markup.cells_of(element).items():
            text, fixed = "", False
            for part in cell:
                name = markup.name_of(part)
                if name == "v" and part.text:
                    text = self.book.text(cell, part.text)
                    fixed = fixed or cell.get("t") == "e"
                elif name == "is":
                    text = markup.plain_text(part)
                elif name == "f":
                    fixed = True
                    if part.get("t") in ("array", "dataTable"):
                        found.arrays.append(markup.corners(part.attrib["ref"]))
                    elif len(set(markup.corners(part.get("ref", "A1")))) > 1:
                        found.shared.append((line, column))
            if fixed:
                found.fixed.add((line, column))
            if text or fixed:
                row += [""] * (column + 1 - len(row))
                row[column] = text
        return row
