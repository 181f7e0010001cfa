"""The merged ranges of an .ods workbook, which calamine does not report. Their covered cells would read as gaps."""

import io
import zipfile
from collections import defaultdict
from functools import partial

from lxml import etree

from quartum.formats.workbook.markup import Area, Element

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_ranges(data: bytes) -> dict[str, list[Area]]:
    """By the name of the sheet, with rows and columns from 0."""
    ranges: dict[str, list[Area]] = defaultdict(list)
    next_rows: dict[str, int] = defaultdict(int)
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as stream:
        if not any(b"covered-table-cell" in block for block in iter(partial(stream.read, 1 << 20), b"")):
            return {}
        stream.seek(0)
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
