"""Choose the reader for a file that is not text, or say what the file is."""

import io
import zipfile
from collections.abc import Sequence
from typing import BinaryIO

from quartum.errors import QuartumError
from quartum.formats.file_kinds import WORKBOOKS, FileKind, wrong_kind
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ConvertedSheet
from quartum.formats.workbook.ods import read_ods
from quartum.formats.workbook.package import check_unpacked_size, damage_reported, damaged
from quartum.formats.workbook.xls import read_xls
from quartum.formats.workbook.xlsx import Workbook, XlsxSheet

MAX_XLS_BYTES = 30 << 20
"""What the largest table takes, at 14 bytes a cell. An .xls file is judged by this, as it can only be read whole."""


def read_workbook(stream: BinaryIO, kind: FileKind, path: PathName) -> Sequence[XlsxSheet | ConvertedSheet]:
    """The sheets that hold cells, the hidden ones last."""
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
    if kind is FileKind.XLSX:
        return Workbook(stream.read(), path).sheets
    with damage_reported(path):
        found = list((read_xls if kind is FileKind.XLS else read_ods)(stream.read(), path))
    book = [sheet for sheet, _ in found]
    found.sort(key=lambda one: one[0].hidden)
    return [ConvertedSheet(sheet, computed, book, path) for sheet, computed in found]
