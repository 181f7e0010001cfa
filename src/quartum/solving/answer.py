"""What the solver returns."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from quartum.base.sources import Equation, Kind, LateReason
from quartum.form.pieces import Piece, cut
from quartum.form.reasons import explain
from quartum.text.units import Spelled


@dataclass(frozen=True, slots=True)
class Answer:
    """A fourth term. The compiled solver fills these slots itself, and explanations are worked out when asked for."""

    text: str
    confidence: float
    """The probability that it is right, calibrated on equations between the words of natural languages."""
    kind: Kind
    """The kind of analogy of form that it completes, or "guess" where it completes none."""
    source: str
    """What proposed it: "form", "lepage", "network", "vectors", "language", "series" or "program"."""
    equation: Equation
    alternatives: tuple["Answer", ...] = ()
    """The next best answers, up to `top` in all."""
    _reason: str | LateReason = field(default="", repr=False)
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
        analogy = self._analogy()
        return cut(analogy.terms, self.kind, analogy.text)

    @property
    def reason(self) -> str:
        """Why this answer, in a sentence."""
        return str(self._reason) or explain(self._analogy(), self.kind)

    def _analogy(self) -> Spelled:
        return self._spelled or Spelled((*self.equation, self.text))
