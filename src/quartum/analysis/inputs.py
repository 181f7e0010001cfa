"""Tell words from running text and from CoNLL-U, in a file or as they were typed."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import NamedTuple

from quartum.analysis.analyzer import Analyzer
from quartum.base.errors import QuartumError
from quartum.formats import conllu
from quartum.formats.corpus import cut_blocks
from quartum.formats.text import PathName, open_text
from quartum.formats.word_columns import SAMPLE_ROWS, find_columns
from quartum.formats.words import Layout, list_entries

PROSE_SHARE = 0.4
"""Entries are running text if more than this share of them cannot be one form."""


class Input(NamedTuple):
    words: Iterable[str] | None = None
    sentences: Iterable[conllu.Sentence] = ()
    is_conllu: bool = False


def typed_input(arguments: Sequence[str], analyzer: Analyzer, layout: Layout) -> Input:
    words = [word for argument in arguments if (word := argument.strip())]
    if not words:
        raise QuartumError("there is nothing to analyse. Give a word, a sentence or a file.")
    if layout == "list" or (layout == "auto" and not _are_prose(words, analyzer)):
        return Input(words)
    return Input(sentences=analyzer.cut([" ".join(words)]))


@contextmanager
def open_input(path: PathName, analyzer: Analyzer, layout: Layout, encoding: str) -> Iterator[Input]:
    with open_text(path, encoding, newline="", keep_mark=True) as stream:
        start = stream.read(conllu.START)
        if "\0" in start:
            raise QuartumError("it has NUL bytes. If it is UTF-16 text, add --encoding utf-16.", path=path)
        if conllu.is_conllu(path, start):
            yield Input(sentences=conllu.sentences_in(conllu.lines_of(stream, start), path), is_conllu=True)
            return
        start = start.removeprefix(conllu.MARK)
        lines = io.StringIO(start, newline=None).readlines()
        columns = None if layout == "text" else find_columns(lines, surely_list=layout == "list")
        sample = [columns.word_in(row) for _, row in islice(columns.rows(lines), SAMPLE_ROWS)] if columns else []
        has_header = bool(columns and columns.start and columns.count is not None)
        if columns and (layout == "list" or has_header or not _are_prose(sample, analyzer)):
            yield Input(word for word, _ in list_entries(conllu.lines_of(stream, start), columns, path))
        else:
            blocks = cut_blocks(stream)
            yield Input(sentences=analyzer.cut(chain([start + next(blocks)], blocks)))


def _are_prose(entries: Sequence[str], analyzer: Analyzer) -> bool:
    lexicon = analyzer.model.lexicon
    most_spaces = max((token.form.count(" ") for token in lexicon.tokens if token.form[:1].isalpha()), default=0)
    prose = [
        entry
        for entry in entries
        if (entry.count(" ") > most_spaces or entry.endswith(tuple(".,;!?…。"))) and not lexicon.has(entry)
    ]
    return len(prose) > PROSE_SHARE * len(entries)
