"""The shipped English, as a source that loads its vectors, and NumPy, only for an equation that needs them."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.formats.manifest import SHIPPED

if TYPE_CHECKING:
    from quartum.formats.text import PathName
    from quartum.meaning.vectors import Vectors

RULES = SHIPPED / "en-rules"
REGULAR_WORDS = RULES / "regular.txt"
"""On each line, the ending that a rule removes, the one that it adds, and the words that take it with no rival."""
CONFIRMED = 0.99
"""The confidence of an answer where C is among those for the change from A to B."""
_SHORTEST_STEM = 3


class EnglishSource(Source):
    def expected(self, equation: Equation) -> Candidate | None:
        a, b, c = equation
        stem = next(at for at in range(len(a), -1, -1) if b.startswith(a[:at]))
        removed, added = a[stem:], b[stem:]
        if stem < _SHORTEST_STEM or c not in _split(_lines().get((removed, added), "")):
            return None
        reason = f'By form and meaning: it is a known word, and is to "{c}" what most words so made are to theirs.'
        return Candidate(c.removesuffix(removed) + added, "vectors", CONFIRMED, reason=reason)

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        return _loaded().propose(equations, earlier, limit)

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        return _loaded().score(equations, pools)

    def normalise(self, text: str) -> str:
        return _loaded().normalise(text)

    def why_not(self, equation: Equation) -> str:
        return _loaded().why_not(equation)


def source_of(vectors: "Vectors | PathName") -> Source:
    """The source for the option `vectors`."""
    if vectors == "en":
        return EnglishSource()
    from quartum.meaning.source import MeaningSource

    return MeaningSource(vectors)


@cache
def _loaded() -> Source:
    from quartum.meaning.source import MeaningSource

    return MeaningSource("en")


@cache
def _split(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def _lines() -> dict[tuple[str, str], str]:
    lines = (line.split("\t") for line in REGULAR_WORDS.read_text(encoding="utf-8").splitlines())
    return {(removed, added): words for removed, added, words in lines}
