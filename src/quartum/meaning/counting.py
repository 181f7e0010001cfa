"""One pass over a corpus: its words get ids and counts."""

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.meaning._native import ChunkCache
from quartum.text.tokens import tokenize

LINE_END = -1
MOST_WORDS = 3_000_000
LONGEST_WORD = 200
MOST_CACHED = 2_000_000
"""Chunks of text and their ids, together. Past this, about 64 MB, the cache starts afresh."""


class WordCounter:
    """Numbers words as they first appear. Past `most_words`, it forgets the rarest, which may return under new ids."""

    def __init__(self, most_words: int = MOST_WORDS) -> None:
        self._most_words = most_words
        self._cache = ChunkCache()
        self._ids: dict[str, int] = {}
        self._counts = np.zeros(1, np.int64)  # The last is where LINE_END falls.
        self._ids_given = 0

    def encode(self, block: str) -> NDArray[np.int32]:
        """Count a block of text, and give its words' ids, with LINE_END after each line."""
        if len(self._cache) > MOST_CACHED:
            self._cache.clear()
        ids = self._cache.encode(block, self._number_chunks)
        if self._ids_given >= len(self._counts):
            self._counts = np.pad(self._counts[:-1], (0, 2 * self._ids_given - len(self._counts) + 1))
        np.add.at(self._counts, ids, 1)
        if len(self._ids) > self._most_words:
            self._forget_rarest()
        return ids

    def commonest(self, min_count: int) -> tuple[list[str], NDArray[np.int64], NDArray[np.int32]]:
        """The words that reach `min_count`, commonest first, their counts, and each id's place among them or -1."""
        words, ids = list(self._ids), np.fromiter(self._ids.values(), np.int32)
        counts = self._counts[ids]
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
        if not len(order):
            raise too_rare(min_count, [(words[counts.argmax()], counts.max())] if words else [])
        rows = np.full(self._ids_given, -1, np.int32)
        rows[ids[order]] = np.arange(len(order))
        return [words[place] for place in order.tolist()], counts[order], rows

    def _number_chunks(self, chunks: list[str]) -> list[list[int]]:
        return [
            [LINE_END] if chunk == "\n" else [self._number(w) for w in tokenize(chunk) if len(w) <= LONGEST_WORD]
            for chunk in chunks
        ]

    def _number(self, word: str) -> int:
        number = self._ids.setdefault(word, self._ids_given)
        self._ids_given += number == self._ids_given
        return number

    def _forget_rarest(self) -> None:
        self._ids = {word: self._ids[word] for word in self.commonest(1)[0][: self._most_words // 2]}
        self._cache.clear()


def too_rare(min_count: int, commonest: list[tuple[str, int]]) -> QuartumError:
    if not commonest:
        return QuartumError("the corpus has no words. Give it running text.")
    word, count = commonest[0]
    return QuartumError(
        f"no word reaches the minimum count of {min_count}: the highest count is {count}, of {word!r}. "
        "Lower --min-count, or add text."
    )
