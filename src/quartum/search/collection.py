"""The documents of an index as they were given, and their text as numbered terms."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress
from quartum.formats.documents import MOST_BYTES, Document, too_large
from quartum.formats.strings import PackedStrings
from quartum.search.terms import terms


@dataclass(frozen=True)
class Collection:
    ids: PackedStrings
    titles: PackedStrings
    texts: PackedStrings
    vocabulary: PackedStrings
    """Every term, commonest first. A term's number is its place here."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, count()))


@dataclass(frozen=True)
class Tokens:
    """The term numbers of all documents end to end, and where each document starts."""

    numbers: NDArray[np.int32]
    starts: NDArray[np.int64]
    vocabulary_size: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[int]]:
        return (self.numbers[start:end].tolist() for start, end in pairwise(self.starts))

    def counts(self) -> csr_array[np.float32]:
        """How often each document has each term."""
        entries = np.ones(len(self.numbers), np.float32), self.numbers.copy(), self.starts.astype(np.int32)
        counts = cast("csr_array[np.float32]", csr_array(entries, shape=(len(self), self.vocabulary_size)))
        counts.sum_duplicates()
        return counts

    def passages(self, longest: int) -> "Tokens":
        """The same tokens with each document cut into equal parts of at most `longest`. Empty ones are dropped."""
        lengths = np.diff(self.starts)
        parts = -(-lengths // longest)
        owners = np.repeat(np.arange(len(self)), parts)
        ordinals = np.arange(len(owners)) - (np.cumsum(parts) - parts)[owners]
        starts = self.starts[owners] + lengths[owners] * ordinals // parts[owners]
        return Tokens(self.numbers, np.append(starts, len(self.numbers)), self.vocabulary_size)


def collect(documents: Iterable[Document], progress: Progress) -> tuple[Collection, Tokens]:
    ids, titles, texts = _Packer(), _Packer(), _Packer()
    first_seen: defaultdict[str, int] = defaultdict(count().__next__)
    numbers, starts = array("i"), array("q", [0])
    for done, document in enumerate(documents):
        if done % 256 == 0:
            progress("Reading documents", done, None)
        ids.add(document.id)
        titles.add(document.title)
        texts.add(document.text)
        numbers.extend(map(first_seen.__getitem__, terms(f"{document.title} {document.text}")))
        starts.append(len(numbers))
        if len(titles.data) + len(texts.data) > MOST_BYTES:
            raise too_large()
    if len(starts) == 1:
        raise QuartumError("there are no documents to index.")
    order = np.argsort(-np.bincount(np.asarray(numbers), minlength=len(first_seen)), kind="stable")
    words = list(first_seen)
    vocabulary = PackedStrings.pack(words[number] for number in order.tolist())
    tokens = Tokens(np.argsort(order).astype(np.int32)[np.asarray(numbers)], np.array(starts), len(words))
    return Collection(ids.packed(), titles.packed(), texts.packed(), vocabulary), tokens


class _Packer:
    """Packs strings as they come, so that the collection is held once."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.offsets = array("q", [0])

    def add(self, text: str) -> None:
        self.data += text.encode(errors="replace")  # JSON can spell half of a surrogate pair.
        self.offsets.append(len(self.data))

    def packed(self) -> PackedStrings:
        return PackedStrings(np.frombuffer(self.data, np.uint8), np.array(self.offsets))
