"""The small network that turns candidates' features into probabilities. `recipes/fitting.py` trains it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.base.evidence import Fitted, checked_layers

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Ranker:
    """Dense ReLU layers, each a matrix of inputs by outputs and a bias, that end in one logit."""

    layers: Sequence[tuple[Floats, Floats]]

    @classmethod
    def load(cls, model: str, fitted: Fitted, evidence: Sequence[str]) -> Self:
        """The ranker of a model's file. `evidence` names the columns that it will be given; a mismatch is an error."""
        layers = checked_layers(model, fitted, evidence)
        return cls([(np.asarray(weights, np.float32), np.asarray(bias, np.float32)) for weights, bias in layers])

    def logits(self, features: Floats) -> Floats:
        *hidden, (weights, bias) = self.layers
        for hidden_weights, hidden_bias in hidden:
            features = np.maximum(features @ hidden_weights + hidden_bias, 0)
        return (features @ weights + bias)[:, 0]

    def probabilities(self, features: Floats, sizes: ArrayLike) -> NDArray[np.float64]:
        return softmax(self.logits(features), sizes)


def softmax(logits: Floats, sizes: ArrayLike) -> NDArray[np.float64]:
    """Within each run of `sizes` logits, against a logit of 0 for "none of these is right"."""
    counts = np.asarray(sizes, np.intp)
    pool = np.repeat(np.arange(len(counts)), counts)
    odds = np.exp(np.minimum(logits, 500), dtype=np.float64)
    shares: NDArray[np.float64] = odds / (1 + np.bincount(pool, odds, len(counts)))[pool]
    return shares
