"""A learned language as a source for bare equations."""

from collections.abc import Sequence

import numpy as np

from quartum.base.ranking import Floats
from quartum.base.sources import Equation, Pool
from quartum.language.equations import END, MEASURES, QUESTION_MEASURES, START, Proposer
from quartum.language.model import Language, grammar_of
from quartum.language.rankers import ranker


class LanguageSource:
    """Infers which two cells A and B are, and moves C from the one to the other.

    It leaves an equation as it finds it where no pair of cells explains the terms.
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self._proposer = Proposer(grammar_of(language))

    def __reduce__(self) -> tuple[type["LanguageSource"], tuple[Language]]:
        return LanguageSource, (self._language,)

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        return [pool[:limit] for pool in self._proposer.propose(equations)]

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        if not (explained := [pool for pool in pools if is_explained(pool)]):
            return
        features = np.concatenate([features_of(pool) for pool in explained])
        shares = iter(ranker("solve").probabilities(features, [len(pool) for pool in explained]).tolist())
        names = ["the lemma", *self._language.cells]
        for pool in explained:
            for candidate in pool:
                candidate.probability = next(shares)
                if START in candidate.evidence:
                    start, end = (names[int(candidate.evidence[name])] for name in (START, END))
                    candidate.reason = f"In the learned language, the change is from {start} to {end}."


def is_explained(pool: Pool) -> bool:
    return any(QUESTION_MEASURES[0] in candidate.evidence for candidate in pool)


def features_of(pool: Pool) -> Floats:
    """What the earlier sources concluded of each candidate, and what this one measured."""
    measured = next(candidate.evidence for candidate in pool if QUESTION_MEASURES[0] in candidate.evidence)
    question = [measured[name] for name in QUESTION_MEASURES]
    rows = [
        [
            candidate.probability,
            candidate.probability**0.25,
            candidate.evidence.get("nearness", 0),
            *(candidate.evidence.get(name, 0) ** power for name in MEASURES for power in (1, 0.25)),
            *question,
        ]
        for candidate in pool
    ]
    return np.array(rows, np.float32)
