"""An equation as the vectors see it, and the letter case of its answers."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from quartum.base.sources import Equation
from quartum.meaning.space import Space
from quartum.text.tokens import fold

_SHORTEST_STEM, _LEAST_STEM_SHARE = 3, 0.6
_ORDER_MARGIN = 0.1
"""People mostly put A's partner second, so C must be nearer by this much to be taken for it."""


class Question(NamedTuple):
    typed: Equation
    folded: Equation
    words: Equation
    """Folded, and with B and C exchanged where C is A's partner, as in walk : go :: walked, or man : king :: woman."""
    rows: tuple[int, int, int]
    keeps_case: bool
    """Whether the vectors tell A from B by letter case, as German does verbs from nouns, and C is written like A."""

    @classmethod
    def of(cls, equation: Equation, space: Space) -> Self:
        a, b, c = equation
        rows = space.find(a), space.find(b), space.find(c)
        as_stored = min(rows) >= 0 and tuple(map(space.spelling, rows)) == equation
        only_b_differs_in_case = a[:1].isupper() == c[:1].isupper() != b[:1].isupper()
        keeps_case = as_stored and only_b_differs_in_case
        a, b, c = folded = fold(a), fold(b), fold(c)
        cosines_with_a = space.matrix[list(rows)] @ space.matrix[rows[0]] if min(rows) >= 0 else None
        if _pairs_with_c(folded, cosines_with_a):
            return cls(equation, folded, (a, c, b), (rows[0], rows[2], rows[1]), keeps_case)
        return cls(equation, folded, folded, rows, keeps_case)

    @property
    def is_trivial(self) -> bool:
        """Whether the answer is B, C or the empty string, whatever the terms mean."""
        a, b, c = self.words
        return a in (b, c, b + c, c + b) or not all(self.words)

    @property
    def knows_example(self) -> bool:
        """Whether the vectors know A or B. If not, the terms are of another language, even where they know C."""
        return max(self.rows[:2]) >= 0

    def is_cased_like_c(self, answer: str) -> bool:
        """Whether A, C and an answer agree in having a first capital, and in having only capitals."""
        return len({(term[:1].isupper(), term.isupper()) for term in (self.typed[0], self.typed[2], answer)}) == 1

    def cased(self, word: str, space: Space) -> str:
        """A folded answer in the letter case of C."""
        row, c = space.rows.get(word, -1), self.typed[2]
        stored = space.spelling(row) if row >= 0 else word
        if self.keeps_case:
            return (stored[:1].title() if self.typed[1][:1].isupper() else stored[:1].lower()) + stored[1:]
        if c == self.folded[2]:
            return word
        # What the answer shares with C is written as in C, which keeps İ, McDonald and iPhone.
        kept = Prefix.similarity(self.folded[2], word) if len(c) == len(self.folded[2]) else 0
        if c.isupper() and len(c) > 1:
            return c[:kept] + word[kept:].upper()
        if kept > 1:
            return c[:kept] + word[kept:]
        if " " in c and c.istitle():
            return " ".join(part[:1].title() + part[1:] for part in stored.split(" "))
        return stored[:1].title() + stored[1:] if c[:1].isupper() else word


def _pairs_with_c(terms: Equation, cosines: NDArray[np.float32] | None) -> bool:
    """Whether A goes with C rather than B: by sharing a stem with one of them alone, or else by meaning."""
    a, b, c = terms
    with_b, with_c = _shared_stem(a, b), _shared_stem(a, c)
    if with_b or with_c or cosines is None:
        return with_c > with_b + 1 and a not in b
    return bool(cosines[2] > cosines[1] + _ORDER_MARGIN)


def _shared_stem(word: str, other: str) -> int:
    """The length of the stem that two words share, or 0.

    A shared end counts only as a whole word, as it is more often a suffix than a stem.
    """
    shorter, longer = sorted((word, other), key=len)
    size = len(shorter) if longer.endswith(shorter) else Prefix.similarity(word, other)
    is_long = size >= max(_SHORTEST_STEM, _LEAST_STEM_SHARE * len(shorter))
    return size if is_long or size == len(shorter) else 0
