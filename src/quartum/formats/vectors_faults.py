"""Faults of single entries in published vectors, which should not cost the whole file."""

import codecs
import logging
import re

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName

MARK_CUT_WORDS = "quartum.mark_cut_words"
"""A value for a decoder's `errors`. word2vec shortens a long word by bytes, which may split its last character."""
_CUT_BYTES = re.compile("[\udc80-\udcff]+")  # As Python's "surrogateescape" keeps them.
_LATIN_1_WORD = re.compile("[ -~]*[\udce0-\udcf4]")  # The last byte of "café" could also open a character of UTF-8.
_MOST_NAMED = 5


def _mark_cut_word(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError) and error.encoding.startswith("utf-8"):
        opens_character = 0xC2 <= error.object[error.start] <= 0xF4
        ends_word = error.object[error.end : error.end + 1] in (b"", b" ", b"\t")
        if opens_character and ends_word:
            return error.object[error.start : error.end].decode(errors="surrogateescape"), error.end
    raise error


codecs.register_error(MARK_CUT_WORDS, _mark_cut_word)


def skip_broken_words(
    words: list[str], matrix: NDArray[np.float32], path: PathName
) -> tuple[list[str], NDArray[np.float32]]:
    """The entries whose words are neither empty nor cut. The log names the others. `matrix` is changed in place."""
    broken = [row for row, word in enumerate(words) if not word or (not word.isascii() and _CUT_BYTES.search(word))]
    if not broken:
        return words, matrix
    named, accented = name_entries(words, broken), [word for word in words if not word.isascii()]
    if accented and all(map(_LATIN_1_WORD.fullmatch, accented)):
        raise QuartumError(f"not UTF-8: {named}. Name its encoding with --encoding, such as cp1252.", path=path)
    if len(broken) == len(words):
        raise QuartumError("it holds no vectors with a whole word.", path=path)
    warn(f"{path}: skipped, as empty or cut inside a character: {named}.")
    kept = np.delete(np.arange(len(words)), broken)
    for start in range(0, len(kept), 1 << 12):  # In blocks, as a copy would double the memory.
        rows = kept[start : start + (1 << 12)]
        matrix[start : start + len(rows)] = matrix[rows]
    return [words[row] for row in kept.tolist()], matrix[: len(kept)]


def unusable_rows(matrix: NDArray[np.float32]) -> list[int]:
    """The rows with NaN, an infinity, or numbers so large that the row has no length in 32 bits."""
    with np.errstate(over="ignore", invalid="ignore"):
        rows: list[int] = np.flatnonzero(~np.isfinite(np.einsum("ij,ij->i", matrix, matrix))).tolist()
    return rows


def name_entries(words: list[str], rows: list[int]) -> str:
    """Such as "entry 2, 'caf�'; entry 9, ''"."""
    named = [f"entry {row + 1:,}, {_CUT_BYTES.sub('�', words[row][:50])!r}" for row in rows[:_MOST_NAMED]]
    return "; ".join(named) + (f"; and {len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else "")


def warn(message: str) -> None:
    logging.getLogger("quartum").warning(message)
