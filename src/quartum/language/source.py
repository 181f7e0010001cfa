"""A learned language as a source for bare equations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from quartum.base.ranking import Floats
from quartum.base.sources import Candidate, Equation, Pool, Source
from quartum.formats.text import PathName
from quartum.language.equations import END, MEASURES, QUESTION_MEASURES, START, Proposer
from quartum.language.model import Language, grammar_of
from quartum.language.rankers import ranker

_PRIOR = "prior"
_POWERS = {"plain": 1, "fourth_root": 0.25}  # The root spreads out small values.
_SEEN = (
    *product([_PRIOR], _POWERS),
    ("nearness", "plain"),  # How nearly it solves the equation by form, which the solver measures.
    *product(MEASURES, _POWERS),
    *product(QUESTION_MEASURES, ["plain"]),
)
SOLVE_EVIDENCE = tuple(f"{scale}({name})" for name, scale in _SEEN)


class LanguageSource(Source):
    """Infers which two cells A and B are, and moves C from the one to the other.

    It abstains where no pair of cells explains the terms.
    """

    def __init__(self, language: Language | PathName) -> None:
        self._language = language if isinstance(language, Language) else Language.load(language)
        self._proposer = Proposer(grammar_of(self._language))

    def __reduce__(self) -> tuple[type["LanguageSource"], tuple[Language]]:
        return LanguageSource, (self._language,)

    def propose(self, equations: Sequence[Equation], earlier: Sequence[Pool], limit: int) -> list[Pool]:
        return [pool[:limit] for pool in self._proposer.propose(equations, earlier)]

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> list[Pool | None]:
        if not (explained := [pool for pool in pools if is_explained(pool)]):
            return [None] * len(pools)
        evidence = np.concatenate([evidence_of_pool(pool) for pool in explained])
        shares = iter(
            ranker("solve", SOLVE_EVIDENCE).probabilities(evidence, [len(pool) for pool in explained]).tolist()
        )
        names = ["the lemma", *self._language.cells]

        def scored(candidate: Candidate) -> Candidate:
            reason = candidate.reason
            if START in candidate.evidence:
                start, end = (names[int(candidate.evidence[name])] for name in (START, END))
                reason = f"In the learned language, the change is from {start} to {end}."
            return replace(candidate, probability=next(shares), reason=reason)

        return [list(map(scored, pool)) if is_explained(pool) else None for pool in pools]


def is_explained(pool: Pool) -> bool:
    """Whether some pair of cells explains the equation that this is the pool of."""
    return any(QUESTION_MEASURES[0] in candidate.evidence for candidate in pool)


def evidence_of_pool(pool: Pool) -> Floats:
    """A row for each candidate and a column for each of SOLVE_EVIDENCE. What was not measured is 0."""
    measured = next(candidate.evidence for candidate in pool if QUESTION_MEASURES[0] in candidate.evidence)
    of_question = {name: measured[name] for name in QUESTION_MEASURES}
    values = [{**candidate.evidence, **of_question, _PRIOR: candidate.probability} for candidate in pool]
    return np.array([[one.get(name, 0) ** _POWERS[scale] for name, scale in _SEEN] for one in values], np.float32)
