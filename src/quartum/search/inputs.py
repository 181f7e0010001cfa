"""The many things that `Index.build` takes, as documents."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike

from quartum.base.errors import QuartumError
from quartum.formats.document import Document, Section, Unchanged
from quartum.formats.documents import scan_documents, with_distinct_ids
from quartum.formats.records import field_name


def as_documents(documents: object, stamps: Mapping[str, str]) -> Iterator[Document | Unchanged]:
    """Of a folder, only the files that no longer have their stamps are read."""
    if isinstance(documents, str | PathLike):
        return scan_documents(documents, stamps)
    given = documents
    if not isinstance(given, Iterator | list | dict):
        from quartum.formats.frames import frame_documents  # Narwhals would take a tenth of an update's time to load.

        given = frame_documents(given) or given
    if isinstance(given, Mapping):
        given = (Document(*item) for item in given.items())
    if not isinstance(given, Iterable):
        raise QuartumError(f"documents must be a path, a data frame or texts, not {type(given).__name__}.")
    return with_distinct_ids((None, _as_document(item, number)) for number, item in enumerate(given, 1))


def _as_document(item: object, number: int) -> Document | Unchanged:
    document = Document(str(number), item) if isinstance(item, str) else item
    if isinstance(document, Unchanged):
        return document
    if not isinstance(document, Document) or not _are_texts(
        document.text, document.title, document.path, document.stamp
    ):
        raise QuartumError(f"document {number} is not text. Give a string, or a Document of strings.")
    if document.sections and not _are_in_order(document.sections, len(document.text)):
        raise QuartumError(f"the sections of document {number} must be Sections that start within its text, in order.")
    if not isinstance(document.fields, Mapping):
        raise QuartumError(f"the fields of document {number} must be a mapping of names to values.")
    if not document.fields and isinstance(document.id, str):
        return document
    fields = {field_name(str(name)): _as_values(value) for name, value in document.fields.items()}
    return document._replace(id=str(document.id), fields=fields)


def _are_texts(*parts: object) -> bool:
    return all(isinstance(part, str) for part in parts)


def _are_in_order(sections: Iterable[object], length: int) -> bool:
    starts = [0, *(each.start if isinstance(each, Section) else -1 for each in sections), length]
    return starts == sorted(starts)


def _as_values(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list | tuple | set) else [value]
    return tuple(str(each) for each in values if each is not None)
