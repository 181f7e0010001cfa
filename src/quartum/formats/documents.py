"""The documents and queries of a search, from a folder, a file or a file's bytes."""

import io
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from quartum.base.errors import QuartumError
from quartum.formats.document import MOST_BYTES, Document, Unchanged, too_large
from quartum.formats.extraction.files import is_one_document, load_file, make_document
from quartum.formats.file_kinds import file_kind
from quartum.formats.folders.reading import read_file, read_folder
from quartum.formats.folders.stamps import record_stamp
from quartum.formats.folders.walk import File, Selection, Skipped, cannot_read, storable
from quartum.formats.records import Fields, read_records
from quartum.formats.text import PathName, codec_name

Given = TypeVar("Given", bound=Document | Unchanged)

_NAMED_REPEATS = 5
_USUAL_FIELDS, _USUAL_FILES = Fields(), Selection()


def read_documents(
    path: PathName,
    *,
    encoding: str = "utf-8",
    id_field: str | None = None,
    text_fields: Sequence[str] = (),
    exclude: Sequence[str] = (),
    also: Sequence[str] = (),
    follow_links: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Iterator[Document]:
    """A folder has a document in each file, unless it has BEIR's `corpus.jsonl`; a file has one to a line or row.

    A file of a folder that cannot be read is left out, and a line that names it goes to `on_skip`, or else to the log.
    """
    fields = Fields(id_field, _several(text_fields))
    selection = Selection(_several(exclude), _several(also), follow_links)
    report = partial(_report, on_skip)
    for document in scan_documents(path, {}, encoding=encoding, fields=fields, selection=selection, on_skip=report):
        if isinstance(document, Document):
            yield document._replace(stamp="")


def scan_documents(
    path: PathName,
    stamps: Mapping[str, str],
    *,
    encoding: str = "utf-8",
    fields: Fields = _USUAL_FIELDS,
    selection: Selection = _USUAL_FILES,
    on_skip: Callable[[Skipped], None] | None = None,
) -> Iterator[Document | Unchanged]:
    """The same with stamps, and `Unchanged` in the place of each document that is as `stamps` has it under its id."""
    source, encoding, found = _in_beir_folder(path, "corpus"), codec_name(encoding), False
    is_whole_file = source.is_file() and is_one_document(source.name, file_kind(source))
    if fields != Fields() and (source.is_dir() or is_whole_file):
        raise QuartumError("text files have no fields. Name a JSON lines or CSV file.", path=path)
    if selection != Selection() and source.is_file():
        raise QuartumError("--exclude, --also and --follow-links choose among the files of a folder.", path=source)
    documents: Iterable[Document | Unchanged]
    if source.is_dir():
        documents = read_folder(source, stamps, encoding, selection, on_skip or partial(_report, None))
    elif is_whole_file:
        file = File(source, storable(source.name), source.stat(), is_asked_for=True)
        with _naming(source):
            documents = [read_file(file, stamps.get(file.name, ""), encoding)]
    else:
        documents = _scan_records(source, stamps, encoding, fields)
    for document in documents:
        found = True
        yield document
    if not found and source.is_dir():
        raise QuartumError("it has no documents to read. --verbose names each file that is skipped.", path=path)
    if not found:
        raise QuartumError("it has no documents. Name a folder, a text, JSON lines or CSV.", path=path)


def parse_document(data: bytes, name: str, *, encoding: str = "utf-8") -> Document:
    """A file as it would be read in a folder, with its name as its id."""
    with _naming(name):
        data, format = load_file(io.BytesIO(data), name, encoding)
        return make_document(data, storable(name), format, encoding)


def read_queries(path: PathName, *, encoding: str = "utf-8") -> dict[str, str]:
    """Texts by their ids, from a file in any layout that documents can have."""
    source = _in_beir_folder(path, "queries")
    records = with_distinct_ids(read_records(source, encoding, Fields()), source)
    if queries := {query.id: f"{query.title} {query.text}".strip() for query in records}:
        return queries
    raise QuartumError("it has no queries. Write one on each line.", path=source)


def with_distinct_ids(documents: Iterable[tuple[int | None, Given]], path: PathName | None = None) -> Iterator[Given]:
    """Stops at the first repeated id, after reading on to name the next few. Each document comes with its line."""
    lines: dict[str, int | None] = {}
    repeats: list[str] = []
    for line, document in documents:
        if document.id in lines:
            repeats.append(repr(document.id) + (f" (lines {lines[document.id]} and {line})" if line else ""))
        elif not repeats:
            yield document
        lines.setdefault(document.id, line)
    if repeats:
        more = f" and {len(repeats) - _NAMED_REPEATS:,} more" if len(repeats) > _NAMED_REPEATS else ""
        raise QuartumError(f"repeated ids: {', '.join(repeats[:_NAMED_REPEATS])}{more}. Give each its own.", path=path)


def _in_beir_folder(path: PathName, name: str) -> Path:
    files = Path(path, f"{name}.jsonl"), Path(path, f"{name}.jsonl.gz")
    return next((file for file in files if file.is_file()), Path(path))


def _scan_records(
    source: Path, stamps: Mapping[str, str], encoding: str, fields: Fields
) -> Iterator[Document | Unchanged]:
    if source.is_file() and source.stat().st_size > 2 * MOST_BYTES:  # JSON may spell a letter in twice its bytes.
        raise too_large(source)
    for record in with_distinct_ids(read_records(source, encoding, fields), source):
        stamp = record_stamp(record)
        yield Unchanged(record.id, stamp) if stamps.get(record.id) == stamp else record._replace(stamp=stamp)


def _report(on_skip: Callable[[str], None] | None, skipped: Skipped) -> None:
    if not skipped.is_expected:
        (on_skip or logging.getLogger("quartum").warning)(str(skipped))


def _several(given: Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


@contextmanager
def _naming(path: PathName) -> Iterator[None]:
    """The readers of single files know only bytes, so their errors get the file's name here."""
    try:
        yield
    except QuartumError as error:
        raise QuartumError(str(error), path=path) from None
    except OSError as error:
        raise QuartumError(cannot_read(error), path=path) from None
