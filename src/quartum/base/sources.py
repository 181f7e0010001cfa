"""What the solver asks of a source of knowledge: to propose candidates, and to score everyone's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Equation = tuple[str, str, str]
Kind = Literal["commutation", "repetition", "reduplication", "mirror", "guess"]


class LateReason(ABC):
    """A reason that costs more than its answer, and so is put into words only when it is read."""

    @abstractmethod
    def __str__(self) -> str: ...


@dataclass(slots=True)
class Candidate:
    """A possible fourth term."""

    text: str
    source: str
    """The source that proposed it first."""
    probability: float = 0.0
    kind: Kind | None = None
    """The kind of analogy of form that it completes, or "guess". Where a source leaves it out, the solver checks."""
    reason: str | LateReason = ""
    """One sentence on what decided, where the aligned pieces do not say it all."""
    evidence: dict[str, float] = field(default_factory=dict)
    """What was measured of it, by name. A source may leave its own here when it proposes, to read when it scores."""


Pool = list[Candidate]
"""The candidates for one equation."""


class Source(ABC):
    """It knows no other source. Its calls take batches of equations in NFC, and it pickles, to travel to workers."""

    @abstractmethod
    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        """For each equation, up to `limit` distinct candidates, best first. `earlier` has those of others so far."""

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        """For each pool, new candidates with this source's probabilities and reasons; None where it knows nothing.

        A given candidate's `probability` is the prior, from the first source. Its evidence has `nearness` to an exact
        analogy, up to 1, and `copies`, which is 1 if it repeats, doubles or mirrors.
        By default, a source believes its own proposals and no others.
        """
        return [own or None for own in self.propose(equations, pools, max(map(len, pools), default=1))]

    def expected(self, equation: Equation) -> Candidate | None:
        """A candidate, with its probability and reason, that is plainly right if it is also the method's first."""
        return None

    def possible(self, equation: Equation, pool: Pool) -> Pool:
        """The candidates of others that it cannot rule out. Only a source that is asked last has this say."""
        return pool

    def normalise(self, text: str) -> str:
        """A term as this source compares it. It is given the priors of the equation in that spelling."""
        return text

    def why_not(self, equation: Equation) -> str:
        """A sentence on why it has nothing to say of an equation, if it knows of a cause."""
        return ""
