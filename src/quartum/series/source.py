"""The source that knows the order of symbols."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.series.counters import read_counters
from quartum.series.days import read_days
from quartum.series.groups import read_groups
from quartum.series.orders import Orders, read_alphabet
from quartum.series.quantities import read_quantities
from quartum.series.reading import Reading
from quartum.series.runs import Shaped, read_runs

_EXCHANGE_BITS = 3.0
"""People compare A with B before they compare it with C."""
_SUREST = 0.97
_COPY_ODDS = 30.0
"""A term that is mirrored or doubled is seldom so by chance."""
_LEAST_PROBABILITY = 0.005


class SeriesSource(Source):
    """Carries over a change in runs and counters, and abstains where their order may well be chance."""

    def __init__(self, alphabet: str | Sequence[str] | None = None) -> None:
        self._orders = Orders(None if alphabet is None else read_alphabet(alphabet))

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        return [self._weigh(equation, [])[:limit] for equation in equations]

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        scored = [self._weigh(equation, pool) or None for equation, pool in zip(equations, pools, strict=True)]
        _readings.cache_clear()
        return scored

    def _weigh(self, equation: Equation, pool: Pool) -> Pool:
        """The readings and the pool's candidates, likeliest first. The pool shares the odds of chance, which are 1."""
        readings = _readings(*equation, self._orders)
        if not readings:
            return []
        top = max(reading.bits for reading in readings)
        chance = 2**-top
        odds = {one.text: chance * one.probability * (_COPY_ODDS if one.evidence.get("copies") else 1) for one in pool}
        total = max(chance, sum(odds.values())) + sum(2 ** (reading.bits - top) for reading in readings)
        weighed = {one.text: replace(one, probability=_SUREST * odds[one.text] / total) for one in pool}
        for text, bits, reason, fit in readings:
            share = _SUREST * fit * 2 ** (bits - top) / total
            if share >= _LEAST_PROBABILITY:
                one = weighed.setdefault(text, Candidate(text, "series"))
                if share > one.probability:
                    one.source, one.reason = "series", reason
                one.probability += share
        return sorted(weighed.values(), key=lambda one: -one.probability)


@lru_cache(1024)  # Kept from proposing until scoring.
def _readings(a: str, b: str, c: str, orders: Orders) -> list[Reading]:
    """The best reading for each answer, or none if no reading is likelier than chance."""
    if a in (b, c) or not (a and b and c):
        return []
    if by_groups := read_groups(a, b, c, orders):
        return [by_groups]
    x, y, z = (Shaped.of(term, orders) for term in (a, b, c))
    found = [*read_runs(x, y, z, orders, exchanged=False), *read_counters(a, b, c, orders, exchanged=False)]
    found += [*read_quantities(a, b, c), *read_days(a, b, c, orders)]
    # Two runs are always a shift apart, so that reading with the means exchanged must not outweigh a direct one.
    ceiling = max((reading.bits for reading in found if reading.bits > 0), default=inf)
    runs = list(read_runs(x, z, y, orders, exchanged=True))
    excess = max([0.0, *(reading.bits - ceiling for reading in runs)])
    found += _less_likely(runs, _EXCHANGE_BITS + excess)
    found += _less_likely(read_counters(a, c, b, orders, exchanged=True), _EXCHANGE_BITS)
    best = {reading.text: reading for reading in sorted(found, key=lambda reading: reading.bits)}
    return list(best.values()) if any(reading.bits > 0 for reading in found) else []


def _less_likely(readings: Iterable[Reading], bits: float) -> list[Reading]:
    return [reading._replace(bits=reading.bits - bits) for reading in readings]
