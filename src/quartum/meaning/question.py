"""An equation as the vectors see it, and the letter case of its answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from quartum.base.sources import Equation
from quartum.meaning.space import Space
from quartum.text.folding import fold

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

    @property
    def is_trivial(self) -> bool:
        """Whether the answer is B, C or the empty string, whatever the terms mean."""
        a, b, c = self.words
        return a in (b, c, b + c, c + b) or not all(self.words)

    @property
    def knows_example(self) -> bool:
        """Whether the vectors know A or B. If not, the terms are of another language, even where they know C."""
        return max(self.rows[:2]) >= 0

    def suits_in_case(self, answer: str) -> bool:
        """Whether C is like A, and an answer like C or B, in having a first capital and in having only capitals."""
        a, b, c, d = ((term[:1].isupper(), term.isupper()) for term in (*self.typed, answer))
        return a == c and d in (b, c)

    def cased(self, word: str, space: Space) -> str:
        """A folded answer in the letter case of C."""
        c = self.typed[2]
        if c == self.folded[2] and not self.keeps_case:
            return word
        row = space.words.row(word)
        stored = space.spelling(row) if row >= 0 else word
        if self.keeps_case:
            return (stored[:1].title() if self.typed[1][:1].isupper() else stored[:1].lower()) + stored[1:]
        # What the answer shares with C is written as in C, which keeps İ, McDonald and iPhone.
        kept = Prefix.similarity(self.folded[2], word) if len(c) == len(self.folded[2]) else 0
        if c.isupper() and len(c) > 1:
            return c[:kept] + word[kept:].upper()
        if kept > 1:
            return c[:kept] + word[kept:]
        if " " in c and c.istitle():
            return " ".join(part[:1].title() + part[1:] for part in stored.split(" "))
        return stored[:1].title() + stored[1:] if c[:1].isupper() else word


def read_questions(equations: Sequence[Equation], space: Space) -> list[Question]:
    rows = [(space.find(a), space.find(b), space.find(c)) for a, b, c in equations]
    terms = space.vectors(rows).reshape(len(rows), 3, space.dimensions)
    leads_of_c = np.einsum("qd,qd->q", terms[:, 0], terms[:, 2] - terms[:, 1]).tolist()
    return [_read(space, *one) for one in zip(equations, rows, leads_of_c, strict=True)]


def _read(space: Space, equation: Equation, rows: tuple[int, int, int], lead_of_c: float) -> Question:
    """`lead_of_c` is how much nearer to A it is than B is."""
    a, b, c = equation
    knows_all, only_b_differs_in_case = min(rows) >= 0, a[:1].isupper() == c[:1].isupper() != b[:1].isupper()
    keeps_case = only_b_differs_in_case and knows_all and tuple(map(space.spelling, rows)) == equation
    a, b, c = folded = fold(a), fold(b), fold(c)
    if _pairs_with_c(folded, lead_of_c if knows_all else None):
        return Question(equation, folded, (a, c, b), (rows[0], rows[2], rows[1]), keeps_case)
    return Question(equation, folded, folded, rows, keeps_case)


def _pairs_with_c(terms: Equation, lead_of_c: float | None) -> bool:
    """Whether A goes with C rather than B: by sharing a stem with one of them alone, or else by meaning."""
    a, b, c = terms
    with_b, with_c = _shared_stem(a, b), _shared_stem(a, c)
    if with_b or with_c or lead_of_c is None:
        return with_c > with_b + 1 and a not in b
    return lead_of_c > _ORDER_MARGIN


def _shared_stem(word: str, other: str) -> int:
    """The length of the stem that two words share, or 0.

    A shared end counts only as a whole word, as it is more often a suffix than a stem.
    """
    shorter, longer = (word, other) if len(word) <= len(other) else (other, word)
    size = len(shorter) if longer.endswith(shorter) else Prefix.similarity(word, other)
    is_long = size >= max(_SHORTEST_STEM, _LEAST_STEM_SHARE * len(shorter))
    return size if is_long or size == len(shorter) else 0
