"""From a decoder's scores to probabilities, by three numbers that are fitted on validation data."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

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

    def probabilities(self, answers: Scored) -> list[float]:
        if not answers:
            return []
        text, best = answers[0]
        odds = [math.exp(self.sharpness * min(score - best, 0)) for _, score in answers]
        scale = math.exp(-self.miss_rate - self.miss_rate_per_symbol * len(text)) / sum(odds)
        return [scale * share for share in odds]

    @classmethod
    def fit(cls, decoded: Sequence[Scored], right_answers: Sequence[str]) -> Self:
        """The likeliest calibration, given which first answers were right."""
        from scipy.optimize import minimize

        rows = [(answers, right) for answers, right in zip(decoded, right_answers, strict=True) if answers]
        margins = np.full((len(rows), RIVALS), -np.inf)
        for row, (answers, _) in zip(margins, rows, strict=True):
            row[: len(answers)] = [score - answers[0][1] for _, score in answers]
        lengths = np.array([len(right) for _, right in rows])
        is_right = np.array([answers[0][0] == right for answers, right in rows], bool)
        start = np.log(cls())

        def loss(logarithms: NDArray[np.float64]) -> float:
            sharpness, miss_rate, per_symbol = np.exp(logarithms)
            confidence = np.exp(-miss_rate - per_symbol * lengths) / np.exp(sharpness * margins).sum(axis=1)
            prior = 0.1 * np.square(logarithms - start).sum()  # A handful of rows must not give certainty.
            return float(prior - np.log(np.where(is_right, confidence, 1 - confidence) + 1e-12).sum())

        return cls(*(float(f"{value:.4g}") for value in np.exp(minimize(loss, start, method="Nelder-Mead").x)))
