"""What the solver asks of a source of knowledge: to propose candidates, and to score everyone's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

Equation = tuple[str, str, str]
Kind = Literal["commutation", "repetition", "reduplication", "mirror", "guess"]


@dataclass(slots=True)
class Candidate:
    """A possible fourth term, while the sources weigh it."""

    text: str
    source: str
    """The source that proposed it first."""
    probability: float = 0.0
    """How likely it is to be right, on all the evidence weighed so far."""
    kind: Kind = "guess"
    """The kind of analogy of form that it completes, or "guess" for none."""
    reason: str = ""
    """One sentence on what decided, where the aligned pieces do not say it all."""
    evidence: dict[str, float] = field(default_factory=dict)
    """What each source measured, by name, for the sources that score after it."""


Pool = list[Candidate]


class Source(Protocol):
    """A source of knowledge. Its calls take batches of equations in NFC, and it pickles, to travel to other machines.

    The solver merges all proposals by text, joining their evidence, and then lets each source score the pools in
    turn. So the last source has the last word, and sees in `probability` what the earlier ones concluded.
    """

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        """For each equation, up to `limit` distinct candidates, best first."""

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        """Revise, in place, the probability of every candidate, and the reason where this source decided."""
