"""Table files: which kind a file is, and which kind its new name asks for."""

import gzip
import tempfile
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

from quartum.base.errors import QuartumError
from quartum.formats.data_package import DataPackage
from quartum.formats.file_kinds import WORKBOOKS, FileKind, file_kind, stream_kind
from quartum.formats.output import replacing
from quartum.formats.table_preview import TextPreview
from quartum.formats.table_sheet import CellEdits, Preview, Sheet
from quartum.formats.table_text import TextSheet, new_text
from quartum.formats.text import PathName, format_suffix, is_gzip_name, open_bytes, open_text

EXAMPLE = Path(__file__).parent.parent / "examples" / "spanish-verbs.csv"
MAX_BYTES = 200 << 20
PEEKED_LINES = 500
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
SEPARATOR_OF = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
UNWRITABLE = (
    *(".xls", ".xlsb", ".xltx", ".xltm", ".ods", ".numbers", ".zip"),
    *(".pdf", ".doc", ".docx", ".odt", ".html", ".json", ".jsonl", ".xml"),
)

Note = Callable[[str], None]
"""Is told, in a sentence, what a user should know of a file that was written."""


def ignore(_: str) -> None:
    """The `Note` that tells nobody."""


@contextmanager
def open_table(path: PathName, *, any_size: bool = False) -> Iterator[BinaryIO]:
    """The file, open for reading more than once. A pipe or a gzip file is first copied, to disk if it is large."""

    def check_bytes(size: int) -> None:
        if size > MAX_BYTES and not any_size:
            raise QuartumError(f"a table may have {MAX_BYTES >> 20} MB at most. Split it.", path=path)

    with open_bytes(path) as stream:
        if str(path) != "-" and Path(path).is_file() and not is_gzip_name(path):
            check_bytes(Path(path).stat().st_size)
            yield stream
            return
        with tempfile.SpooledTemporaryFile(max_size=16 << 20) as copy:
            while block := stream.read(1 << 20):
                copy.write(block)
                check_bytes(copy.tell())
            copy.seek(0)
            yield cast(BinaryIO, copy)


def read_sheets(
    stream: BinaryIO, encoding: str, path: PathName, check: Callable[[Sequence[Preview]], None] = lambda _: None
) -> Sequence[Sheet]:
    """The sheets of a workbook, or the one that a text file is. The contents decide, not the name.

    `check` sees them before they are in memory, and may refuse them.
    """
    kind = stream_kind(stream)
    if kind is None:
        check([TextPreview(stream, encoding)])
        stream.seek(0)
        return [TextSheet(stream.read(), encoding, path)]
    from quartum.formats.workbook.opening import read_workbook

    return read_workbook(stream, kind, path, check)


def named_sheets(sheets: Sequence[Sheet], wanted: str | None, path: PathName) -> list[Sheet]:
    """The sheet of this name, or all for None. There is at least one."""
    named = [sheet for sheet in sheets if wanted is None or sheet.name.casefold() == wanted.casefold()]
    if not named:
        names = ", ".join(repr(sheet.name) for sheet in sheets if sheet.name)
        raise QuartumError(f"it has no sheet {wanted or 'of cells'!r}. It has {names or 'no sheets'}.", path=path)
    return named


def peek_rows(path: PathName, encoding: str) -> list[list[str]] | None:
    """The first rows of a text file, or None for a workbook."""
    if file_kind(path) in WORKBOOKS:
        return None
    with open_text(path, encoding, newline="") as text:
        return TextSheet("".join(islice(text, PEEKED_LINES)).encode(), "utf-8", path).rows


def is_workbook(source: Sheet, target: PathName) -> bool:
    """Whether a sheet written under this name will be a workbook."""
    suffix = format_suffix(target)
    return suffix in WORKBOOK_SUFFIXES or (bool(source.name) and suffix not in SEPARATOR_OF)


def without_marks(sheet: Sheet, edits: CellEdits, *, suspects_only: bool) -> Sheet:
    """The sheet without the tints and comments of an earlier run, where `edits` will not replace them."""
    if not sheet.name:
        return sheet
    from quartum.formats.workbook.xlsx import XlsxSheet

    return sheet.without_marks(edits, suspects_only=suspects_only) if isinstance(sheet, XlsxSheet) else sheet


def render_as(sheet: Sheet, edits: CellEdits, source: PathName, target: PathName, note: Note = ignore) -> bytes:
    """The changed file in its own format, unless the target's suffix is that of another."""
    if is_workbook(sheet, target):
        from quartum.formats.workbook.saving import render_workbook

        return render_workbook(sheet, edits, format_suffix(target), source, note)
    if isinstance(sheet, TextSheet) and not converts(sheet.separator, source, target):
        return sheet.render(edits)
    width = max([*map(len, sheet.rows), *(column + 1 for _, column in edits)])
    rows = [row + [""] * (width - len(row)) for row in sheet.rows]
    for (row, column), edit in edits.items():
        if edit.text is not None:
            rows[row][column] = edit.text
    return b"".join(as_new_text([rows], target))


def as_new_workbook(rows: Sequence[Sequence[str]], target: PathName) -> bytes:
    from quartum.formats.workbook.creating import NewSheet, new_workbook
    from quartum.formats.workbook.saving import named_as

    return named_as(new_workbook([NewSheet("", rows)], {}), format_suffix(target), target, ignore)


def as_new_text(blocks: Iterable[Iterable[Sequence[str]]], target: PathName) -> Iterator[bytes]:
    """Blocks of rows as the bytes of a new file, with the separator that its name asks for."""
    separator = SEPARATOR_OF[format_suffix(target)]
    if separator == ",":  # Without the byte-order mark, Excel opens a CSV file in a legacy encoding.
        yield BOM_UTF8
    yield from (new_text(rows, separator) for rows in blocks)


def converts(separator: str, source: PathName, target: PathName) -> bool:
    """Whether a new suffix asks for tabs where the file has none, or the reverse."""
    other_suffix = ".csv" if separator == "\t" else ".tsv"
    return format_suffix(target) == other_suffix and format_suffix(source) != other_suffix


def check_table_target(path: PathName) -> None:
    """Refuse a name that cannot be written. Call it before long work."""
    if format_suffix(path) in UNWRITABLE:
        raise QuartumError("this format cannot be written. Name an .xlsx, .csv or .tsv file.", path=path)
    if Path(path).is_dir() or not Path(path).parent.is_dir():
        raise QuartumError("cannot write it. Name a file in a folder that exists.", path=path)
    if (kind := file_kind(path)) in (FileKind.XLS, FileKind.ODS):
        raise QuartumError(f"this is {kind}, which cannot be changed in place. Name a new .xlsx file.", path=path)


def write_table_blocks(path: PathName, blocks: Iterable[bytes]) -> None:
    """Write a table that is never whole in memory."""
    check_table_target(path)
    with replacing(path) as draft, draft.open("wb") as file:
        packed = gzip.GzipFile("", "wb", 6, file, mtime=0) if is_gzip_name(path) else None
        with packed or nullcontext(file) as sink:
            sink.writelines(blocks)


def write_table_bytes(path: PathName, data: bytes, package: DataPackage | None = None, note: Note = ignore) -> None:
    """`package` is the one that lists the file, and is saved with it."""
    check_table_target(path)
    if is_gzip_name(path):
        data = gzip.compress(data, mtime=0)
    with replacing(path) as draft:
        draft.write_bytes(data)
        updated = package.save(data) if package else []
    if updated:
        note(f"Updated the package with it: {', '.join(one.name for one in updated)}.")
