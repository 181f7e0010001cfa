"""CoNLL-U, read a sentence at a time and kept line for line, so that writing it back changes nothing else.

The `conllu` library rebuilds a file from what it parsed, which respells comments and line ends.
"""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName, binary_kind, codec_name, format_suffix, open_bytes, open_text

MAX_LINE = 1_000_000
MAX_SENTENCE_LINES = 100_000

SUFFIXES = (".conllu", ".conll")
START = 1 << 16
"""So many characters tell what a file is."""
COLUMNS = 10
ID, FORM, LEMMA, UPOS, XPOS, FEATS = range(6)
EMPTY = "_"
MARK = codecs.BOM_UTF8.decode()
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")
_FIRST_WORD = r"1(?:\t[^\t\r\n]*){5}\t(?:_|\d+)\t[^\t\r\n]*\t(?:_|\d[^\t\r\n]*)\t"
_TELLING_LINE = re.compile(rf"^(?:{_FIRST_WORD}|# (?:sent_id|text) = )", re.MULTILINE)


class Token(NamedTuple):
    """A word of a text, with what is known of it. What is not known is empty."""

    form: str
    lemma: str = ""
    features: str = ""
    upos: str = ""
    """The part of speech, as Universal Dependencies names it."""


@dataclass
class Sentence:
    lines: list[str] = field(default_factory=list)
    """As they were read, with their line ends, up to and with the empty line that ends it."""
    tokens: list[Token] = field(default_factory=list)
    """Its words, which multiword tokens and empty nodes are not."""
    places: list[int] = field(default_factory=list)
    """The line of each token."""

    def filled(self, values: Iterable[tuple[str, str]]) -> str:
        """The sentence's text, with each token's lemma and features where it has none."""
        lines = self.lines.copy()
        for place, token, (lemma, features) in zip(self.places, self.tokens, values, strict=True):
            cells = lines[place].split("\t")
            if lemma and not token.lemma:
                cells[LEMMA] = " ".join(lemma.split())
            if features and not token.features:
                cells[FEATS] = "_".join(features.split())  # The format allows no space there.
            lines[place] = "\t".join(cells)
        return "".join(lines)


def new_sentence(number: int, chunks: Sequence[Sequence[str]]) -> Sentence:
    """A sentence with only its forms, from the words of each of its stretches between spaces."""
    lines = [f"# sent_id = {number}\n", f"# text = {' '.join(map(''.join, chunks))}\n"]
    tokens = []
    for words in chunks:
        for at, word in enumerate(words, 1):
            tokens.append(Token(word))
            lines.append(
                f"{len(tokens)}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{EMPTY if at == len(words) else 'SpaceAfter=No'}\n"
            )
    return Sentence([*lines, "\n"], tokens, list(range(2, len(lines))))


def read_conllu(path: PathName, *, encoding: str = "utf-8") -> Iterator[list[Token]]:
    """The tokens of each sentence of a CoNLL-U file."""
    with open_text(path, encoding) as stream:
        yield from (sentence.tokens for sentence in sentences_in(lines_of(stream), path) if sentence.tokens)


def is_conllu(path: PathName, start: str) -> bool:
    """Whether a file is named as CoNLL-U, or starts as it does."""
    return format_suffix(path) in SUFFIXES or bool(_TELLING_LINE.search(start.removeprefix(MARK)))


def holds_conllu(path: PathName, encoding: str) -> bool:
    """The same for a file that is yet to be read. Of pipes, only standard input can be looked into."""
    if str(path) == "-":
        return is_conllu(path, cast(io.BufferedReader, sys.stdin.buffer).peek().decode("latin-1").removeprefix("ï»¿"))
    if not Path(path).is_file() or binary_kind(path):
        return is_conllu(path, "")
    with open_text(path, encoding) as stream:
        return is_conllu(path, stream.read(START))


def keeping_byte_order(path: PathName | None, encoding: str) -> str:
    """The encoding that writes a CoNLL-U file's bytes back as they are. Plain `utf-16` would turn big-endian ones."""
    if codec_name(encoding) != "utf-16" or not (path and Path(path).is_file() and holds_conllu(path, encoding)):
        return encoding
    with open_bytes(path) as stream:
        return "utf-16-be" if stream.read(2) == codecs.BOM_UTF16_BE else encoding


def lines_of(stream: TextIO, start: str = "") -> Iterator[str]:
    """The lines of a stream whose `start` was read already. One that is too long is cut, and so will be refused."""
    yield from io.StringIO(start + stream.readline(MAX_LINE + 1), newline="")
    yield from iter(lambda: stream.readline(MAX_LINE + 1), "")


def sentences_in(lines: Iterable[str], path: PathName | None) -> Iterator[Sentence]:
    """Every line, in one sentence or another. A word numbered 1 starts a new one even with no empty line before."""
    sentence = Sentence()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise QuartumError(f"it has over {MAX_LINE:,} characters. Is this CoNLL-U?", path=path, line=number)
        cells = line.split("\t")
        label = cells[ID].lstrip(MARK).strip()
        has_columns = len(cells) == COLUMNS or (len(cells) > COLUMNS and not "".join(cells[COLUMNS:]).strip())
        is_word = has_columns and label.isdecimal()
        is_empty = not is_word and not line.lstrip(MARK).strip()
        if is_word:
            if label == "1" and sentence.tokens:
                yield sentence
                sentence = Sentence()
            sentence.places.append(len(sentence.lines))
            sentence.tokens.append(_token(cells))
        elif not (is_empty or label.startswith("#") or _NOT_A_WORD.fullmatch(label)):
            raise QuartumError(_fault(cells), path=path, line=number)
        sentence.lines.append(line)
        if is_empty:
            yield sentence
            sentence = Sentence()
        elif len(sentence.lines) > MAX_SENTENCE_LINES:
            cause = f"a sentence has over {MAX_SENTENCE_LINES:,} lines. Put an empty line after each sentence."
            raise QuartumError(cause, path=path, line=number)
    if sentence.lines:
        yield sentence


def _token(cells: Sequence[str]) -> Token:
    lemma, features, upos = cells[LEMMA].strip(), cells[FEATS].strip(), cells[UPOS].strip()
    return Token(
        cells[FORM].strip(),
        "" if lemma == EMPTY else lemma,
        "" if features == EMPTY else features,
        "" if upos == EMPTY else upos,
    )


def _fault(cells: Sequence[str]) -> str:
    if len(cells) == 1:
        return (
            f"it has no tabs. In CoNLL-U, a word has {COLUMNS} columns with tabs between, and a comment starts with #."
        )
    if not cells[ID].strip().isdecimal():
        return f"{cells[ID][:20]!r} is not the number of a word. If the line is a heading, put # before it."
    return f"it has {len(cells)} columns, and CoNLL-U has {COLUMNS}. Write {EMPTY} in an empty one."
