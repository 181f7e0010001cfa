"""The text of all sections as numbers. Postings are made from these, and phrases are found in them.

A token is eight times a term's number, plus its `Role` and perhaps `EXTRA`. A document's path and title stand in its
first section. A heading's words stand twice: in the text, and as extras before it.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.search import _native
from quartum.search.collection import Collection
from quartum.search.rows import Rows
from quartum.search.splicing import Splice
from quartum.search.terms import analyse, wholes


class Role(IntEnum):
    PART = 0
    """Only a part of a name, as `size` is of `max_size`, `java` of `JavaScript` and `c` of `C++`."""
    WORD = 1
    HEADING = 2
    TITLE = 3
    """Or a file's name."""


EXTRA = 4
"""The term takes no position of its own, so a phrase passes over it."""
FLAG_BITS = 3
BREAK = -1
"""Stands where no phrase can continue."""

_BETWEEN_NAMES = re.compile(r"(?<=.)[-.:']+")
_LONGEST_CACHED, _MOST_CACHED = 40, 300_000
_BLOCK = 1 << 20


@dataclass(frozen=True)
class Tokens:
    items: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Of each section, and then the end of the last."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def terms_of(self, section: int) -> set[int]:
        items = self.items[self.starts[section] : self.starts[section + 1]]
        return set((items[items != BREAK] >> FLAG_BITS).tolist())

    def occurrences(self, terms: int) -> NDArray[np.int64]:
        """How often each term occurs."""
        counts = np.zeros(terms + 1, np.int64)
        for start in range(0, len(self.items), _BLOCK):
            counts += np.bincount((self.items[start : start + _BLOCK] >> FLAG_BITS) + 1, minlength=terms + 1)
        return counts[1:]

    def counts(self, terms: int) -> Rows:
        """How often each section has each of the first so many terms."""
        return Rows(*_native.count_terms(self.items, self.starts, terms))

    def with_phrase(self, phrase: Sequence[Sequence[int]], among: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """The sections in which a phrase starts, or their places `among` some. It lists the terms for each word."""
        sections = np.arange(len(self), dtype=np.int32) if among is None else among
        return _native.find_phrase(self.items, self.starts, sections, phrase)

    def between(self, first: int, end: int) -> "Tokens":
        return Tokens(self.items, self.starts[first : end + 1])

    def passages(self, longest: int) -> "Tokens":
        """The same tokens with each section cut into equal parts of at most `longest`. Empty ones are dropped."""
        lengths = np.diff(self.starts)
        parts = -(-lengths // longest)
        owners = np.repeat(np.arange(len(self)), parts)
        ordinals = np.arange(len(owners)) - (np.cumsum(parts) - parts)[owners]
        starts = self.starts[owners] + lengths[owners] * ordinals // parts[owners]
        return Tokens(self.items, np.append(starts, len(self.items)))

    def renumber(self, numbers: NDArray[np.int32]) -> None:
        """Gives each term a new number, in place."""
        table = np.append(numbers[:, None] << FLAG_BITS | np.arange(1 << FLAG_BITS), BREAK).astype(np.int32)
        for start in range(0, len(self.items), _BLOCK):
            self.items[start : start + _BLOCK] = table[self.items[start : start + _BLOCK]]

    def spliced(self, new: Self, sections: Splice) -> "Tokens":
        items = sections.within(self.starts, new.starts).items(self.items, new.items)
        return Tokens(items, sections.starts(self.starts, new.starts))


def tokenise(collection: Collection, progress: Progress) -> tuple[Tokens, list[str]]:
    """The tokens, and the terms that their numbers stand for."""
    chunks, items, starts = _Chunks(), array("i"), array("q", [0])

    def add(text: str, role: int = Role.WORD, flag: int = 0) -> None:
        packed = b"".join(map(chunks.__getitem__, text.split()))
        if role == Role.WORD:
            items.frombytes(packed)
        else:  # A part stays a part.
            items.extend((token | flag) + (role - Role.WORD) * (token % len(Role)) for token in array("i", packed))

    texts, headings = collection.sections.texts, iter(collection.sections.headings)
    heads = zip(collection.paths, collection.titles, pairwise(collection.firsts.tolist()), strict=True)
    for path, title, (first, end) in heads:
        for head, role in ((path, Role.WORD), (_file_name(path), Role.TITLE), (title, Role.TITLE)):
            if head:
                add(head, role)
                items.append(BREAK)
        previous = ""
        for section, heading in zip(range(first, end), headings, strict=False):
            if section % 256 == 0:
                progress("Finding words", section, len(texts))
            if heading != previous:  # The later parts of a long section repeat its heading.
                add(heading.rpartition(" > ")[2], Role.HEADING, EXTRA)
            add(texts[section])
            if section + 1 == end:
                items.append(BREAK)
            starts.append(len(items))
            previous = heading
    return Tokens(np.frombuffer(items, np.int32), np.array(starts)), list(chunks.numbers)


def _file_name(path: str) -> str:
    """Without its folders and its suffix."""
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


class _Chunks(dict[str, bytes]):
    """The tokens of each stretch of text without white space, worked out when it is first met."""

    def __init__(self) -> None:
        self.numbers: defaultdict[str, int] = defaultdict(count(0, 1 << FLAG_BITS).__next__)

    def __missing__(self, chunk: str) -> bytes:
        words, extras = analyse(chunk)
        parts = _parts(chunk, {*words, *(term for _, term in extras)}) if extras else ()
        tokens = [self.numbers[word] + (Role.PART if word in parts else Role.WORD) for word in words]
        tokens += [self.numbers[term] + EXTRA + (Role.PART if term in parts else Role.WORD) for _, term in extras]
        packed = array("i", tokens).tobytes()
        if len(self) == _MOST_CACHED:
            self.clear()
        if len(chunk) <= _LONGEST_CACHED:
            self[chunk] = packed
        return packed


def _parts(chunk: str, terms: set[str]) -> set[str]:
    """The terms that stand only inside names. In `os.get_env` those are `get` and `env`."""
    if chunk.lower() == chunk.upper():  # A script without letter case has no such names.
        return set()
    names = {name for whole in wholes(chunk) for name in _BETWEEN_NAMES.split(whole)}
    return {term for term in terms - names if not _BETWEEN_NAMES.search(term)}
