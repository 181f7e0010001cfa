"""The words of a file: a list, a table of words and counts, Nlg's clusters or grids, CoNLL-U, or running text.

Lines of more than three words or 100 characters on average, or several columns of words, are running text. It is cut
at spaces and punctuation, so a script without spaces gives words only if a segmenter has put them in. A header above a
single column cannot be told from a word, and is read as one.
"""

import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple, TextIO

import regex

from quartum.base.errors import QuartumError
from quartum.formats import conllu, nlg
from quartum.formats.corpus import cut_blocks
from quartum.formats.text import PathName, open_text
from quartum.formats.word_columns import MOST_CHARACTERS, Columns, find_columns
from quartum.text.tokens import TOKEN, UNSPACED, fold

Layout = Literal["auto", "list", "text"]

MAX_ENTRIES = 20_000_000
SAMPLE_CHARACTERS = 1 << 16
TOTALS = ("total", "total:", "grand total", "sum")
# Single characters make no analogies, so a script without spaces is cut only where its writer or a segmenter cut it.
_WORD = regex.compile(rf"(?:{UNSPACED}\p{{M}}*)++|{TOKEN.pattern}", regex.V1)


class WordList(NamedTuple):
    counts: dict[str, float]
    """Each word, in NFC, with its count: commonest first, and equals in the order of the file."""
    running_text: bool
    """Whether the words were cut from running text, and so are in lower case."""


def read_words(path: PathName, encoding: str = "utf-8", *, layout: Layout = "auto") -> WordList:
    """Read a file of words. Its start decides between a list and running text, unless `layout` says which."""
    counts: dict[str, float] = {}
    with open_text(path, encoding) as stream:
        start = stream.read(SAMPLE_CHARACTERS)
        if "\0" in start:
            raise QuartumError("it has NUL bytes. If it is UTF-16 text, add --encoding utf-16.", path=path)
        lines = io.StringIO(start).readlines()
        if conllu.is_conllu(path, start):
            sentences = conllu.sentences_in(conllu.lines_of(stream, start), path)
            running_text, entries = True, _conllu_entries(sentences)
        elif layout != "text" and nlg.holds_grids(lines):
            running_text, entries = False, _nlg_entries(_all_lines(start, stream))
        elif layout != "text" and (columns := find_columns(lines, surely_list=layout == "list")):
            running_text, entries = False, list_entries(_all_lines(start, stream), columns, path)
        else:
            running_text, entries = True, _text_entries(start, stream)
        for word, count in entries:
            counts[word] = counts.get(word, 0) + count
            if len(counts) > MAX_ENTRIES:
                raise QuartumError(f"more than {MAX_ENTRIES:,} different words. Use a part of the file.", path=path)
    if not counts:
        raise QuartumError("no words in it. Give a list with a word on each line, or running text.", path=path)
    return WordList(dict(sorted(counts.items(), key=lambda entry: -entry[1])), running_text)


def _all_lines(start: str, stream: TextIO) -> Iterator[str]:
    return chain(io.StringIO(start + stream.readline()), stream)


def _nlg_entries(lines: Iterable[str]) -> Iterator[tuple[str, float]]:
    """A word counts once for each place that it has in the clusters or grids."""
    for _, line in nlg.join_aligned(lines):
        yield from ((unicodedata.normalize("NFC", word), 1) for word in nlg.words_in(line))


def _conllu_entries(sentences: Iterable[conllu.Sentence]) -> Iterator[tuple[str, float]]:
    forms = (token.form for sentence in sentences for token in sentence.tokens)
    return ((fold(form), 1) for form in forms if len(form) <= MOST_CHARACTERS and _WORD.search(form))


def _text_entries(start: str, stream: TextIO) -> Iterator[tuple[str, float]]:
    blocks = cut_blocks(stream)
    for block in chain([start + next(blocks)], blocks):
        counts = Counter(_WORD.findall(fold(block)))
        yield from ((word, count) for word, count in counts.items() if len(word) <= MOST_CHARACTERS)


def list_entries(lines: Iterable[str], columns: Columns, path: PathName) -> Iterator[tuple[str, float]]:
    """Each word of a list with its count, in the order of the file."""
    total = 0.0
    for number, cells in columns.rows(lines, path):
        word, count = columns.word_in(cells), columns.count_in(cells)
        if count is None:
            raise QuartumError(
                "the count is not a number. Correct it, or add --layout text if this is running text.",
                path=path,
                line=number,
            )
        is_row_of_totals = count == total and columns.count is not None and word.lower() in TOTALS
        total += count
        if word and not is_row_of_totals:
            yield unicodedata.normalize("NFC", word), count
