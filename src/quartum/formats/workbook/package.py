"""The zip file of a workbook: its parts, their relationships and content types. Untouched parts are copied."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from quartum.base.errors import QuartumError
from quartum.formats.text import PathName
from quartum.formats.workbook.markup import Element, add, parse, serialise

MAX_XML_BYTES = 100 << 20
MAX_UNPACKED_BYTES = 1 << 30
CONTENT_TYPES = "[Content_Types].xml"
SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml."
_NO_RELATIONSHIPS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, etree.LxmlError),
    *(LookupError, ValueError, OverflowError),  # A part or an attribute is missing, or makes no sense.
)


class Link(NamedTuple):
    """A relationship from one part to another."""

    id: str
    type: str
    part: str

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]


class Package:
    """Changes are kept beside the file's bytes until `to_bytes`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._stored = {_key(info.filename): info for info in self._archive.infolist()}
        self._changed: dict[str, tuple[str, bytes | None]] = {}

    def __contains__(self, part: str) -> bool:
        key = _key(part)
        return self._changed[key][1] is not None if key in self._changed else key in self._stored

    def stored_parts(self, suffix: str) -> list[str]:
        return [info.filename for key, info in self._stored.items() if key.endswith(suffix)]

    def open(self, part: str) -> IO[bytes]:
        if changed := self._changed.get(_key(part)):
            return io.BytesIO(changed[1] or b"")
        return self._archive.open(self._stored[_key(part)])

    def read(self, part: str) -> bytes:
        with self.open(part) as stream:
            return stream.read()

    def write(self, part: str, data: bytes) -> None:
        self._changed[_key(part)] = part, data

    @contextmanager
    def editing(self, part: str) -> Iterator[Element]:
        """The part's XML, which is written back only if the block changes it."""
        root = parse(self.read(part))
        before = serialise(root)
        yield root
        if (after := serialise(root)) != before:
            self.write(part, after)

    def links(self, source: str) -> list[Link]:
        """The relationships of a part or, for "", of the package."""
        if _links_part(source) not in self:
            return []
        folder = posixpath.dirname("/" + source)
        return [
            Link(one.attrib["Id"], one.attrib["Type"], _resolve(folder, one.attrib["Target"]))
            for one in parse(self.read(_links_part(source)))
            if one.get("TargetMode") != "External"
        ]

    def linked(self, source: str, kind: str) -> str | None:
        """The first part that is related to `source` as, say, its `styles`."""
        return next((link.part for link in self.links(source) if link.kind == kind and link.part in self), None)

    def add(self, source: str, link_type: str, pattern: str, content_type: str, data: bytes) -> Link:
        """Add a part that `source` is related to. It is named by `pattern` and the first free number."""
        part = next(name for number in count(1) if (name := pattern.format(number)) not in self)
        self.write(part, data)
        self.set_content_type(part, content_type)
        if _links_part(source) not in self:
            self.write(_links_part(source), _NO_RELATIONSHIPS)
        with self.editing(_links_part(source)) as links:
            taken = {one.get("Id") for one in links}
            link = Link(next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken), link_type, part)
            target = posixpath.relpath("/" + part, posixpath.dirname("/" + source))
            add(links, "Relationship", Id=link.id, Type=link_type, Target=target)
        return link

    def remove(self, source: str, kind: str) -> None:
        """Remove the parts of one kind that are related to `source`, and those that they are related to."""
        for link in self.links(source):
            if link.kind != kind:
                continue
            with self.editing(_links_part(source)) as links:
                links[:] = [one for one in links if one.get("Id") != link.id]
            for further in self.links(link.part):
                self.remove(link.part, further.kind)
            for part in (link.part, _links_part(link.part)):
                self._changed[_key(part)] = part, None
            with self.editing(CONTENT_TYPES) as types:
                extension = link.part.rpartition(".")[2]
                was_the_last = not any(part in self for part in self.stored_parts(f".{extension}"))
                for one in list(types):
                    is_its_own = _key(one.get("PartName", "")) == _key(link.part)
                    if is_its_own or (was_the_last and one.get("Extension") == extension):
                        types.remove(one)

    def set_content_type(self, part: str, content_type: str) -> None:
        with self.editing(CONTENT_TYPES) as types:
            own = [one for one in types if _key(one.get("PartName", "")) == _key(part)]
            (own[0] if own else add(types, "Override", PartName="/" + part)).set("ContentType", content_type)

    def to_bytes(self) -> bytes:
        if not self._changed:
            return self._data
        new = [zipfile.ZipInfo(name) for key, (name, _) in self._changed.items() if key not in self._stored]
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            archive.comment = self._archive.comment
            for info in (*self._stored.values(), *new):
                if info.filename in self:
                    entry = zipfile.ZipInfo(info.filename, info.date_time)
                    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, info.external_attr
                    with self.open(info.filename) as source, archive.open(entry, "w") as target:
                        shutil.copyfileobj(source, target)
        return stream.getvalue()


def check_unpacked_size(stream: IO[bytes], path: PathName) -> None:
    """Refuse a zip file that is too large by its own list of parts, which unpacking never exceeds."""
    with damage_reported(path), zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts if part.filename.lower().endswith(".xml")) > MAX_XML_BYTES:
        raise QuartumError(f"its sheets unpack to more than {MAX_XML_BYTES >> 20} MB. Split it.", path=path)
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise QuartumError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20:,} MB. Split it.", path=path)


def damaged(path: PathName) -> QuartumError:
    return QuartumError("not a whole workbook. Save it again as .xlsx or CSV.", path=path)


@contextmanager
def damage_reported(path: PathName) -> Iterator[None]:
    try:
        yield
    except QuartumError:
        raise
    except _DAMAGE as error:
        raise damaged(path) from error


def _key(part: str) -> str:
    """Names of parts are the same in either letter case, and escaped or not."""
    return unquote(part).replace("\\", "/").lstrip("/").lower()


def _resolve(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(folder, target)).lstrip("/")


def _links_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")
