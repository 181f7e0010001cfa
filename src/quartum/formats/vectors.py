"""Read and write word vectors in the format that a path's name calls for."""

import gzip
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from quartum.base.errors import QuartumError
from quartum.formats.file_kinds import FileKind, wrong_kind
from quartum.formats.manifest import SHIPPED
from quartum.formats.output import is_stream, replacing
from quartum.formats.store import check_target
from quartum.formats.text import PathName, binary_kind, format_suffix, is_gzip_name
from quartum.formats.vectors_binary import read_binary, write_binary
from quartum.formats.vectors_faults import skip_broken_words
from quartum.formats.vectors_store import KIND, VectorTable, load_store, save_store
from quartum.formats.vectors_text import read_text, write_text

FILE_ENDINGS = (".vec", ".txt", ".bin")
OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".json", ".npy", ".npz", ".kv", ".pt", ".zip")
_OTHER_SOURCES = "Name a word2vec, GloVe or fastText file, a store, or en."
_BARE_MATRIX = "It has no words; in Python, give both to Vectors(words, matrix)."


def read_vectors(source: PathName, encoding: str = "utf-8") -> VectorTable:
    """The shipped English (the string "en"), a store's folder, word2vec binary (`.bin`) or text; gzipped or not."""
    path = SHIPPED / "en" if source == "en" else Path(source)
    if path.is_dir():
        return load_store(path)
    if str(path) != "-" and not path.exists():
        raise QuartumError("there is no such file or folder. Name a vector file, a store, or en.", path=source)
    if kind := binary_kind(path):
        raise wrong_kind(kind, "a vector file", _BARE_MATRIX if kind is FileKind.NUMPY else _OTHER_SOURCES, source)
    table = read_binary(path, encoding) if format_suffix(path) == ".bin" else read_text(path, encoding)
    return VectorTable(*skip_broken_words(table.words, table.matrix, path))


def write_vectors(target: PathName, table: VectorTable, *, quantise: bool = False) -> None:
    """word2vec text to `.vec` or `.txt` and binary to `.bin`, gzipped after `.gz`; a store to any other name."""
    check_vectors_target(target, quantise=quantise)
    if _is_store(target):
        save_store(target, table, quantise=quantise)
        return
    words = _without_spaces(table.words)
    write = write_binary if format_suffix(target) == ".bin" else write_text
    with replacing(target) as draft, draft.open("wb") as file:
        packing = gzip.GzipFile("", "wb", 4, file, mtime=0) if is_gzip_name(target) else nullcontext(file)
        with packing as stream:
            stream.write(b"%d %d\n" % table.matrix.shape)
            write(cast(BinaryIO, stream), words, table.matrix)


def check_vectors_target(target: PathName, *, quantise: bool = False, sources: Iterable[PathName] = ()) -> None:
    """Refuse a place where `write_vectors` would fail, or would write over or among `sources`, before long work."""
    for source in sources:
        if Path(target).resolve().is_relative_to(Path(source).resolve()):
            raise QuartumError(f"it is, or lies in, the corpus {source}. Name a place outside it.", path=target)
    if _is_store(target):
        if is_gzip_name(target):
            raise QuartumError("name the format too: end the name in .vec.gz, .txt.gz or .bin.gz.", path=target)
        if format_suffix(target) in OTHER_FORMATS and not Path(target).is_dir():
            raise QuartumError("this format cannot be written. Name a .vec, .txt or .bin, or a folder.", path=target)
        check_target(target, KIND)
    elif quantise:
        raise QuartumError("only a store can be quantised. Name a folder, without a file's ending.", path=target)
    elif not Path(target).parent.is_dir():
        raise QuartumError("cannot write it: its folder does not exist.", path=target)


def _is_store(path: PathName) -> bool:
    return Path(path).is_dir() or not (format_suffix(path) in FILE_ENDINGS or is_stream(path))


def _without_spaces(words: list[str]) -> list[str]:
    """Other readers end a word at a space, so `ice cream` is written `ice_cream`, as word2vec writes phrases."""
    taken, joined = set(words), []
    for word in words:
        spelling = word.replace(" ", "_").replace("\t", "_").replace("\n", "_").replace("\r", "_") or "_"
        while spelling != word and spelling in taken:
            spelling += "_"
        taken.add(spelling)
        joined.append(spelling)
    return joined
