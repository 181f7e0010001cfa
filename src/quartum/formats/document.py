"""What a search finds: a document, and the sections that a long one is searched by."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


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
    fields: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """The values of a record's other fields, for filters."""
    sections: tuple[Section, ...] = ()
    """Where its headings and pages start. A section may be of any length; `formats.sections` cuts long ones."""
    stamp: str = ""
    """By which a later reading can tell that its file has not changed. Empty if it is no file."""


class Unchanged(NamedTuple):
    """Stands for a document that is as it was, and so was not read again. Keep its new stamp."""

    id: str
    stamp: str
