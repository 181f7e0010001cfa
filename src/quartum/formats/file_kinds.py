"""What a file is by its first bytes, whatever its name says, so that a wrong file is refused as what it is."""

from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import IO

from quartum.base.errors import QuartumError


class FileKind(StrEnum):
    """Each value completes the sentence "this is ..."."""

    PDF = "a PDF"
    XLSX = "an Excel workbook"
    XLS = "an old Excel workbook (.xls), or another old or encrypted Office file"
    ODS = "an OpenDocument spreadsheet"
    DOCX = "a Word document"
    ODT = "an OpenDocument text"
    ZIP = "a zip archive"
    GZIP = "a gzip file"
    ARCHIVE = "a compressed archive"
    PICTURE = "a picture"
    NUMPY = "a NumPy array"
    PARQUET = "a Parquet file"
    SQLITE = "an SQLite database"


WORKBOOKS = (FileKind.XLSX, FileKind.XLS, FileKind.ODS)
_REMEDIES = {
    FileKind.GZIP: "Unpack it, or give it a name that ends in .gz.",
    FileKind.ZIP: "Unpack it, and name the file inside.",
    FileKind.ARCHIVE: "Unpack it, and name the file inside.",
}
_SIGNATURES: dict[FileKind, tuple[bytes, ...]] = {
    FileKind.PDF: (b"%PDF-",),
    FileKind.XLS: (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",),
    FileKind.ZIP: (b"PK\x03\x04", b"PK\x05\x06"),
    FileKind.GZIP: (b"\x1f\x8b\x08",),
    FileKind.ARCHIVE: (b"\xfd7zXZ\0", b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07", b"\x28\xb5\x2f\xfd", b"BZh91AY&SY"),
    FileKind.PICTURE: (b"\x89PNG\r\n", b"\xff\xd8\xff"),
    FileKind.NUMPY: (b"\x93NUMPY",),
    FileKind.PARQUET: (b"PAR1\x15",),
    FileKind.SQLITE: (b"SQLite format 3\0",),
}
_OPEN_DOCUMENTS = {
    b"application/vnd.oasis.opendocument.spreadsheet": FileKind.ODS,
    b"application/vnd.oasis.opendocument.text": FileKind.ODT,
}


def file_kind(path: str | PathLike[str]) -> FileKind | None:
    """The binary format of a file. None for text, for an unknown format, and for a pipe, which is left unread."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as stream:
            return stream_kind(stream)
    except OSError:  # The reader that follows says why.
        return None


def stream_kind(stream: IO[bytes]) -> FileKind | None:
    """The same for an open file, which must be at its start and is left anywhere."""
    opening = stream.read(16)
    kind = next((kind for kind, signatures in _SIGNATURES.items() if opening.startswith(signatures)), None)
    return _zipped_kind(stream) if kind is FileKind.ZIP else kind


def wrong_kind(kind: FileKind, wanted: str, remedy: str, path: str | PathLike[str]) -> QuartumError:
    """The error for a file that is not what is `wanted`. A packed one has a remedy of its own."""
    return QuartumError(f"this is {kind}, not {wanted}. {_REMEDIES.get(kind, remedy)}", path=path)


def _zipped_kind(stream: IO[bytes]) -> FileKind:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(stream) as archive:
            names = set(archive.namelist())
            if any(name.lower().startswith("xl/workbook") for name in names):
                return FileKind.XLSX
            if "word/document.xml" in names:
                return FileKind.DOCX
            with archive.open("mimetype") as member:
                return _OPEN_DOCUMENTS.get(member.read(100), FileKind.ZIP)
    except (KeyError, zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError):
        return FileKind.ZIP
