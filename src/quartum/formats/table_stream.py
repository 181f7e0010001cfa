"""A CSV or TSV file of any length, read and written back a block of rows at a time."""

import codecs
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import BinaryIO, NamedTuple

from quartum.formats.delimited import (
    FORMULA_SIGNS,
    TextRow,
    choose_separator,
    split_plain_lines,
    split_rows,
    unguard,
    write_cell,
)
from quartum.formats.headers import cell
from quartum.formats.table_text import BYTE_ORDER_MARK, NEGATIVE, checked, decodable, encodable, exact_encoding
from quartum.formats.text import PathName

BLOCK_SIZE = 1 << 15
"""In characters."""
_GUARD = re.compile(r"'[-=+@]")
# A telephone number or a handle: it calls no function, and names no other file.
_INERT = re.compile(r"[-+@]([0-9 ().,/-]*|[\w .'’-]*)")


class Block(NamedTuple):
    """Rows that follow each other in a table."""

    lines: Sequence[int]
    """For each row, the number by which its owner finds it in the file."""
    rows: Sequence[Sequence[str]]
    written: Sequence[str] = ()
    """In a text file, each row's own characters."""

    def column(self, index: int) -> list[str]:
        """Its cells, without the spaces around them."""
        try:
            return list(map(str.strip, map(itemgetter(index), self.rows)))
        except IndexError:
            return [cell(row, index) for row in self.rows]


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
            if number > 1 and (rows := split_plain_lines(lines, self.separator)):
                block, taken = Block(range(number, number + len(lines)), rows, lines), len(lines)
            else:
                found, taken = self._split(lines, chunks, number)
                block = Block(*zip(*found, strict=True))
            if _GUARD.search("".join(block.written)):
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
        encoder, separator = codecs.getincrementalencoder(self._encoding)(), self.separator
        yield encoder.encode(self._mark)
        for block, texts in filled:
            written = [
                row
                if text is None
                else _with_cell(row, cells, column, write_new(text, separator, bare_signs), separator)
                for row, cells, text in zip(block.written, block.rows, texts, strict=True)
            ]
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


def _with_cell(row: str, cells: Sequence[str], column: int, new: str, separator: str) -> str:
    """A row's characters, with new ones for a cell that is blank, or that the row stops short of."""
    body = row.rstrip("\r\n")
    end = row[len(body) :]
    if column == len(cells) - 1 and body[-1] == separator:
        return f"{body}{new}{end}"
    if column >= len(cells):
        return f"{body}{separator * (column + 1 - len(cells))}{new}{end}"
    pieces = body.split(separator)
    start = column + "".join(cells[:column]).count(separator)  # Quoted cells may hold separators.
    pieces[start : start + 1 + cells[column].count(separator)] = [new]
    return separator.join(pieces) + end
