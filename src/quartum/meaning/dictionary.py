"""Words as indices, and texts as binary vectors over them."""

from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.text.tokens import fold, tokenize


class Dictionary:
    """Maps each word to an index and back. Words are folded, and numbered in the order of their first appearance."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(dict.fromkeys(map(fold, words)))
        self._indices = {word: index for index, word in enumerate(self._words)}

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Self:
        return cls(word for text in texts for word in tokenize(text))

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._indices

    def __getitem__(self, index: int) -> str:
        return self._words[index]

    def index(self, word: str) -> int:
        if word not in self:
            raise QuartumError(f"{word!r} is not in the dictionary.")
        return self._indices[fold(word)]

    def sentence_vector(self, text: str) -> NDArray[np.float64]:
        """1 at each word that the text has, however often. Unknown words are left out."""
        return self._binary(tokenize(text))

    def windows(self, text: str, *, size: int = 5) -> NDArray[np.float64]:
        """A sentence vector for each run of `size` words. A shorter text is one window, and an empty one is none."""
        if size < 1:
            raise QuartumError(f"a window needs at least one word, not {size}.")
        words = tokenize(text)
        starts = range(max(len(words) - size + 1, 1) if words else 0)
        rows = [self._binary(words[start : start + size]) for start in starts]
        return np.array(rows).reshape(len(rows), len(self))

    def _binary(self, words: list[str]) -> NDArray[np.float64]:
        vector = np.zeros(len(self))
        vector[[self._indices[word] for word in words if word in self._indices]] = 1
        return vector
