"""What the solver returns."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from quartum.form.pieces import Piece, cut
from quartum.sources import Equation, Kind
from quartum.text.units import Spelled

_COPIES = {
    "repetition": "A whole term is repeated, in the same way in both pairs.",
    "reduplication": "A stretch is doubled, at the same place in both pairs.",
    "mirror": "Each term is another one backwards.",
}


@dataclass(frozen=True, slots=True)
class Answer:
    """A fourth term. The compiled solver fills these slots itself, and explanations are worked out when asked for."""

    text: str
    confidence: float
    """The probability that it is right, calibrated on equations between the words of natural languages."""
    kind: Kind
    """The kind of analogy of form that it completes, or "guess" where it completes none."""
    source: str
    """What proposed it: "form", "lepage", "network", "vectors" or "language"."""
    equation: Equation
    alternatives: tuple["Answer", ...] = ()
    """The next best answers, up to `top` in all."""
    _reason: str = field(default="", repr=False)
    _spelled: Spelled | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def exact(self) -> bool:
        return self.kind != "guess"

    @property
    def symbols(self) -> tuple[Hashable, ...]:
        """The answer as characters, words or segments; or as items, where the terms were sequences of them."""
        return self._spelled.symbols(self._spelled.terms[3]) if self._spelled else tuple(self.text)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        spelled = self._spelled or Spelled((*self.equation, self.text))
        return cut(spelled.terms, self.kind, spelled.text)

    @property
    def reason(self) -> str:
        """Why this answer, in a sentence."""
        if self._reason or self.kind in _COPIES:
            return self._reason or _COPIES[self.kind]
        pieces = self.pieces
        if not self.exact:
            loose = [piece for piece in pieces if piece.role == "loose"][:3]
            likenesses = "; ".join(f'"{p.c}" is to "{p.d}" only roughly as "{p.a}" to "{p.b}"' for p in loose)
            return f"A guess: {likenesses}." if loose else "A guess."
        # Of the two readings, A to B and A to C, the one that changes less is the one that people see.
        readings = [
            [(piece.a, piece.b) for piece in pieces if piece.a != piece.b],
            [(piece.a, piece.c) for piece in pieces if piece.a != piece.c],
        ]
        sizes = [sum(len(old + new) for old, new in changes) for changes in readings]
        exchanged = sizes[1] < sizes[0]
        pairs = "From A to C, and so from B to D" if exchanged else "From A to B, and so from C to D"
        return f"{pairs}: {', '.join(_describe(*change) for change in readings[exchanged]) or 'nothing changes'}."


def _describe(old: str, new: str) -> str:
    return f'"{old}" becomes "{new}"' if old and new else f'"{new}" is added' if new else f'"{old}" is dropped'
