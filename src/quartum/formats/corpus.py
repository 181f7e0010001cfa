"""Running text from plain or gzipped files and folders of them, in blocks of bounded size."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

import regex

from quartum.base.errors import QuartumError
from quartum.formats.store_folder import users_files
from quartum.formats.text import PathName, open_text

Corpus = PathName | Iterable[PathName]
"""A file, a folder or `-` for standard input, or several of these."""

BLOCK = 1 << 20
_LAST_SPACE = regex.compile(r"(?r)[ \t\n]")
_LAST_PUNCTUATION = regex.compile(r"(?r)[^\w'’]")


def corpus_files(corpus: Corpus) -> list[Path]:
    """The files of a corpus, each folder's in the order of their names. Hidden ones and stores are left out."""
    files = []
    for path in map(Path, [corpus] if isinstance(corpus, str | os.PathLike) else corpus):
        if str(path) != "-" and not path.exists():
            raise QuartumError("there is no such file or folder.", path=path)
        found = sorted(filter(Path.is_file, users_files(path))) if path.is_dir() else [path]
        if not found:
            raise QuartumError("the folder has no files. Name a text file, or a folder of them.", path=path)
        files += found
    return files


def read_corpus(corpus: Corpus, *, encoding: str = "utf-8") -> Iterator[str]:
    """Blocks of about a million characters, cut between words. Lines end in "\\n", and so does each file."""
    for path in corpus_files(corpus):
        with open_text(path, encoding) as stream:
            for block in cut_blocks(stream):
                if "\0" in block:
                    raise QuartumError(
                        f"not {encoding} text: it has NUL bytes. Leave it out, or name its encoding with --encoding.",
                        path=path,
                    )
                yield block


def cut_blocks(stream: TextIO, size: int = BLOCK) -> Iterator[str]:
    """The rest of a stream and a line end, cut at white space, or at punctuation where a block has none."""
    rest = ""
    while block := stream.read(size):
        boundary = _LAST_SPACE.search(block) or _LAST_PUNCTUATION.search(block)
        if boundary or rest:
            cut = boundary.end() if boundary else len(block)
            yield rest + block[:cut]
            rest = block[cut:]
        else:
            rest = block
    yield rest + "\n"
