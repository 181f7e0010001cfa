"""A CSV or TSV file of any length, read and written back a block of rows at a time."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, repeat
from operator import itemgetter
from typing import BinaryIO

from quartum.formats.blocks import Block, Grid
from quartum.formats.delimited import (
    FORMULA_SIGNS,
    TextRow,
    choose_separator,
    split_rows,
    unguard,
    write_cell,
)
from quartum.formats.headers import Row
from quartum.formats.table_text import BYTE_ORDER_MARK, NEGATIVE, checked, decodable, encodable, exact_encoding
from quartum.formats.text import PathName

BLOCK_SIZE = 1 << 15
"""In characters."""
_GUARD = re.compile(r"'[-=+@]")
# A telephone number or a handle: it calls no function, and names no other file.
_INERT = re.compile(r"[-+@]([0-9 ().,/-]*|[\w .'’-]*)")


class TextStream:
    """It may be read any number of times, one after the other."""

    def __init__(self, stream: BinaryIO, encoding: str, path: PathName) -> None:
        self._stream, self._path = stream, path
        stream.seek(0)
        with decodable(encoding, path):
            self._encoding = exact_encoding(encoding, stream.read(2))
        self._mark = ""
        self.separator = choose_separator(next(self._chunks(), []), gaps=True)

    def blocks(self) -> Iterator[Block]:
        """Every row, as `split_rows` gives them."""
        chunks, number = self._chunks(), 1
        lines = next(chunks, [])
        while lines:
            if number > 1 and (rows := _plain_rows(lines, self.separator)):
                block, taken = Block(range(number, number + len(lines)), rows, lines), len(lines)
            else:
                found, taken = self._split(lines, chunks, number)
                block = Block(*zip(*found, strict=True))
            if "'" in (text := "".join(block.written)) and _GUARD.search(text):
                block = block._replace(rows=[list(map(unguard, row)) for row in block.rows])
            yield block
            number += taken
            lines = lines[taken:] or next(chunks, [])

    def rewrite(
        self, filled: Iterable[tuple[Block, Sequence[str | None]]], column: int, bare_signs: Collection[str] = ()
    ) -> Iterator[bytes]:
        """The file as it was, but for a new text or None for each row, which goes into its empty cell of a column.

        A text that starts with one of `bare_signs` is not guarded from a spreadsheet, if it can run nothing.
        """
        encoder = codecs.getincrementalencoder(self._encoding)()
        yield encoder.encode(self._mark)
        for block, texts in filled:
            written = _with_cells(block, column, _write_all(texts, self.separator, bare_signs), self.separator)
            with encodable(self._encoding):
                data = encoder.encode("".join(written))
            yield data
        yield encoder.encode("", final=True)

    def _split(self, lines: list[str], chunks: Iterator[list[str]], number: int) -> tuple[list[TextRow], int]:
        """The rows that start in these lines, and how many lines they take. Lines that it reads ahead are added."""

        def read_on() -> Iterator[str]:
            for chunk in chunks:
                lines.extend(chunk)
                yield from chunk

        end = number + len(lines)
        found: list[TextRow] = []
        for row in split_rows(chain(lines[:], read_on()), self.separator, self._path, first_line=number):
            if row[0] >= end:
                return found, row[0] - number
            found.append(row)
        return found, len(lines)

    def _chunks(self) -> Iterator[list[str]]:
        """The lines, many at a time."""
        self._stream.seek(0)
        with decodable(self._encoding, self._path):
            text = io.TextIOWrapper(self._stream, self._encoding, newline="")
            try:
                lines = text.readlines(BLOCK_SIZE)
                if lines and lines[0].startswith(BYTE_ORDER_MARK):
                    self._mark, lines[0] = BYTE_ORDER_MARK, lines[0][1:]
                while checked("".join(lines)):
                    yield lines
                    lines = text.readlines(BLOCK_SIZE)
            finally:
                if not self._stream.closed:
                    text.detach()  # Or it would close the stream.


def write_new(text: str, separator: str, bare_signs: Collection[str] = ()) -> str:
    """A new cell as it stands in a file."""
    if text.startswith(FORMULA_SIGNS) and (
        NEGATIVE.fullmatch(text) or (text[0] in bare_signs and _INERT.fullmatch(text))
    ):
        return write_cell(text, separator, guard=False)
    return write_cell(text, separator)


def _plain_rows(lines: Sequence[str], separator: str) -> Sequence[Row] | None:
    """What `split_rows` gives below the first line, but faster. None unless each line is plainly one row."""
    text = "".join(lines)
    may_be_markdown = ("`" in text and "```" in text) or ("|" in text and "---" in text)
    if may_be_markdown or (separator in "\t " and '"' in text):
        return None
    if '"' not in text and (separator == "\t" or f"{separator} " not in text):
        if len(counts := set(map(str.count, lines, repeat(separator)))) == 1:
            return Grid(separator.join(map(str.rstrip, lines, repeat("\r\n"))).split(separator), counts.pop() + 1)
        return [line.rstrip("\r\n").split(separator) for line in lines]
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True))
    except csv.Error:
        return None
    if len(rows) != len(lines) or text.startswith(" ") or "\n " in text or "\r " in text:
        return None
    return rows if all(rows) else [row or [""] for row in rows]


def _write_all(texts: Sequence[str | None], separator: str, bare_signs: Collection[str]) -> list[str | None]:
    """`write_new` for each text, but faster where none needs more than quotes around a separator."""
    given = list(filter(None, texts))
    together, starts = "".join(given), set(map(itemgetter(0), given))
    if any(one in together for one in '"\r\n') or any(one.isspace() or one in FORMULA_SIGNS for one in starts):
        return [text and write_new(text, separator, bare_signs) for text in texts]
    return [f'"{text}"' if text and separator in text else text for text in texts]


def _with_cells(block: Block, column: int, new: Sequence[str | None], separator: str) -> list[str]:
    """Each row's characters, with its new cell if it has one."""
    first = block.written[0]
    end = first[len(first.rstrip("\r\n")) :]
    ends_in_the_gap = f"{separator}{end}" if end and block.widths() == {column + 1} else ()
    written = list(block.written)
    for index in compress(range(len(written)), new):
        row, text = written[index], new[index] or ""
        if row.endswith(ends_in_the_gap):
            written[index] = f"{row.removesuffix(end)}{text}{end}"
        elif '"' not in row and len(pieces := row.split(separator, column + 1)) > column + 1:
            pieces[column] = text
            written[index] = separator.join(pieces)
        else:
            written[index] = _with_cell(row, block.rows[index], column, text, separator)
    return written


def _with_cell(row: str, cells: Sequence[str], column: int, new: str, separator: str) -> str:
    """A row's characters, with new ones for a cell that is blank, or that the row stops short of."""
    body = row.rstrip("\r\n")
    end = row[len(body) :]
    if column >= len(cells):
        return f"{body}{separator * (column + 1 - len(cells))}{new}{end}"
    pieces = body.split(separator)
    start = column + "".join(cells[:column]).count(separator)  # Quoted cells may hold separators.
    pieces[start : start + 1 + cells[column].count(separator)] = [new]
    return separator.join(pieces) + end
