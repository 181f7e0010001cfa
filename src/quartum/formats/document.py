"""What a search finds: a document, and the sections that a long one is searched by."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import NamedTuple

from quartum.base.errors import QuartumError

MOST_BYTES = 1 << 30
"""Of text in an index."""


class FieldValues(Mapping[str, tuple[str, ...]]):
    """A mapping that cannot change, so that a document can still be hashed and pickled."""

    def __init__(self, items: Iterable[tuple[str, tuple[str, ...]]] = ()) -> None:
        self._values = dict(items)

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class Section(NamedTuple):
    """A part of a document's text, which runs to the start of the next."""

    start: int
    """In code points."""
    heading: str = ""
    """With the headings above it, as in `Install > Linux`."""
    line: int | None = None
    """The line of the file that it starts on, where the text has the file's own lines."""
    page: int | None = None
    anchor: str = ""
    """What a link to it has after `#`, in HTML."""


class Document(NamedTuple):
    id: str
    text: str
    title: str = ""
    path: str = ""
    """Of a document that is a file: its path within the folder, with `/` on every system."""
    fields: Mapping[str, tuple[str, ...]] = FieldValues()
    """The values of a record's other fields, for filters."""
    sections: tuple[Section, ...] = ()
    """Where its headings and pages start. A section may be of any length; `formats.sections` cuts long ones."""
    stamp: str = ""
    """By which a later reading can tell that it has not changed. Only `scan_documents` gives one."""


class Unchanged(NamedTuple):
    """Stands for a document that is as it was, and so was not read again. Keep its new stamp."""

    id: str
    stamp: str


def too_large(path: str | PathLike[str] | None = None) -> QuartumError:
    return QuartumError(f"an index holds up to {MOST_BYTES >> 30} GiB of text. Index it in parts.", path=path)
