"""Look through a text table without holding it."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from quartum.formats.delimited import BLANK, choose_separator, split_rows

LONGEST_LINE = 1 << 18
"""A longer one is seen in pieces. So many characters also decide the separator."""


class TextPreview:
    """Faults of encoding and quoting are passed over here, for the reader of the whole file to report."""

    name = ""

    def __init__(self, stream: BinaryIO, encoding: str) -> None:
        self._stream, self._encoding = stream, encoding
        sample, size = [], 0
        for line in self._lines():
            sample.append(line)
            if (size := size + len(line)) >= LONGEST_LINE:
                break
        self._separator = choose_separator(sample)

    def scan(self) -> Iterator[list[str]]:
        return (cells for _, cells, _ in split_rows(self._lines(), self._separator, lenient=True))

    def count_rows(self, enough: int) -> int:
        total, in_quotes = 0, False
        quotes_join_lines = self._separator != "\t"  # In TSV, a lone quote is more often text.
        for line in self._lines():
            if not in_quotes and line.strip(BLANK):
                total += 1
                if total == enough:
                    break
            if quotes_join_lines and '"' in line:
                in_quotes ^= line.count('"') % 2 == 1
        return total

    def _lines(self) -> Iterator[str]:
        self._stream.seek(0)
        with suppress(LookupError, UnicodeError):
            text = io.TextIOWrapper(self._stream, self._encoding, newline="")
            try:
                yield text.readline(LONGEST_LINE).removeprefix("\ufeff")
                yield from iter(partial(text.readline, LONGEST_LINE), "")
            finally:
                text.detach()  # Or it would close the stream.
