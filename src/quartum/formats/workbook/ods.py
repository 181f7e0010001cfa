"""What calamine does not tell of an .ods workbook: its size before it is in memory, and its merged ranges."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from quartum.errors import QuartumError
from quartum.formats.text import PathName
from quartum.formats.workbook.markup import Area, Element

MAX_AREA = 2_000_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ROWS_REPEATED = re.compile(rb'number-rows-repeated="(\d+)')
_COLUMNS_REPEATED = re.compile(rb'number-columns-repeated="(\d+)')


def check_area(data: bytes, path: PathName) -> None:
    """Refuse a sheet whose values lie too far apart. calamine makes room for every cell between them."""
    height = width = 0
    for markup in _row_markup(data):
        before, _, row = markup.rpartition(b"<table:table-row")
        if b"<table:table " in before:
            height = width = 0
        height += sum(map(int, _ROWS_REPEATED.findall(row))) or 1
        if up_to_last_value := row.rpartition(b"office:value-type")[0]:
            cells = up_to_last_value.count(b"<table:table-cell") + up_to_last_value.count(b"<table:covered-table-cell")
            repeats = _COLUMNS_REPEATED.findall(up_to_last_value)
            width = max(width, cells - len(repeats) + sum(map(int, repeats)))
            if height * width > MAX_AREA:
                raise QuartumError(f"a sheet of an .ods file may span {MAX_AREA:,} cells at most. Split it.", path=path)


def _row_markup(data: bytes) -> Iterator[bytes]:
    """The bytes of each row, with whatever precedes it."""
    rest = b""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as stream:
        while block := stream.read(1 << 20):
            *rows, rest = (rest + block).split(b"</table:table-row>")
            yield from rows


def merged_ranges(data: bytes) -> dict[str, list[Area]]:
    """By the name of the sheet, with rows and columns from 0."""
    ranges: dict[str, list[Area]] = defaultdict(list)
    next_rows: dict[str, int] = defaultdict(int)
    if not any(b"covered-table-cell" in row for row in _row_markup(data)):
        return ranges
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as stream:
        for _, row in etree.iterparse(stream, tag=f"{_TABLE}table-row", resolve_entities=False, remove_comments=True):
            name = next(row.iterancestors(f"{_TABLE}table")).get(f"{_TABLE}name", "")
            top, left = next_rows[name], 0
            for cell in row:
                height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if height * width > 1:
                    ranges[name].append(((top, left), (top + height - 1, left + width - 1)))
                left += _count(cell, "columns-repeated")
            next_rows[name] += _count(row, "rows-repeated")
            row.clear()
    return ranges


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))
