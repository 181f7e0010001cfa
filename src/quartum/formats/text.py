"""Open a text file, gzipped or not, or standard input."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from quartum.base.errors import QuartumError
from quartum.formats.file_kinds import FileKind, file_kind, stream_kind, wrong_kind

PathName = str | PathLike[str]


@contextmanager
def open_bytes(path: PathName) -> Iterator[BinaryIO]:
    """The bytes of a file, unpacked if its name ends in `.gz`; `-` is standard input."""
    opener = gzip.open if is_gzip_name(path) else open
    try:
        source = nullcontext(sys.stdin.buffer) if str(path) == "-" else opener(path, "rb")
    except OSError as error:
        raise QuartumError(f"cannot read it: {error.strerror}.", path=path) from None
    with source as stream:
        try:
            yield cast(BinaryIO, stream)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise QuartumError(f"not a whole gzip file: {error}.", path=path) from None


@contextmanager
def open_text(
    path: PathName, encoding: str = "utf-8", *, newline: str | None = None, keep_mark: bool = False
) -> Iterator[TextIO]:
    """The text of a file, without UTF-8's byte-order mark unless `keep_mark`. `newline` is as for `open`."""
    with open_bytes(path) as stream:
        is_pipe = isinstance(stream, io.BufferedReader) and not Path(path).is_file()
        start = cast(io.BufferedReader, stream).peek() if is_pipe else b""
        if kind := stream_kind(io.BytesIO(start)) or binary_kind(path):
            raise wrong_kind(kind, "text", "Save its contents as plain text or CSV.", path)
        codec = "utf-8-sig" if codec_name(encoding) == "utf-8" and not keep_mark else encoding
        text = io.TextIOWrapper(stream, codec, newline=newline)
        try:
            yield text
        except UnicodeError:
            raise QuartumError(
                f"not {encoding} text. If it is text, name its encoding with --encoding, such as cp1252 or utf-16; "
                "if not, save it as text or CSV.",
                path=path,
            ) from None
        finally:
            text.detach()


def codec_name(encoding: str) -> str:
    """Python's own name for an encoding of text, however it was spelled."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise QuartumError(f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    return codecs.lookup(encoding).name


def binary_kind(path: PathName) -> FileKind | None:
    """The format of a file that cannot be read as text, if its first bytes show one."""
    kind = None if str(path) == "-" else file_kind(path)
    return None if kind is FileKind.GZIP and is_gzip_name(path) else kind


def count_lines(path: PathName) -> int | None:
    """About how many lines a plain file has, for a progress bar; None for what can be read only once, or slowly."""
    if not Path(path).is_file() or is_gzip_name(path):
        return None
    with open_bytes(path) as stream:
        return sum(block.count(b"\n") for block in iter(lambda: stream.read(1 << 20), b"")) or None


def format_suffix(path: PathName) -> str:
    """A file's suffix in lower case, under any `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def is_gzip_name(path: PathName) -> bool:
    return Path(path).suffix.lower() == ".gz"
