"""Word vectors as text, a word and its numbers on each line: word2vec and fastText with a header, GloVe without."""

import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import TextIOWrapper
from itertools import chain, islice
from typing import BinaryIO, cast

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName, open_text
from quartum.formats.vectors_faults import MARK_CUT_WORDS
from quartum.formats.vectors_store import VectorTable

MOST_DIMENSIONS = 65_536
LONGEST_LINE = 32 * MOST_DIMENSIONS
LARGEST_NUMBER = 1e15  # The squares of a row must add up within 32-bit floats.
HEADER = re.compile(r"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*")
_BLANKS = " \t\r\n"

Line = tuple[int, str]


def read_text(path: PathName, encoding: str) -> VectorTable:
    """Memory is taken as lines arrive, never on the word of a header."""
    with open_text(path, encoding) as stream:
        cast(TextIOWrapper, stream).reconfigure(errors=MARK_CUT_WORDS)
        lines = _filled_lines(iter(lambda: stream.readline(LONGEST_LINE), ""), path)
        opening = list(islice(lines, 20))
        promised = None
        if opening and (header := HEADER.fullmatch(opening[0][1])):
            promised, dimensions = int(header[1]), int(header[2])
            del opening[0]
        if not opening:
            raise QuartumError("it holds no vectors.", path=path)
        widths = [_trailing_numbers(line) for _, line in opening]
        if promised is None:
            dimensions = max(sorted(set(widths)), key=widths.count)
        if not max(widths):
            raise QuartumError(
                "not a vector file: each line should be a word and its numbers, with spaces between them and a point "
                "for decimals. To learn vectors from text, use `quartum embed`.",
                path=path,
                line=opening[0][0],
            )
        check_dimensions(dimensions, path)
        if len(widths) > 1 and min(widths) > dimensions:
            raise QuartumError(
                f"the header says {dimensions} dimensions, but lines have {min(widths)} numbers. Correct or remove it.",
                path=path,
            )
        words: list[str] = []
        numbers = array("f")
        entries = chain(opening, lines)
        while batch := list(islice(entries, max(1, 200_000 // dimensions))):
            batch_words, rows = _parse_batch(batch, dimensions, path)
            words += batch_words
            numbers.frombytes(rows.tobytes())
    if promised is not None and promised != len(words):
        raise QuartumError(
            f"the header promises {promised:,} words, but the file has {len(words):,}, ending at {words[-1]!r}. "
            "Fetch the whole file, or correct or remove the header.",
            path=path,
        )
    return VectorTable(words, np.frombuffer(numbers, np.float32).reshape(-1, dimensions))


def write_text(stream: BinaryIO, words: list[str], matrix: NDArray[np.float32]) -> None:
    """Nine digits give a 32-bit float back exactly."""
    layout = "%s" + " %.9g" * matrix.shape[1] + "\n"
    stream.writelines((layout % (word, *row.tolist())).encode() for word, row in zip(words, matrix, strict=True))


def check_dimensions(dimensions: int, path: PathName) -> None:
    if not 1 <= dimensions <= MOST_DIMENSIONS:
        raise QuartumError(f"vectors must have 1 to {MOST_DIMENSIONS:,} dimensions, not {dimensions:,}.", path=path)


def _filled_lines(lines: Iterable[str], path: PathName) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        if len(line) == LONGEST_LINE:
            raise QuartumError("not a vector file: the line is too long.", path=path, line=number)
        if line := line.rstrip(_BLANKS):
            yield number, line


def _fields(line: str) -> list[str]:
    """Only spaces and tabs separate: fastText has words that are a no-break space."""
    return [field for field in line.replace("\t", " ").split(" ") if field]


def _trailing_numbers(line: str) -> int:
    count = 0
    with suppress(ValueError):
        for field in _fields(line)[:0:-1]:
            float(field)
            count += 1
    return count


def _parse_batch(batch: list[Line], dimensions: int, path: PathName) -> tuple[list[str], NDArray[np.float32]]:
    """NumPy reads plain lines at once; a batch with any other is read line by line."""
    words, _, tails = zip(*(line.partition(" ") for _, line in batch), strict=True)
    if all(words) and all(tails) and "\t" not in "".join(words):
        with suppress(ValueError):
            rows = np.loadtxt(tails, np.float32, comments=None, delimiter=" ", ndmin=2)
            if rows.shape == (len(batch), dimensions) and np.abs(rows).max() <= LARGEST_NUMBER:
                return list(words), rows
    entries = [_parse_line(line, dimensions, path) for line in batch]
    return [word for word, _ in entries], np.array([row for _, row in entries], np.float32)


def _parse_line(line: Line, dimensions: int, path: PathName) -> tuple[str, list[float]]:
    number, fields = line[0], _fields(line[1])
    lacks_word = (
        len(fields) == dimensions and line[1][0] in _BLANKS and _trailing_numbers(f"word {line[1]}") == dimensions
    )
    if len(fields) <= dimensions and not lacks_word:
        raise QuartumError(
            f"{fields[0][:50]!r} has {len(fields) - 1} numbers, not {dimensions}. Complete or remove the line.",
            path=path,
            line=number,
        )
    word, row = " ".join(fields[:-dimensions]), []
    if len(fields) > dimensions + 1 and re.fullmatch(r"-?[0-9]*\.[0-9]{3,}\S*", fields[-dimensions - 1]):
        raise QuartumError(
            f"{fields[0][:50]!r} has more than {dimensions} numbers. Correct or remove the line.",
            path=path,
            line=number,
        )
    for field in fields[-dimensions:]:
        with suppress(ValueError):
            if abs(value := float(field)) <= LARGEST_NUMBER:
                row.append(value)
                continue
        raise QuartumError(
            f"{word[:50]!r} has {field[:50]!r} where a finite number should be. Correct or remove the line.",
            path=path,
            line=number,
        )
    return word, row
