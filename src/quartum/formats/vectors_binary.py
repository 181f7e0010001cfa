"""word2vec's binary format: a header line, then each word, a space and its 32-bit floats."""

from array import array
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName, open_bytes
from quartum.formats.vectors_faults import MARK_CUT_WORDS, name_entries, unusable_rows
from quartum.formats.vectors_store import VectorTable
from quartum.formats.vectors_text import HEADER, check_dimensions

LONGEST_WORD = 10_000


def read_binary(path: PathName, encoding: str) -> VectorTable:
    """Memory is taken as entries arrive, never on the word of the header."""
    with open_bytes(path) as stream:
        if not (header := HEADER.fullmatch(stream.readline(100).decode("latin-1"))):
            raise QuartumError(
                "not word2vec binary: it does not open with the numbers of words and dimensions. Text vectors need "
                "another ending than .bin; of a fastText model, use the .vec file.",
                path=path,
            )
        promised, dimensions = int(header[1]), int(header[2])
        check_dimensions(dimensions, path)
        words: list[str] = []
        numbers = array("f")
        for spelling, row in _entries(stream, 4 * dimensions):
            if len(row) < 4 * dimensions or len(words) == promised:
                fault = (
                    "is cut short" if len(words) < promised else f"is past the {promised:,} that the header promises"
                )
                raise QuartumError(f"{_name(len(words), spelling)} {fault}. Fetch the file again.", path=path)
            words.append(_decode(spelling, encoding, len(words), path))
            numbers.frombytes(row)
    if not words:
        raise QuartumError("it holds no vectors.", path=path)
    if len(words) < promised:
        raise QuartumError(
            f"the header promises {promised:,} words, but the file ends after entry {len(words):,}, {words[-1]!r}. "
            "Fetch the whole file.",
            path=path,
        )
    matrix = np.frombuffer(numbers, "<f4").reshape(-1, dimensions)
    if bad := unusable_rows(matrix):
        entry = f"{name_entries(words, bad[:1])},"
        raise QuartumError(
            f"{entry} has a number that is not finite, or far too large. Fetch the file again.", path=path
        )
    return VectorTable(words, matrix)


def write_binary(stream: BinaryIO, words: list[str], matrix: NDArray[np.float32]) -> None:
    for word, row in zip(words, matrix, strict=True):
        stream.write(b"%s %s\n" % (word.encode(), row.astype("<f4").tobytes()))


def _entries(stream: BinaryIO, row_bytes: int) -> Iterator[tuple[bytes, bytes]]:
    """Each word and its row. Some writers put a line end after a row, and some do not."""
    data, start = b"", 0
    while True:
        if len(data) - start <= LONGEST_WORD + row_bytes:
            data, start = data[start:] + stream.read(1 << 20), 0
        space = data.find(b" ", start, start + LONGEST_WORD)
        if space < 0:
            if rest := data[start:].strip():
                yield rest, b""
            return
        yield data[start:space].lstrip(b"\n"), data[space + 1 : space + 1 + row_bytes]
        start = space + 1 + row_bytes


def _decode(spelling: bytes, encoding: str, index: int, path: PathName) -> str:
    try:
        return spelling.decode(encoding, MARK_CUT_WORDS)
    except LookupError:
        raise QuartumError(f"unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise QuartumError(
            f"{_name(index, spelling)} is not {encoding}. Name its encoding with --encoding; latin-1 reads any bytes.",
            path=path,
        ) from None


def _name(index: int, spelling: bytes) -> str:
    return f"entry {index + 1:,}, {spelling[:50].decode(errors='replace')!r},"
