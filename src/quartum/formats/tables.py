"""Table files: which kind a file is, and which kind its new name asks for."""

import gzip
from codecs import BOM_UTF8
from itertools import islice
from pathlib import Path

from quartum.errors import QuartumError
from quartum.formats.output import replacing
from quartum.formats.table_sheet import CellEdits, Sheet
from quartum.formats.table_text import TextSheet, new_text
from quartum.formats.text import PathName, open_bytes, open_text

EXAMPLE = Path(__file__).parent.parent / "examples" / "spanish-verbs.csv"
MAX_BYTES = 200 << 20
PEEKED_LINES = 500
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
SEPARATOR_OF = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
UNWRITABLE = (".xls", ".ods", ".numbers", ".pdf", ".doc", ".docx", ".odt", ".html", ".json", ".jsonl", ".xml")
ZIP_START, OLD_OFFICE_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table_bytes(path: PathName) -> bytes:
    with open_bytes(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise QuartumError(f"a table may have {MAX_BYTES >> 20} MB at most. Split it.", path=path)
    return data


def parse_sheets(data: bytes, encoding: str, path: PathName) -> list[Sheet]:
    """The sheets of a workbook, or the one that a text file is. The contents decide, not the name."""
    if data.startswith(OLD_OFFICE_START):
        raise QuartumError("an old or password-protected workbook. Save it as plain .xlsx or CSV.", path=path)
    if data.startswith(ZIP_START):
        from quartum.formats.workbook import read_workbook

        return list(read_workbook(data, path))
    return [TextSheet(data, encoding, path)]


def peek_rows(path: PathName, encoding: str) -> list[list[str]] | None:
    """The first rows of a text file, or None for a workbook."""
    with open_bytes(path) as stream:
        if stream.read(4) in (ZIP_START, OLD_OFFICE_START):
            return None
    with open_text(path, encoding, newline="") as text:
        return TextSheet("".join(islice(text, PEEKED_LINES)).encode(), "utf-8", path).rows


def is_workbook(source: Sheet, target: PathName) -> bool:
    """Whether a sheet written under this name will be a workbook."""
    return _suffix(target) in WORKBOOK_SUFFIXES or (bool(source.name) and _suffix(target) not in SEPARATOR_OF)


def render_as(sheet: Sheet, changes: CellEdits, source: PathName, target: PathName) -> bytes:
    """The changed file in its own format, unless the target's suffix is that of another."""
    if is_workbook(sheet, target):
        from quartum.formats.workbook import new_workbook

        return sheet.render(changes) if sheet.name else new_workbook(sheet.rows, changes)
    if isinstance(sheet, TextSheet) and not _converts(sheet, source, target):
        return sheet.render(changes)
    width = max([*map(len, sheet.rows), *(column + 1 for _, column in changes)])
    rows = [row + [""] * (width - len(row)) for row in sheet.rows]
    for (row, column), change in changes.items():
        if change.text is not None:
            rows[row][column] = change.text
    separator = SEPARATOR_OF[_suffix(target)]
    # Without the byte-order mark, Excel opens a CSV file in a legacy encoding.
    return (BOM_UTF8 if separator == "," else b"") + new_text(rows, separator)


def _converts(sheet: TextSheet, source: PathName, target: PathName) -> bool:
    """Whether a new suffix asks for tabs where the file has none, or the reverse."""
    return _suffix(source) != _suffix(target) == (".csv" if sheet.separator == "\t" else ".tsv")


def check_table_target(path: PathName) -> None:
    """Refuse a name that cannot be written. Call it before long work."""
    if _suffix(path) in UNWRITABLE:
        raise QuartumError("this format cannot be written. Name an .xlsx, .csv or .tsv file.", path=path)
    if Path(path).is_dir() or not Path(path).parent.is_dir():
        raise QuartumError("cannot write it. Name a file in a folder that exists.", path=path)


def write_table_bytes(path: PathName, data: bytes) -> None:
    check_table_target(path)
    with replacing(path) as draft:
        draft.write_bytes(gzip.compress(data, mtime=0) if Path(path).suffix.lower() == ".gz" else data)


def _suffix(path: PathName) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix
