"""From a decoder's scores to probabilities, by a few numbers that are fitted on validation data."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix

from quartum.base.sources import Equation
from quartum.network.decoders import Scored

RIVALS = 6
"""At least this many answers are decoded, however few are wanted, since confidence is a softmax over them."""


class Calibration(NamedTuple):
    """A softmax over the scores, scaled down by the chance that the right answer is not among them."""

    sharpness: float = 1.0
    """The inverse temperature."""
    miss_rate: float = 0.02
    miss_rate_per_symbol: float = 0.001
    """The right answer is among the decoded ones with a chance of exp(-miss_rate - this * its length)."""
    weights: Mapping[str, float] = {}
    """Both rates are multiplied by exp(the weighted sum of `evidence`). Networks of format 1 have no weights."""

    def probabilities(self, equation: Equation, answers: Scored) -> list[float]:
        if not answers:
            return []
        text, best = answers[0]
        odds = [math.exp(self.sharpness * min(score - best, 0)) for _, score in answers]
        weighed = sum(self.weights.get(name, 0) * value for name, value in evidence(equation, text).items())
        miss_rate = (self.miss_rate + self.miss_rate_per_symbol * len(text)) * math.exp(min(weighed, 50))
        scale = math.exp(-miss_rate) / sum(odds)
        return [scale * share for share in odds]

    @classmethod
    def fit(cls, decoded: Sequence[Scored], analogies: Sequence[tuple[str, str, str, str]]) -> Self:
        """The likeliest calibration, given which first answers were the analogies' fourth terms."""
        from scipy.optimize import minimize

        rows = [(answers, analogy) for answers, analogy in zip(decoded, analogies, strict=True) if answers]
        if not rows:
            return cls()
        margins = np.full((len(rows), RIVALS), -np.inf)
        for row, (answers, _) in zip(margins, rows, strict=True):
            row[: len(answers)] = [score - answers[0][1] for _, score in answers]
        named = [evidence(analogy[:3], answers[0][0]) for answers, analogy in rows]
        values = np.array([list(row.values()) for row in named])
        lengths = np.array([len(answers[0][0]) for answers, _ in rows])
        is_right = np.array([answers[0][0] == analogy[3] for answers, analogy in rows], bool)
        start = np.concatenate([np.log(cls()[:3]), np.zeros(values.shape[1])])

        def loss(numbers: NDArray[np.float64]) -> float:
            sharpness, miss_rate, per_symbol = np.exp(numbers[:3])
            rates = (miss_rate + per_symbol * lengths) * np.exp(values @ numbers[3:])
            confidence = np.exp(-rates) / np.exp(sharpness * margins).sum(axis=1)
            moved = np.square(numbers - start)
            prior = 0.1 * moved[:3].sum() + 2 * moved[3:].sum()  # A handful of rows must not give certainty.
            return float(prior - np.log(np.where(is_right, confidence, 1 - confidence) + 1e-12).sum())

        found = minimize(loss, start, method="L-BFGS-B", bounds=[(value - 8, value + 8) for value in start]).x
        sharpness, miss_rate, per_symbol, *weights = (
            float(f"{value:.4g}") for value in (*np.exp(found[:3]), *found[3:])
        )
        return cls(sharpness, miss_rate, per_symbol, dict(zip(named[0], weights, strict=True)))


def evidence(equation: Equation, answer: str) -> dict[str, float]:
    """Logarithms of counts that tell how often a language keeps to the analogy of form. None of them is a symbol."""
    a, b, c = equation
    # B is the mean that shares its start with A, and C the one that shares its end.
    start, end, b, c = max(
        ((Prefix.similarity(a, x), Postfix.similarity(a, y), x, y) for x, y in ((b, c), (c, b))),
        key=lambda order: (order[0] + order[1], order[0], len(order[2])),
    )
    context = start + end - len(a)
    counts = {
        "shared context of the change": max(context, 0),
        "the change has a shared context": context > 0,
        "symbols of A at no shared edge": max(-context, 0),
        "prefix of A and B": start,
        "suffix of A and C": end,
        "symbols of A after the prefix": len(a) - start,
        "symbols of B after the prefix": len(b) - start,
        "symbols of C before the suffix": len(c) - end,
        "length gap of A and the nearer mean": min(abs(len(a) - len(b)), abs(len(a) - len(c))),
        "new bigrams": len(_bigrams(answer) - _bigrams(b) - _bigrams(c)),
        "lost bigrams": len((_bigrams(b) | _bigrams(c)) - _bigrams(a) - _bigrams(answer)),
        "spaces": answer.count(" "),
        "A is B or C": a in (b, c),
    }
    return {name: math.log1p(count) for name, count in counts.items()}


def _bigrams(term: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {term} "))
