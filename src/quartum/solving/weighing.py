"""How any set of sources is joined.

1. Where one source joins the method, it may confirm the method's answer at once.
2. Every source proposes. The first, the method, gives each candidate its prior probability; the others' start at 0.
3. Each other source scores all the candidates, or abstains. None sees another's scores.
4. With no opinion the priors stand, and with one it does. Several are pooled.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from quartum.base.collector import collector_paused
from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.form.verification import check_answers, kind_of
from quartum.text.spelling import well_formed

PROPOSALS = 10
"""From each source that joins others. It is fixed, so that asking for alternatives does not change the first answer."""
_CHUNK = 256
"""Equations weighed together: enough to spread the cost of NumPy's calls, and few enough to keep memory small."""


class Weighed(NamedTuple):
    pool: Pool
    """The candidates, likeliest first, each with its kind."""
    is_informed: bool
    """Whether any source but the method had an opinion."""
    by_method: Candidate | None = None
    """Where others joined it, the answer that the method alone gives."""


def weigh(sources: Sequence[Source], equations: Sequence[Equation], top: int) -> list[Weighed]:
    method, *others = sources
    if not others:
        proposed = method.propose(equations, [[] for _ in equations], top)
        return [Weighed(ranked(*one), False) for one in zip(equations, proposed, strict=True)]
    confirmed = _confirmed(method, others, equations)
    asked = [one for one, best in zip(equations, confirmed, strict=True) if top > 1 or not best]
    chunks = (asked[start : start + _CHUNK] for start in range(0, len(asked), _CHUNK))
    weighed = (one for chunk in chunks for one in _weigh_in_full(sources, chunk, top))
    return [_led_by(best, next(weighed).pool if top > 1 else []) if best else next(weighed) for best in confirmed]


def _confirmed(method: Source, others: Sequence[Source], equations: Sequence[Equation]) -> list[Candidate | None]:
    """The method's answers that its only companion vouches for, so that nothing need be proposed."""
    expected = [others[0].expected(equation) if len(others) == 1 else None for equation in equations]
    asked = [equation for equation, one in zip(equations, expected, strict=True) if one]
    pools = iter(method.propose(asked, [[] for _ in asked], 1) if asked else ())
    return [one and _if_first(one, next(pools)) for one in expected]


def _if_first(expected: Candidate, pool: Pool) -> Candidate | None:
    if not pool or pool[0].text != expected.text:
        return None
    return Candidate(expected.text, pool[0].source, expected.probability, pool[0].kind, expected.reason)


def _led_by(best: Candidate, pool: Pool) -> Weighed:
    """Alternatives share what a confirmed answer leaves."""
    rivals = [one for one in pool if one.text != best.text]
    left = 1 - best.probability
    share = left / max(sum(one.probability for one in rivals), left)
    return Weighed([best, *(replace(one, probability=one.probability * share) for one in rivals)], True, best)


@collector_paused()  # It would take a tenth of the time, to look through candidates that are about to go.
def _weigh_in_full(sources: Sequence[Source], equations: Sequence[Equation], top: int) -> list[Weighed]:
    method, *others = sources
    pools = gather(sources, equations)
    opinions = zip(*(ask(source, method, equations, pools) for source in others), strict=True)
    return [
        Weighed(_best(equation, _conclude(others, equation, pool, given), top), any(given), next(iter(pool), None))
        for equation, pool, given in zip(equations, pools, opinions, strict=True)
    ]


def _best(equation: Equation, pool: Pool, top: int) -> Pool:
    """The first `top`, and the exact analogies, which the options may ask for."""
    pool = ranked(equation, pool)
    return pool[:top] + [one for one in pool[top:] if one.kind != "guess"]


def gather(sources: Sequence[Source], equations: Sequence[Equation], limit: int = PROPOSALS) -> list[Pool]:
    """Everyone's well-formed proposals, merged by text, with their priors and the evidence that all sources get."""
    method, *others = sources
    pools = method.propose(equations, [[] for _ in equations], limit)
    for source in others:
        for equation, pool, proposals in zip(equations, pools, source.propose(equations, pools, limit), strict=True):
            _merge(equation, pool, proposals)
    for equation, pool in zip(equations, pools, strict=True):
        _measure(equation, pool)
    return pools


def ask(source: Source, method: Source, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
    """A source's opinion of each pool."""
    return source.score(equations, [as_seen_by(source, method, *one) for one in zip(equations, pools, strict=True)])


def as_seen_by(source: Source, method: Source, equation: Equation, pool: Pool) -> Pool:
    """The pool with its priors for the terms as the source spells them, as when it ignores letter case."""
    normalised = cast(Equation, tuple(map(source.normalise, equation)))
    if normalised == equation or not pool:
        return pool
    as_typed = {source.normalise(one.text): one for one in reversed(pool)}
    (plain,) = method.propose([normalised], [[]], len(pool))
    _merge(normalised, plain, [Candidate(text, one.source) for text, one in as_typed.items()])
    _measure(normalised, plain)
    seen = []
    for one in plain:
        typed = as_typed.get(one.text) or replace(one, kind=None)
        seen.append(replace(typed, probability=one.probability, evidence=typed.evidence | one.evidence))
    return seen


def _merge(equation: Equation, pool: Pool, proposals: Pool) -> None:
    known = {candidate.text: candidate for candidate in pool}
    for proposal in proposals:
        if proposal.text in known:
            known[proposal.text].evidence |= proposal.evidence
        elif well_formed(proposal.text, equation):
            proposal.probability = 0.0
            pool.append(known.setdefault(proposal.text, proposal))


def _measure(equation: Equation, pool: Pool) -> None:
    for candidate, (found, nearness) in zip(pool, check_answers(equation, [one.text for one in pool]), strict=True):
        kind = candidate.kind = candidate.kind or found
        candidate.evidence["nearness"] = nearness if kind == "guess" else 1.0
        candidate.evidence["copies"] = kind not in ("commutation", "guess")


def _conclude(sources: Sequence[Source], equation: Equation, pool: Pool, opinions: Sequence[Pool | None]) -> Pool:
    given = [opinion for opinion in opinions if opinion]
    if len(given) > 1:
        from quartum.solving.pooling import pool_opinions

        return pool_opinions(pool, given)
    if given:
        return given[0]
    if cause := next(filter(None, (source.why_not(equation) for source in sources)), None):
        return [replace(one, reason=f"By form alone: {cause[0].lower()}{cause[1:]}") for one in pool]
    return pool


def ranked(equation: Equation, pool: Pool) -> Pool:
    """Likeliest first, each text once, and each with its kind."""
    by_text: dict[str, Candidate] = {}
    for candidate in sorted(pool, key=lambda one: -one.probability):
        candidate.kind = candidate.kind or kind_of(equation, candidate.text)
        by_text.setdefault(candidate.text, candidate)
    return list(by_text.values())
