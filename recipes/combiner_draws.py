"""Endless analogies for the combiner. People ask about common words, so those are drawn more often."""

import random
from collections.abc import Iterator
from itertools import chain

import numpy as np

from quartum.meaning.vectors import Vectors
from recipes.equations import Analogy, Pairs, equivalent_orders


def draw_spelled(relations: list[list[Pairs]], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """Both pairs take the same change, or two that mean the same. Where C takes that of A and B, that one is right."""
    samplers = [[_PairSampler(pairs, vectors) for pairs in changes if pairs] for changes in relations]
    weights = [sum(sampler.weight for sampler in changes) ** 0.7 for changes in samplers]
    while True:
        for changes in rng.choices(samplers, weights, k=256):
            first, second = rng.choices(changes, [sampler.weight**0.6 for sampler in changes], k=2)
            (a, b), (c, d) = first.draw(rng), second.draw(rng)
            d = first.targets.get(c, d)
            if a != c:
                yield (a, b, c, d) if rng.random() < 0.85 else (b, a, d, c)


def draw_related(relations: list[Pairs], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """Two pairs of one relation, mostly in their own order."""
    samplers = [_PairSampler(pairs, vectors) for pairs in relations]
    weights = [len(pairs) ** 0.7 if len(pairs) > 2 else 0.5 for pairs in relations]
    while True:
        for sampler in rng.choices(samplers, weights, k=256):
            analogy = (*sampler.draw(rng), *sampler.draw(rng))
            if len(set(analogy)) == 4:
                yield analogy if rng.random() < 0.6 else rng.choice(equivalent_orders(analogy))


def draw_invented(words: list[str], rng: random.Random) -> Iterator[Analogy]:
    """Known words under changes that mean nothing, where only form can be right."""
    while True:
        a, c, other = rng.sample(words, 3)
        part, mark = "".join(rng.choices(other, k=rng.randint(1, 4))), rng.choice(["", "", "-", " "])
        yield rng.choice(
            [
                (a, a + mark + part, c, c + mark + part),
                (a, part + mark + a, c, part + mark + c),
                (a, f"{other} {a}", c, f"{other} {c}"),
                (a, a[:1] + part + a[1:], c, c[:1] + part + c[1:]) if a[0] == c[0] else (a, a + a[-1], c, c + c[-1]),
                (a, a + mark + a, c, c + mark + c),
                (a, a[::-1], c, c[::-1]),
            ]
        )


class _PairSampler:
    """Pairs, each as likely as its two words are common."""

    def __init__(self, pairs: Pairs, vectors: Vectors) -> None:
        self._pairs, self.targets = pairs, dict(pairs)
        rows = vectors.indices(chain.from_iterable(pairs)).reshape(-1, 2)
        ranks = np.where(rows < 0, 150_000, rows) + 2000.0
        self._totals = np.cumsum(ranks.prod(axis=1) ** -0.5).tolist()
        self.weight = self._totals[-1]

    def draw(self, rng: random.Random) -> tuple[str, str]:
        return rng.choices(self._pairs, cum_weights=self._totals)[0]
