"""One text, passage after passage. Each distinct token is ranked once, while there is room to remember it."""

from collections.abc import Sequence

import numpy as np

from quartum.analysis.arrays import Ints
from quartum.analysis.context import CLUES, Passage
from quartum.analysis.model import Model
from quartum.analysis.pools import Pools
from quartum.analysis.results import Ranked
from quartum.formats.conllu import Token

MOST_REMEMBERED = 100_000


class Reading:
    _numbers: dict[Token, int]
    _pools: Pools
    _clues: Ints

    def __init__(self, model: Model, *, in_context: bool) -> None:
        self._model = model
        self._context = model.usage.context if model.usage and in_context else None
        self._forget()

    def rank(self, tokens: list[Token], lengths: Sequence[int]) -> Ranked:
        """The next tokens, whose sentences have these lengths."""
        if len(self._numbers) > MOST_REMEMBERED:
            self._forget()
        if new := [token for token in dict.fromkeys(tokens) if token not in self._numbers]:
            self._remember(new)
        words = np.array([self._numbers[token] for token in tokens], np.int64)
        pools = self._pools.take(words)
        if not self._context:
            return Ranked(self._model, tokens, pools, pools.probabilities())
        passage = Passage(pools, self._clues[words], lengths, self._context.features)
        return Ranked(self._model, tokens, pools, self._context.probabilities(passage))

    def _remember(self, tokens: list[Token]) -> None:
        self._numbers |= {token: number for number, token in enumerate(tokens, len(self._numbers))}
        self._pools = Pools.joined([self._pools, *self._model.pools(tokens)])
        if self._context:
            self._clues = np.concatenate([self._clues, self._context.clues_of([token.form for token in tokens])])

    def _forget(self) -> None:
        self._numbers = {}
        self._pools = Pools.empty()
        self._clues = np.zeros((0, CLUES), np.int64)
