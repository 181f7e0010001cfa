"""The solvers by form, as sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from quartum.base.sources import Candidate, Equation, Kind, Pool, Source
from quartum.form.engine import KIND_BITS, engine


@dataclass(frozen=True)
class FormSource(Source):
    kind: Kind | None = None
    exact: bool = False

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        pools: list[Pool] = [[] for _ in equations]
        found = engine().propose(tuple(equations), limit, KIND_BITS[self.kind or "guess"], self.exact, 1)
        for index, text, probability, kind in found:
            pools[index].append(Candidate(text, "form", probability, kind))
        return pools
