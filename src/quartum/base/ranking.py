"""The small network that turns candidates' features into probabilities. `recipes/fitting.py` trains it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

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
        """Within each run of `sizes` rows."""
        counts = np.asarray(sizes, np.intp)
        return softmax(self.logits(features), np.arange(len(counts)).repeat(counts))


def softmax(logits: NDArray[Any], owners: NDArray[Any], none_odds: NDArray[Any] | None = None) -> NDArray[np.float64]:
    """Probabilities among the logits of each owner, against its odds that none of them is right: 1 by default."""
    odds = np.exp(np.clip(logits, -300, 300), dtype=np.float64)
    rest = 1 if none_odds is None else none_odds[owners]
    shares: NDArray[np.float64] = odds / (rest + np.bincount(owners, odds)[owners])
    return shares
