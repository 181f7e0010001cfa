"""Endless analogies for the combiner. People ask about common words, so those are drawn more often."""

import random
from collections.abc import Iterator
from itertools import chain

import numpy as np

from quartum.meaning.vectors import Vectors
from recipes.equations import Analogy, Pairs, equivalent_orders

_COMMON_WORDS, _NEIGHBORS = 15_000, 10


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


def draw_related(relations: list[Pairs], vectors: Vectors, rng: random.Random, bias: float = 0.5) -> Iterator[Analogy]:
    """Two pairs of one relation, mostly in their own order. `bias` is how strongly common words are favoured."""
    samplers = [_PairSampler(pairs, vectors, bias) for pairs in relations]
    weights = [len(pairs) ** 0.7 if len(pairs) > 2 else 0.5 for pairs in relations]
    while True:
        for sampler in rng.choices(samplers, weights, k=256):
            analogy = (*sampler.draw(rng), *sampler.draw(rng))
            if len(set(analogy)) == 4:
                yield analogy if rng.random() < 0.6 else rng.choice(equivalent_orders(analogy))


def draw_parallel(relations: list[Pairs], vectors: Vectors, rng: random.Random, bias: float = 0.5) -> Iterator[Analogy]:
    """Mined parallels, but none like big : bigger :: small : larger, where one pair shares a stem and the other not."""
    for a, b, c, d in draw_related(relations, vectors, rng, bias):
        if _share_stem(a, b) == _share_stem(c, d) and _share_stem(a, c) == _share_stem(b, d):
            yield a, b, c, d


def draw_prominent(analogies: Iterator[Analogy], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """Of the words that would do, people mean the best known. The rarer D is than the terms, the fewer are kept."""
    for analogy in analogies:
        *terms, d = np.log(vectors.indices(analogy) % len(vectors) + 300.0)
        if rng.random() < np.exp(np.mean(terms) - d - 0.3):
            yield analogy


def _share_stem(word: str, other: str) -> bool:
    return word in other or other in word or word[:4] == other[:4]


def draw_circumfixed(relations: list[list[Pairs]], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """A suffix and a prefix at once, as in relate : unrelated. B is a word, and D mostly one to coin."""
    changes = list(chain.from_iterable(relations))
    prefixes = {word: other.removesuffix(word) for word, other in chain(*changes[::-1]) if other.endswith(word)}
    suffixed = [
        [pair for pair in pairs if pair[0][0] == pair[1][0] and pair[0] not in pair[1][1:]] for pairs in changes
    ]
    examples = [(a, b, pairs) for pairs in suffixed for a, b in pairs if b in prefixes and a in vectors]
    while True:
        a, b, pairs = rng.choice(examples)
        c, d = rng.choice(pairs)
        if a != c:
            yield a, prefixes[b] + b, c, prefixes[b] + d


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


def draw_rhymes(words: list[str], rng: random.Random) -> Iterator[Analogy]:
    """Short known words that differ by a letter, as cat : bat :: car : bar. Again only form can be right."""
    short = [word for word in words if 3 <= len(word) <= 5 and word.isalpha()]
    known, letters = set(short), "".join(short)
    while True:
        a, at, removed, added = rng.choice(short), rng.choice([0, 0, 1]), rng.choice([0, 1, 1, 1]), rng.choice(letters)
        if (b := a[:at] + added + a[at + removed :]) in known and (removed or not at):
            alike = [c for c in rng.sample(short, 200) if c[at : at + removed] == a[at : at + removed]]
            for c in alike:
                d = c[:at] + added + c[at + removed :]
                if len({a, b, c}) == 3 and (d in known or rng.random() < 0.02):
                    yield a, b, c, d
                    break


def draw_coined(relations: list[Pairs], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """An affix on a word like those that take it, where the text has no such word: regrow, and so relearn."""
    common = vectors.matrix[:_COMMON_WORDS]
    while True:
        (a, b), (model, _) = rng.sample(rng.choice(relations), 2)
        if a in b and a in vectors and model in vectors:
            nearest = np.argpartition(-(common @ vectors.vector(model)), _NEIGHBORS)[:_NEIGHBORS]
            c = vectors.words[rng.choice(nearest.tolist())]
            joins_plainly = b.endswith(a) or c[-1] not in "ey"
            if c != a and joins_plainly and (d := b.replace(a, c)) not in vectors:
                yield a, b, c, d


def draw_exceptions(usual: Pairs, exceptions: Pairs, vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    """Two pairs of one relation, at least one of them irregular."""
    regular, irregular = _PairSampler(usual, vectors), _PairSampler(exceptions, vectors)
    while True:
        first, second = rng.choices([(regular, irregular), (irregular, regular), (irregular, irregular)], [3, 2, 1])[0]
        analogy = (*first.draw(rng), *second.draw(rng))
        if len(set(analogy)) == 4:
            yield analogy


class _PairSampler:
    """Pairs, each as likely as its two words are common."""

    def __init__(self, pairs: Pairs, vectors: Vectors, bias: float = 0.5) -> None:
        self._pairs, self.targets = pairs, dict(pairs)
        rows = vectors.indices(chain.from_iterable(pairs)).reshape(-1, 2)
        ranks = np.where(rows < 0, 150_000, rows) + 2000.0
        self._totals = np.cumsum(ranks.prod(axis=1) ** -bias).tolist()
        self.weight = self._totals[-1]

    def draw(self, rng: random.Random) -> tuple[str, str]:
        return rng.choices(self._pairs, cum_weights=self._totals)[0]
