"""A CSV or TSV file as a sheet. Each row's own characters are kept, so all but the changed cells come back the same."""

import codecs
import io
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from types import MappingProxyType
from typing import Self

import regex

from quartum.base.errors import QuartumError
from quartum.formats.delimited import choose_separator, split_as_written, split_rows, unguard, write_cell
from quartum.formats.table_sheet import CellEdits
from quartum.formats.text import PathName

BYTE_ORDER_MARK = "\ufeff"
AFFIX = regex.compile(r"[-=+@][\p{L}\p{M}][\p{L}\p{M}'’ -]*")
NEGATIVE = regex.compile(r"-\p{Sc}?[0-9]+([.,'’ \xa0\u202f][0-9]+)*([eE][-+]?[0-9]+)?\s?[%\p{Sc}]?")


class TextSheet:
    name = ""
    fixed = merged = ()
    protected: Mapping[tuple[int, int], str] = MappingProxyType({})

    def __init__(self, data: bytes, encoding: str, path: PathName, separator: str = "") -> None:
        text, self._encoding = _decode(data, encoding, path)
        self._mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
        lines = io.StringIO(text.removeprefix(self._mark), newline="").readlines()
        self.separator = separator or choose_separator(lines)
        self.lines, self.rows, self._written = [], [], []
        for line, cells, written in split_rows(lines, self.separator, path):
            self.lines.append(line)
            self.rows.append([unguard(cell) for cell in cells] if "'" in written else cells)
            self._written.append(written)

    def render(self, changes: CellEdits) -> bytes:
        texts: dict[int, dict[int, str]] = defaultdict(dict)
        for (row, column), change in changes.items():
            if change.text is not None:
                texts[row][column] = change.text
        written = list(self._written)
        for row, new in texts.items():
            written[row] = self._changed(written[row], self.rows[row], new)
        with encodable(self._encoding):
            return (self._mark + "".join(written)).encode(self._encoding)

    def rearranged(self, order: Sequence[int | None], dropped: Mapping[int, Collection[int]]) -> Self:
        """A copy with these rows, where None is a new and empty one. Some rows lose the cells that `dropped` names."""
        ends = (text[len(text.rstrip("\r\n")) :] for text in self._written)
        line_end = next(filter(None, ends), "\n")
        sheet = copy(self)
        sheet.rows, sheet._written, sheet.lines = [], [], list(range(1, len(order) + 1))
        for row in order:
            cells, text = ([""], "") if row is None else (self.rows[row], self._written[row])
            body = text.rstrip("\r\n")
            end = text[len(body) :] or line_end
            if row is not None and row in dropped and cells != [""]:
                kept = [column for column in range(len(cells)) if column not in dropped[row]]
                written = split_as_written(body, cells, self.separator)
                cells, body = [cells[one] for one in kept] or [""], self.separator.join(written[one] for one in kept)
            sheet.rows.append(cells)
            sheet._written.append(body + end)
        if order and not self._written[-1].endswith(("\r", "\n")):
            sheet._written[-1] = sheet._written[-1].rstrip("\r\n")
        return sheet

    def _changed(self, text: str, cells: Sequence[str], new: dict[int, str]) -> str:
        """A row's text with new text in some columns."""
        body = text.rstrip("\r\n")
        written = split_as_written(body, cells, self.separator)
        written += [""] * (max(new) + 1 - len(written))
        for column, form in new.items():
            written[column] = _write_form(form, self.separator, written)
        return self.separator.join(written) + text[len(body) :]


def new_text(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """A UTF-8 file of these rows."""
    return "".join(separator.join(_write_form(cell, separator) for cell in row) + "\n" for row in rows).encode()


def _write_form(text: str, separator: str, neighbours: Sequence[str] = ()) -> str:
    """A number can run nothing. Nor can an affix such as `-ish`, which stays bare in TSV and beside others that do."""
    bare = AFFIX.fullmatch(text) and (separator == "\t" or any(cell.startswith(text[0]) for cell in neighbours))
    return write_cell(text, separator, guard=not (bare or NEGATIVE.fullmatch(text)))


def _decode(data: bytes, encoding: str, path: PathName) -> tuple[str, str]:
    """The text, and the encoding that gives the same bytes back."""
    with decodable(encoding, path):
        encoding = exact_encoding(encoding, data)
        return checked(data.decode(encoding)), encoding


def exact_encoding(encoding: str, start: bytes) -> str:
    """The encoding that gives back the same bytes of a file that starts so."""
    is_big_endian = codecs.lookup(encoding).name == "utf-16" and start.startswith(codecs.BOM_UTF16_BE)
    return "utf-16-be" if is_big_endian else encoding


def checked(text: str) -> str:
    """UnicodeError for what decodes and yet is no text."""
    if b"\0" in text.encode():  # Encoding it also refuses the lone surrogates that UTF-7 can hold.
        raise UnicodeError
    return text


@contextmanager
def decodable(encoding: str, path: PathName) -> Iterator[None]:
    """Turns a failure to decode a table into its message."""
    try:
        yield
    except QuartumError:
        raise
    except LookupError:
        raise QuartumError(f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    except ValueError:
        raise QuartumError(
            f"neither {encoding} text nor a workbook. "
            "If it is text, name its encoding with --encoding, such as cp1252 or utf-16.",
            path=path,
        ) from None


@contextmanager
def encodable(encoding: str) -> Iterator[None]:
    """Turns a failure to encode a new cell into its message."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise QuartumError(
            f"{encoding} has no {error.object[error.start]!r}, which a new cell needs. "
            "Save the table as UTF-8, or write an .xlsx file."
        ) from None
