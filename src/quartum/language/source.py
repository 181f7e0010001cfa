"""A learned language as a source for bare equations."""

from collections.abc import Sequence

from quartum.language.model import Language
from quartum.sources import Equation, Pool


class LanguageSource:
    def __init__(self, language: Language) -> None:
        self.language = language

    def propose(self, equations: Sequence[Equation], limit: int) -> list[Pool]:
        return [[] for _ in equations]

    def score(self, equations: Sequence[Equation], pools: Sequence[Pool]) -> None:
        pass
