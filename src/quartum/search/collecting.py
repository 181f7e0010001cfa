"""Packs documents as they are read, so that their text is held once."""

import json
from array import array

import numpy as np

from quartum.formats.document import Document
from quartum.formats.sections import split_sections
from quartum.formats.strings import PackedStrings
from quartum.search.collection import Collection, Sections


class Packer:
    """Makes `PackedStrings`, a string at a time."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.offsets = array("q", [0])

    def add(self, text: str) -> None:
        self.data += text.encode(errors="replace")  # JSON can spell half of a surrogate pair.
        self.offsets.append(len(self.data))

    def packed(self) -> PackedStrings:
        return PackedStrings(np.frombuffer(self.data, np.uint8), np.array(self.offsets))


class Collector:
    """Makes a `Collection`, a document at a time."""

    def __init__(self) -> None:
        self._ids, self._titles, self._paths, self._fields, self._stamps = (Packer() for _ in range(5))
        self._texts, self._headings, self._anchors = (Packer() for _ in range(3))
        self._firsts, self._places = array("q", [0]), array("i")

    def __len__(self) -> int:
        return len(self._firsts) - 1

    @property
    def text_bytes(self) -> int:
        return len(self._titles.data) + len(self._texts.data)

    def add(self, document: Document) -> None:
        self._ids.add(document.id)
        self._titles.add(document.title)
        self._paths.add(document.path)
        self._fields.add(json.dumps(dict(document.fields), ensure_ascii=False) if document.fields else "")
        self._stamps.add(document.stamp)
        for section, text in split_sections(document):
            self._texts.add(text)
            self._headings.add(section.heading)
            self._anchors.add(section.anchor)
            self._places.extend((section.start, section.line or 0, section.page or 0))
        self._firsts.append(len(self._texts.offsets) - 1)

    def collection(self) -> Collection:
        places = np.array(self._places, np.int32).reshape(-1, 3)
        sections = Sections(self._texts.packed(), self._headings.packed(), self._anchors.packed(), places)
        heads = self._ids.packed(), self._titles.packed(), self._paths.packed(), self._fields.packed()
        return Collection(*heads, self._stamps.packed(), np.array(self._firsts), sections)
