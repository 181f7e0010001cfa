"""Choose the reader for a file that is not text, or say what the file is."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import BinaryIO

from quartum.base.errors import QuartumError
from quartum.formats.file_kinds import WORKBOOKS, FileKind, wrong_kind
from quartum.formats.table_sheet import Preview, Sheet
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ConvertedSheet, ReadSheet
from quartum.formats.workbook.ods import read_ods, shorten
from quartum.formats.workbook.package import Package, check_unpacked_size, damage_reported, damaged
from quartum.formats.workbook.xls import read_xls
from quartum.formats.workbook.xlsx import Workbook, XlsxSheet

MAX_XLS_BYTES = 30 << 20
"""What the largest table takes, at 14 bytes a cell. An .xls file is judged by this, as it can only be read whole."""


def read_workbook(
    stream: BinaryIO, kind: FileKind, path: PathName, check: Callable[[Sequence[Preview]], None]
) -> Sequence[Sheet]:
    """The sheets that hold cells, the hidden ones last. `check` sees them as early as the format allows."""
    if kind is FileKind.ZIP and not zipfile.is_zipfile(stream):
        raise damaged(path)
    if kind not in WORKBOOKS:
        raise wrong_kind(kind, "a table", "Save the table as .xlsx or CSV.", path)
    if kind is not FileKind.XLS:
        check_unpacked_size(stream, path)
    elif stream.seek(0, io.SEEK_END) > MAX_XLS_BYTES:
        cause = f"an .xls file may have {MAX_XLS_BYTES >> 20} MB at most. Save it as .xlsx, or split it."
        raise QuartumError(cause, path=path)
    stream.seek(0)
    with damage_reported(path):
        if kind is FileKind.ODS:
            package = Package(stream.read())
            first_rows, more_rows = shorten(package.open("content.xml"))
            check(_converted(read_ods(io.BytesIO(first_rows), path), path, more_rows))
            return _converted(read_ods(package.open("content.xml"), path), path, {})
        sheets: Sequence[XlsxSheet | ConvertedSheet]
        if kind is FileKind.XLSX:
            sheets = Workbook(stream.read(), path).sheets
        else:
            sheets = _converted(read_xls(stream.read(), path), path, {})
    check(sheets)
    return sheets


def _converted(sheets: Iterable[ReadSheet], path: PathName, more_rows: Mapping[int, int]) -> list[ConvertedSheet]:
    found = list(sheets)
    book = [sheet for sheet, _ in found]
    order = sorted(range(len(book)), key=lambda index: book[index].hidden)
    return [ConvertedSheet(found[index], book, path, more_rows.get(index, 0)) for index in order]
