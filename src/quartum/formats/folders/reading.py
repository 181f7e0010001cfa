"""Reads the files of a folder that have changed."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.document import MOST_BYTES, Document, Unchanged, too_large
from quartum.formats.extraction.files import Format, load_file, make_document, named_format
from quartum.formats.folders import unwanted
from quartum.formats.folders.stamps import contents_digest, outlast_tick, status_digest
from quartum.formats.folders.walk import File, Selection, Skipped, cannot_read, walk
from quartum.formats.text import format_suffix


def read_folder(
    folder: Path, stamps: Mapping[str, str], encoding: str, selection: Selection, on_skip: Callable[[Skipped], None]
) -> Iterator[Document | Unchanged]:
    files = list(walk(folder, selection, on_skip))
    if sum(file.status.st_size for file in files if _is_surely_text(file)) > MOST_BYTES:
        raise too_large(folder)
    for file in files:
        try:
            yield read_file(file, stamps.get(file.name, ""), encoding)
        except QuartumError as error:
            on_skip(Skipped(str(file.path), str(error)))
        except OSError as error:
            on_skip(Skipped(str(file.path), cannot_read(error)))


def read_file(file: File, earlier_stamp: str, encoding: str) -> Document | Unchanged:
    options = encoding, file.is_asked_for
    earlier_contents, _, earlier_status = earlier_stamp.partition(" ")
    if (status := status_digest(file.status, options)) == earlier_status:
        return Unchanged(file.name, earlier_stamp)
    outlast_tick(file.status)
    with file.path.open("rb") as stream:
        data, format = load_file(stream, file.name, encoding, any_size=file.is_asked_for)
    if (contents := contents_digest(data, options)) == earlier_contents:
        return Unchanged(file.name, f"{contents} {status}")
    if format is Format.CODE and not file.is_asked_for and unwanted.is_generated(data, format_suffix(file.name)):
        raise QuartumError(unwanted.GENERATED)
    return make_document(data, file.name, format, encoding)._replace(stamp=f"{contents} {status}")


def _is_surely_text(file: File) -> bool:
    """And small enough to be read. A file with no suffix may be a program."""
    is_prose = format_suffix(file.name) != "" and named_format(file.name) is Format.PROSE
    return is_prose and (file.is_asked_for or file.status.st_size <= Format.PROSE.value[1] << 20)
