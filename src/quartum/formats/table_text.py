"""A CSV or TSV file as a sheet. Each row's own characters are kept, so all but the changed cells come back the same."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice, pairwise

import regex

from quartum.errors import QuartumError
from quartum.formats.delimited import choose_separator, split_rows, unguard, write_cell
from quartum.formats.table_sheet import CellEdits
from quartum.formats.text import PathName

BYTE_ORDER_MARK = "\ufeff"
SAMPLE_LINES = 200
# A spreadsheet quotes a cell that holds a line break. Bare quotation marks never wrap a whole cell without a tab.
TAB_CELL = r'(?:"(?:[^"\t]|"")*+"(?=[\t\r\n]|\Z)|[^\t\r\n]*+)'
TAB_ROW = re.compile(rf"(?!\Z){TAB_CELL}(?:\t{TAB_CELL})*+(?:\r\n?|\n|\Z)")
AFFIX = regex.compile(r"[-=+@][\p{L}\p{M}][\p{L}\p{M}'’ -]*")


class TextSheet:
    name = ""

    def __init__(self, data: bytes, encoding: str, path: PathName) -> None:
        text = _decode(data, encoding, path)
        self._encoding = encoding
        self._mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
        text = text.removeprefix(self._mark)
        pieces = io.StringIO(text, newline="").readlines()
        self.separator = _separator(text, pieces)
        if self.separator == "\t" and '"' in text:
            pieces = TAB_ROW.findall(text)
        starts, self.rows = [], []
        for number, row in split_rows(pieces, self.separator, path):
            starts.append(number - 1)
            self.rows.append([unguard(cell) for cell in row])
        self._raw = ["".join(pieces[start:end]) for start, end in pairwise([*starts, len(pieces)])]
        self.lines = list(accumulate((raw.count("\n") or raw.count("\r") for raw in self._raw), initial=1))[:-1]

    def render(self, changes: CellEdits) -> bytes:
        texts: dict[int, dict[int, str]] = defaultdict(dict)
        for (row, column), change in changes.items():
            if change.text is not None:
                texts[row][column] = change.text
        rows = (self._changed(raw, texts[row]) if row in texts else raw for row, raw in enumerate(self._raw))
        try:
            return (self._mark + "".join(rows)).encode(self._encoding)
        except UnicodeEncodeError as error:
            raise QuartumError(
                f"{self._encoding} has no {error.object[error.start]!r}, which a new form needs. "
                "Save the table as UTF-8, or write an .xlsx file."
            ) from None

    def _changed(self, raw: str, texts: dict[int, str]) -> str:
        body = raw.rstrip("\r\n")
        cells = self._raw_cells(body)
        cells += [""] * (max(texts) + 1 - len(cells))
        for column, text in texts.items():
            cells[column] = _write_form(text, self.separator, cells)
        return self.separator.join(cells) + raw[len(body) :]

    def _raw_cells(self, body: str) -> list[str]:
        if self.separator == "\t" or '"' not in body:
            return body.split(self.separator)
        mark = re.escape(self.separator)
        return re.findall(rf'( *"(?:[^"]|"")*+"|[^{mark}]*){mark}', body + self.separator)


def new_text(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """A UTF-8 file of these rows."""
    return "".join(separator.join(_write_form(cell, separator) for cell in row) + "\n" for row in rows).encode()


def _write_form(text: str, separator: str, neighbours: Sequence[str] = ()) -> str:
    """A plain affix such as `-ish` can run nothing, and stays bare in TSV and beside others that are written so."""
    bare = AFFIX.fullmatch(text) and (separator == "\t" or any(cell.startswith(text[0]) for cell in neighbours))
    return write_cell(text, separator, guard=not bare)


def _separator(text: str, lines: Iterable[str]) -> str:
    """Rows of TSV may stop short of their gaps, and the `;` of their features must not win for that."""
    rows = list(islice(filter(str.strip, (row[0] for row in TAB_ROW.finditer(text))), SAMPLE_LINES))
    if 2 * sum("\t" in row for row in rows) >= len(rows):
        return "\t"
    return choose_separator(list(islice(filter(str.strip, lines), SAMPLE_LINES)))


def _decode(data: bytes, encoding: str, path: PathName) -> str:
    try:
        text = data.decode(encoding)
        if b"\0" in text.encode():  # Encoding it also refuses the lone surrogates that UTF-7 can hold.
            raise UnicodeError
    except LookupError:
        raise QuartumError(f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    except ValueError:
        raise QuartumError(
            f"neither {encoding} text nor an .xlsx workbook. "
            "If it is text, name its encoding with --encoding, such as cp1252 or utf-16.",
            path=path,
        ) from None
    return text
