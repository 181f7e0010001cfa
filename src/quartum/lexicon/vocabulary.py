"""A word list as the kernels take it."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from quartum.base.errors import QuartumError
from quartum.lexicon import _native
from quartum.text.symbols import to_symbols

MAX_WORDS = 500_000
MAX_LENGTH = 1_000


class Vocabulary:
    """Distinct words in NFC, in the order given, which counts as commonest first. It pickles as its words alone."""

    def __init__(self, words: Iterable[str], also: str | None = None) -> None:
        if isinstance(words, str) or not isinstance(words, Iterable):
            raise QuartumError(f"the words are one {type(words).__name__}. Give a list of words, such as text.split().")
        distinct: dict[str, None] = {}
        for word in words if also is None else chain(words, [also]):
            if not isinstance(word, str):
                raise QuartumError(f"the word list holds {word!r:.40}, which is not a string.")
            if len(word) > MAX_LENGTH:
                raise QuartumError(f"the entry {word[:20]!r}... has more than {MAX_LENGTH:,} characters. Remove it.")
            if word := word.rstrip("\r\n"):  # The words may be an open file. This also makes NumPy's strings plain.
                distinct[unicodedata.normalize("NFC", word)] = None
            if len(distinct) > MAX_WORDS:
                raise QuartumError(
                    f"the list has more than {MAX_WORDS:,} words. Keep the commonest with --most-frequent N."
                )
        self.words = list(distinct)

    def __len__(self) -> int:
        return len(self.words)

    def __getstate__(self) -> dict[str, list[str]]:
        return {"words": self.words}

    @cached_property
    def index(self) -> _native.Vocabulary:
        return _native.Vocabulary(list(map(to_symbols, self.words)))

    def place_of(self, word: str) -> int:
        if not (word := word.rstrip("\r\n")):
            raise QuartumError("the focus word is empty.")
        return self.words.index(unicodedata.normalize("NFC", word))
