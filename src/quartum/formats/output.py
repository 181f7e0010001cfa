"""Write an output whole or not at all, be it a file, a pipe or a device."""

import errno
import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from quartum.base.errors import QuartumError
from quartum.formats.drafts import Draft, cannot_write, is_full
from quartum.formats.text import PathName, is_gzip_name

_MOST_LINKS = 40


@contextmanager
def replacing(path: PathName) -> Iterator[Path]:
    """A draft's path, with the suffix of `path`. If the block ends well, the draft is renamed or copied there."""
    with _naming(path):
        draft = _start_draft(Path(path))
    with draft:
        try:
            yield draft.path
        except OSError as error:
            if is_full(error):
                raise cannot_write(error, path) from None
            raise
        with _naming(path):
            _deliver(draft, Path(path))


@contextmanager
def writing_text(path: PathName, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text stream, with line ends written as given, that replaces `path` if the block ends well."""
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as stream:
        yield stream


@contextmanager
def writing_packed_text(path: PathName, encoding: str) -> Iterator[TextIO]:
    """The same, gzipped if the name ends in `.gz`."""
    opener = gzip.open if is_gzip_name(path) else open
    with replacing(path) as draft, opener(draft, "wt", encoding=encoding, newline="") as stream:
        yield stream


def is_stream(path: PathName) -> bool:
    """Whether this is a pipe, a device or an open descriptor such as /dev/stdout, whose name tells no format."""
    place = Path(path)
    return _descriptor(place) is not None or (place.exists() and not place.is_file() and not place.is_dir())


@contextmanager
def _naming(path: PathName) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # The reader has seen enough, which is no error.
        raise
    except OSError as error:
        raise cannot_write(error, path) from None


def _start_draft(path: Path) -> Draft:
    if path.is_dir():
        raise QuartumError("this is a folder. Name a file to write.", path=path)
    if not is_stream(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is write-protected")
        try:
            return Draft(target.parent, target.name, path.suffix, like=target)
        except PermissionError:
            if not target.exists():  # A file that exists can be written even in a folder that cannot.
                raise
    return Draft(Path(tempfile.gettempdir()), path.name, path.suffix, mode=0o600)


def _deliver(draft: Draft, path: Path) -> None:
    target = Path(os.path.realpath(path))
    if is_stream(path):
        _copy_to_stream(draft.path, path)
    elif not _rename(draft, target):
        _copy_into_file(draft.path, target)


def _rename(draft: Draft, target: Path) -> bool:
    """False where a rename cannot be done, or would cost the target its other names or its owner."""
    if target.exists() and (target.stat().st_nlink > 1 or not draft.has_owner_of(target)):
        return False
    if draft.path.parent != target.parent:
        return False
    try:
        draft.rename(target)
    except OSError as error:
        if error.errno != errno.EBUSY:  # A file that is mounted by itself, as into a container.
            raise
        return False
    return True


def _copy_to_stream(draft: Path, path: Path) -> None:
    """A descriptor is written where it stands. Opening it anew would empty a file that the shell appends to."""
    descriptor = _descriptor(path)
    sys.stdout.flush()
    sink = path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")
    with sink, draft.open("rb") as source:
        shutil.copyfileobj(source, sink)


def _copy_into_file(draft: Path, target: Path) -> None:
    """The file grows first, so that a full disk shows before any of its earlier bytes have changed."""
    earlier_size = target.stat().st_size
    with draft.open("rb") as source:
        try:
            with target.open("ab") as sink:
                source.seek(earlier_size)
                shutil.copyfileobj(source, sink)
        except BaseException:
            os.truncate(target, earlier_size)
            raise
        with target.open("r+b") as sink:
            source.seek(0)
            shutil.copyfileobj(source, sink)
            sink.truncate()


def _descriptor(path: Path) -> int | None:
    """The number of the open file that a path such as /dev/stdout or /dev/fd/3 leads to."""
    with suppress(OSError):
        for _ in range(_MOST_LINKS):
            if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
                return int(path.name)
            path = path.parent / path.readlink()
    return None
