"""Gradient descent in NumPy, since learning a language must not need PyTorch."""

from collections.abc import Callable, Sequence

import numpy as np

from quartum.analysis.arrays import Floats, Ints
from quartum.base.progress import Progress

BATCH = 128
_MOMENTUM, _MEMORY = 0.9, 0.99


def descend(
    weights: Sequence[Floats],
    gradients: Callable[[Ints], Sequence[Floats]],
    examples: Ints,
    *,
    epochs: int,
    rate: float,
    decay: float,
    stage: str,
    progress: Progress,
) -> None:
    """Change the weights in place by AdamW, on shuffled batches of the examples, at a rate that falls to nothing."""
    rng, count = np.random.default_rng(0), -(-len(examples) // BATCH)
    batches = [batch for _ in range(epochs) if count for batch in np.array_split(rng.permutation(examples), count)]
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
    for step, batch in enumerate(batches, 1):
        step_rate = rate * (1 - (step - 1) / len(batches))
        unbiased_rate = step_rate * (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step)
        for weight, gradient, (mean, square) in zip(weights, gradients(batch), moments, strict=True):
            # The small terms keep a moment that gets no gradient out of the subnormal numbers, which are slow.
            mean += (1 - _MOMENTUM) * (gradient - mean) + 1e-20
            square += (1 - _MEMORY) * (gradient * gradient - square) + 1e-20
            weight -= step_rate * decay * weight + unbiased_rate * mean / (np.sqrt(square) + 1e-8)
        progress(stage, step, len(batches))
