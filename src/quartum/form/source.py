"""The solvers by form, as sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from quartum.base.sources import Candidate, Equation, Kind, Pool
from quartum.form import _native
from quartum.form.engine import KIND_BITS, engine
from quartum.form.verification import imbalance, kind_of
from quartum.text.symbols import MAX_SYMBOLS, from_symbols, to_symbols


@dataclass(frozen=True)
class FormSource:
    """The default method. Its evidence is `form`, its probability, and `nearness` to an exact analogy, up to 1."""

    kind: Kind | None = None
    exact: bool = False

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        pools: list[Pool] = [[] for _ in equations]
        found = engine().propose(tuple(equations), limit, KIND_BITS[self.kind or "guess"], self.exact, 1)
        for index, text, probability, kind in found:
            pools[index].append(Candidate(text, "form", probability, kind, evidence={"form": probability}))
        return pools

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        for equation, pool in zip(equations, pools, strict=True):
            a, b, c = map(to_symbols, equation)
            for candidate in pool:
                d = to_symbols(candidate.text)[: 2 * MAX_SYMBOLS]
                if "form" not in candidate.evidence:
                    candidate.kind = kind_of(a, b, c, d)
                candidate.probability = candidate.evidence.setdefault("form", 0.0)
                candidate.evidence["nearness"] = 1 / (1 + imbalance(a, b, c, d)) if candidate.kind == "guess" else 1.0


class LepageSource:
    """The 1998 algorithm. It has no notion of doubt, so its answer gets the probability that the default gives it."""

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        pools: list[Pool] = []
        for equation, rivals in zip(equations, FormSource("commutation").propose(equations, 8), strict=True):
            symbols = _native.lepage(*map(to_symbols, equation))
            if symbols is None:
                pools.append([])
                continue
            text = from_symbols(symbols)
            probability = next((rival.probability for rival in rivals if rival.text == text), 0.0)
            pools.append([Candidate(text, "lepage", probability, "commutation")])
        return pools

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        """It has nothing to say of others' candidates."""
