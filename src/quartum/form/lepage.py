"""Lepage's algorithm of 1998, as a source. It gives one solution or none, and no probability."""

from collections.abc import Sequence

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.form import _native
from quartum.text.spelling import well_formed
from quartum.text.symbols import from_symbols, to_symbols


class LepageSource(Source):
    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        return [_solve(equation) for equation in equations]


def _solve(equation: Equation) -> Pool:
    symbols = _native.lepage(*map(to_symbols, equation))
    if symbols is None or not well_formed(text := from_symbols(symbols), equation):
        return []
    return [Candidate(text, "lepage", kind="commutation")]
