"""From the documents of a collection to their tokens.

A document's path and title stand in its first section. A heading's words stand twice: in the text, and as extras
before it.
"""

import re
from array import array
from collections import defaultdict
from itertools import count, pairwise

import numpy as np

from quartum.base.progress import Progress
from quartum.search.collection import Collection
from quartum.search.terms import analyse, wholes
from quartum.search.tokens import BREAK, EXTRA, FLAG_BITS, Role, Tokens

_BETWEEN_NAMES = re.compile(r"(?<=.)[-.:']+")
_LONGEST_CACHED, _MOST_CACHED = 40, 300_000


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
