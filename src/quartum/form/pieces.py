"""The four terms of an analogy, cut into aligned pieces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from quartum.base.sources import Kind
from quartum.change.alignment import align
from quartum.form import _native
from quartum.text.symbols import from_symbols, to_symbols

Cuts = Sequence[Sequence[int]]
"""For each piece, where it ends in each of the four terms."""


@dataclass(frozen=True, slots=True)
class Piece:
    """One stretch of each term. Joined in order, an analogy's pieces give back its terms."""

    a: str
    b: str
    c: str
    d: str

    @property
    def role(self) -> Literal["shared", "kept", "changed", "loose"]:
        """Shared by all four; kept from A to B and from C to D; changed alike in both pairs; or none of these."""
        kept, changed = self.a == self.b and self.c == self.d, self.a == self.c and self.b == self.d
        return "shared" if kept and changed else "kept" if kept else "changed" if changed else "loose"


def cut(terms: Sequence[str], kind: Kind, show: Callable[[str], str] = str) -> tuple[Piece, ...]:
    """The pieces of four terms. `show` turns a stretch of a term into text."""
    symbols = [to_symbols(term) for term in terms]
    cuts = find_cuts(symbols, kind)
    return tuple(
        Piece(*(show(from_symbols(term[start:end])) for term, start, end in zip(symbols, first, last, strict=True)))
        for first, last in pairwise([[0] * 4, *cuts])
        if list(first) != list(last)
    )


def find_cuts(terms: Sequence[str], kind: Kind) -> Cuts:
    """The fewest cuts of a commutation; for other kinds, cuts that follow what the terms' symbols share."""
    if kind == "mirror":
        return [[len(term) for term in terms]]
    exact_cuts = _native.cut(*terms) if kind == "commutation" else None
    return exact_cuts or _align(*terms)


def _align(a: str, b: str, c: str, d: str) -> Cuts:
    """Cuts at the edges of what A shares with one mean and D with the other, whichever pairing shares more."""
    pairings = [(align(a, b), align(c, d)), (align(a, c), align(b, d))]
    shared = [min(sum(size for *_, size in blocks) for blocks in pairing) for pairing in pairings]
    exchanged = shared[1] > shared[0]
    upper, lower = (_edges(blocks) for blocks in pairings[exchanged])
    if len(upper) != len(lower):
        upper, lower = upper[:1] + upper[-1:], lower[:1] + lower[-1:]
    cuts = [(i, k, j, m) if exchanged else (i, j, k, m) for (i, j), (k, m) in zip(upper, lower, strict=False)]
    return [*cuts, (len(a), len(b), len(c), len(d))]


def _edges(blocks: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    return [(left + step, right + step) for left, right, size in blocks for step in (0, size)]
