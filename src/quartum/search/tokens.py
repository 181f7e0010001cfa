"""The text of all sections as numbers. Postings are made from these, and phrases are found in them.

A token is four times a term's number, plus the flags below. A document's path and title stand in its first section.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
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

EXTRA = 1
"""The term takes no position of its own, so a phrase passes over it."""
PART = 2
"""The term is only a part of a name, as `size` is of `max_size`, `java` of `JavaScript` and `c` of `C++`."""
FLAG_BITS = 2
BREAK = -1
"""Stands where no phrase can continue."""

_BETWEEN_NAMES = re.compile(r"[-.:']+")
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

    def with_phrase(self, phrase: Sequence[Sequence[int]]) -> NDArray[np.int32]:
        """The sections in which a phrase starts. Each of its places lists the terms that may stand there."""
        return _native.find_phrase(self.items, self.starts, phrase)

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

    def add(text: str) -> None:
        items.frombytes(b"".join(map(chunks.__getitem__, text.split())))

    heads = zip(collection.paths, collection.titles, pairwise(collection.firsts.tolist()), strict=True)
    for path, title, sections in heads:
        for head in filter(None, (path_text(path), title)):
            add(head)
            items.append(BREAK)
        for section in range(*sections):
            if section % 256 == 0:
                progress("Finding words", section, len(collection.sections))
            add(collection.sections.texts[section])
            if section + 1 == sections[1]:
                items.append(BREAK)
            starts.append(len(items))
    return Tokens(np.frombuffer(items, np.int32), np.array(starts)), list(chunks.numbers)


def path_text(path: str) -> str:
    """What is searched of a path. A file's name says much about it, so it stands twice: also without its suffix."""
    return f"{path} {path.rpartition('/')[2].rpartition('.')[0]}" if path else ""


class _Chunks(dict[str, bytes]):
    """The tokens of each stretch of text without white space, worked out when it is first met."""

    def __init__(self) -> None:
        self.numbers: defaultdict[str, int] = defaultdict(count(0, 1 << FLAG_BITS).__next__)

    def __missing__(self, chunk: str) -> bytes:
        words, extras = analyse(chunk)
        parts = _parts(chunk, {*words, *(term for _, term in extras)}) if extras else ()
        tokens = [self.numbers[word] + PART * (word in parts) for word in words]
        tokens += [self.numbers[term] + EXTRA + PART * (term in parts) for _, term in extras]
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
