"""The documents of an index as they were given, cut into the sections that are searched."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.formats.document import Document, Section
from quartum.formats.strings import PackedStrings
from quartum.search.splicing import Splice


@dataclass(frozen=True)
class Sections:
    texts: PackedStrings
    headings: PackedStrings
    anchors: PackedStrings
    places: NDArray[np.int32]
    """A row for each: its start in the document's text, its line and its page. 0 stands for no line or page."""

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, number: int) -> Section:
        start, line, page = self.places[number].tolist()
        return Section(start, self.headings[number], line or None, page or None, self.anchors[number])


@dataclass(frozen=True)
class Collection:
    ids: PackedStrings
    titles: PackedStrings
    paths: PackedStrings
    fields: PackedStrings
    """A JSON object of lists, or nothing."""
    stamps: PackedStrings
    firsts: NDArray[np.int64]
    """Each document's first section, and then the number of sections."""
    sections: Sections

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Of the documents, by their ids."""
        return dict(zip(self.ids, count()))

    def owners(self, sections: ArrayLike) -> NDArray[np.intp]:
        """The document of each section."""
        return np.asarray(self.firsts.searchsorted(np.asarray(sections), "right") - 1)

    def text(self, number: int) -> str:
        return "".join(map(self.sections.texts.__getitem__, self._sections_of(number)))

    def fields_of(self, number: int) -> dict[str, tuple[str, ...]]:
        return {name: tuple(values) for name, values in json.loads(self.fields[number] or "{}").items()}

    def document(self, number: int) -> Document:
        sections = tuple(map(self.sections.__getitem__, self._sections_of(number)))
        head = self.ids[number], self.text(number), self.titles[number], self.paths[number]
        return Document(*head, self.fields_of(number), sections, self.stamps[number])

    def spliced(self, new: Self, documents: Splice, stamps: PackedStrings) -> "Collection":
        ours, theirs, sections = self.sections, new.sections, documents.within(self.firsts, new.firsts)
        return Collection(
            documents.strings(self.ids, new.ids),
            documents.strings(self.titles, new.titles),
            documents.strings(self.paths, new.paths),
            documents.strings(self.fields, new.fields),
            stamps,
            documents.starts(self.firsts, new.firsts),
            Sections(
                sections.strings(ours.texts, theirs.texts),
                sections.strings(ours.headings, theirs.headings),
                sections.strings(ours.anchors, theirs.anchors),
                sections.items(ours.places, theirs.places),
            ),
        )

    def _sections_of(self, number: int) -> range:
        return range(*self.firsts[number : number + 2].tolist())
