"""The sheets of an xlsx workbook. Edits go into the workbook as it came, so other sheets and styles stay."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import Cell, MergedCell
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.worksheet import Worksheet

from quartum.errors import QuartumError
from quartum.formats.table_sheet import CellEdit, CellEdits
from quartum.formats.text import PathName

MAX_UNPACKED_BYTES = 100 << 20
MAX_CELLS = 5_000_000
MAX_SPANNED_CELLS = 500_000
NO_FORM = "-"  # Stands for a cell that shows nothing but is not a gap: a formula, or the rest of a merged range.
SPAN = re.compile(rb"(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref\s*=\s*[\"']([^\"':]+:[^\"']+)")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
OWN_COMMENT = re.compile(r"\n*^Quartum: .*", re.DOTALL | re.MULTILINE)


class WorkbookSheet:
    def __init__(self, data: bytes, sheet: Worksheet, computed: Worksheet, path: PathName) -> None:
        """`computed` is the same sheet with the last results of its formulas."""
        self.name, self._data, self._path = sheet.title, data, path
        texts = {place: text for place, cell in _cells(computed).items() if (text := _text(cell.value))}
        for place, cell in _cells(sheet).items():
            if cell.data_type == "f":
                texts.setdefault(place, NO_FORM)
        for merged in sheet.merged_cells.ranges:
            first, *rest = merged.cells
            texts.update(dict.fromkeys(rest, texts.get(first, NO_FORM)))
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for (line, column), text in texts.items():
            rows[line][column] = text
        if sum(map(max, rows.values())) > MAX_CELLS:
            raise QuartumError(f"sheet {self.name!r} spans more than {MAX_CELLS:,} cells. Split it.", path=path)
        self.lines = sorted(rows)
        self.rows = [[rows[line].get(column + 1, "") for column in range(max(rows[line]))] for line in self.lines]

    def render(self, changes: CellEdits) -> bytes:
        book = _load(self._data, self._path)
        for (row, column), change in changes.items():
            _apply(change, book[self.name].cell(self.lines[row], column + 1))
        with _damage_reported(self._path):
            return _save(book)


def read_workbook(data: bytes, path: PathName) -> list[WorkbookSheet]:
    """Its sheets, the hidden ones last."""
    _check_size(data, path)
    book = _load(data, path)
    formulas = any(cell.data_type == "f" for sheet in book.worksheets for cell in _cells(sheet).values())
    computed = _load(data, path, computed=True) if formulas else book
    sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return [WorkbookSheet(data, sheet, computed[sheet.title], path) for sheet in sheets]


def new_workbook(rows: Iterable[Sequence[str]], changes: CellEdits) -> bytes:
    """A workbook of one sheet, all text."""
    book = Workbook()
    sheet = book.worksheets[0]
    widths: dict[str, int] = defaultdict(int)
    plain = {
        (row, column): CellEdit(text) for row, cells in enumerate(rows) for column, text in enumerate(cells) if text
    }
    for (row, column), change in [*plain.items(), *changes.items()]:
        if row >= 1 << 20 or column >= 1 << 14:
            raise QuartumError("a sheet holds at most 1,048,576 rows and 16,384 columns. Write a .tsv file.")
        cell = cast(Cell, sheet.cell(row + 1, column + 1))
        _apply(change, cell)
        widths[cell.column_letter] = max(widths[cell.column_letter], len(change.text or ""))
    for letter, width in widths.items():
        sheet.column_dimensions[letter].width = min(width + 3, 40)
    return _save(book)


def _apply(change: CellEdit, cell: Cell | MergedCell) -> None:
    if isinstance(cell, MergedCell):
        return
    if change.text is not None:
        cell.value = _writable(change.text) or None
        if change.text:
            cell.data_type = "s"  # Else `=x` would become a formula, and `#N/A` an error.
            if change.text[0] in "=+-@":
                cell.quotePrefix = True
    if change.tint:
        cell.fill = PatternFill("solid", fgColor=f"FF{change.tint}")
    if change.comment:
        theirs = OWN_COMMENT.sub("", cell.comment.text) if cell.comment else ""
        author = cell.comment.author if cell.comment and theirs else "Quartum"
        cell.comment = Comment(_writable(f"{theirs}\n\nQuartum: {change.comment}".lstrip()), author, 110, 340)


def _writable(text: str) -> str:
    return NOT_IN_XML.sub("\ufffd", text)


def _text(value: object) -> str:
    # A spreadsheet turns the typed words `true` and `false` into truth values.
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _cells(sheet: Worksheet) -> dict[tuple[int, int], Cell]:
    """Only the cells that exist. The public iterators make every cell up to the farthest, which can be billions."""
    return cast(dict[tuple[int, int], Cell], sheet._cells)


def _check_size(data: bytes, path: PathName) -> None:
    with _damage_reported(path), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise QuartumError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. Split it.", path=path)
        spans = (span.decode() for part in archive.infolist() for span in SPAN.findall(archive.read(part)))
        if sum(map(_area, spans)) > MAX_SPANNED_CELLS:
            raise QuartumError(f"its merged or linked ranges pass {MAX_SPANNED_CELLS:,} cells. Undo some.", path=path)


def _area(span: str) -> int:
    left, top, right, bottom = range_boundaries(span)
    return (abs((right or 1 << 14) - (left or 1)) + 1) * (abs((bottom or 1 << 20) - (top or 1)) + 1)


def _load(data: bytes, path: PathName, *, computed: bool = False) -> Workbook:
    with _damage_reported(path), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # It warns of styles and extensions that it lacks.
        macros = "xl/vbaProject.bin" in zipfile.ZipFile(io.BytesIO(data)).namelist()
        return load_workbook(io.BytesIO(data), data_only=computed, rich_text=not computed, keep_vba=macros)


def _save(book: Workbook) -> bytes:
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@contextmanager
def _damage_reported(path: PathName) -> Iterator[None]:
    try:
        yield
    except (QuartumError, MemoryError):
        raise
    except Exception:  # openpyxl lets out whatever its XML and zip readers raise.
        raise QuartumError("not a whole .xlsx workbook. Save it again as .xlsx or CSV.", path=path) from None
