"""Choose the reader for a file that is not text, or say what the file is."""

import zipfile
from collections.abc import Sequence
from typing import BinaryIO

from quartum.errors import QuartumError
from quartum.formats.file_kinds import FileKind
from quartum.formats.text import PathName
from quartum.formats.workbook.converted import ConvertedSheet, read_converted
from quartum.formats.workbook.package import check_unpacked_size, damaged
from quartum.formats.workbook.xlsx import Workbook, XlsxSheet


def read_workbook(stream: BinaryIO, kind: FileKind, path: PathName) -> Sequence[XlsxSheet | ConvertedSheet]:
    """The sheets that hold cells, the hidden ones last."""
    if kind is FileKind.ZIP and not zipfile.is_zipfile(stream):
        raise damaged(path)
    if kind not in (FileKind.XLSX, FileKind.XLS, FileKind.ODS):
        packed = kind in (FileKind.ZIP, FileKind.GZIP, FileKind.ARCHIVE)
        remedy = "Unpack it, and name the table inside." if packed else "Save the table as .xlsx or CSV."
        raise QuartumError(f"this is {kind}, not a table. {remedy}", path=path)
    if kind is not FileKind.XLS:
        check_unpacked_size(stream, path)
    stream.seek(0)
    data = stream.read()
    return Workbook(data, path).sheets if kind is FileKind.XLSX else read_converted(data, kind, path)
