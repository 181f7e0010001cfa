"""How sources are joined: all propose, and then each scores everything in turn."""

from collections.abc import Sequence

from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.text.spelling import well_formed

PROPOSALS = 10
"""From each source. It is fixed, so that asking for more alternatives does not change the first answer."""


def gather(sources: Sequence[Source], equations: Sequence[Equation], limit: int = PROPOSALS) -> list[Pool]:
    """Everyone's well-formed proposals, merged by text."""
    merged: list[dict[str, Candidate]] = [{} for _ in equations]
    for source in sources:
        for equation, known, proposals in zip(equations, merged, source.propose(equations, limit), strict=True):
            for proposal in proposals:
                if proposal.text in known:
                    known[proposal.text].evidence |= proposal.evidence
                elif well_formed(proposal.text, equation):
                    known[proposal.text] = proposal
    return [list(known.values()) for known in merged]


def weigh(sources: Sequence[Source], equations: Sequence[Equation], limit: int = PROPOSALS) -> list[Pool]:
    """The candidates of each equation, likeliest first."""
    pools = gather(sources, equations, limit)
    if len(sources) > 1:
        for source in sources:
            source.score(equations, pools)
    return [sorted(pool, key=lambda candidate: -candidate.probability) for pool in pools]
