"""The network that weighs the evidence. The shipped one holds nothing of any language, and a text adapts it."""

from functools import cache

import numpy as np

from quartum.analysis.arrays import Flags, Floats, Ints, spans
from quartum.analysis.descent import descend
from quartum.base.progress import Progress
from quartum.base.ranking import Ranker, softmax
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "analysis"
KIND = "analysis ranker"
VERSION = 1
EPOCHS, RATE = 3, 0.006


@cache
def shipped_ranker(evidence: tuple[str, ...]) -> Ranker:
    """It is an error if it was fitted on other evidence than is named here."""
    return Ranker.load(KIND, read_manifest(FOLDER, KIND, VERSION)["settings"]["ranker"], evidence)


def tuned(ranker: Ranker, evidence: Floats, right: Flags, sizes: Ints, times: Ints, progress: Progress) -> Ranker:
    """The ranker, fitted further to one text, in which each run of `sizes` candidates occurs so many `times`.

    The evidence may have more columns than the ranker knows. Their weights start at nothing.
    """
    if not len(evidence):
        evidence = np.zeros((1, evidence.shape[1]), np.float32)
    (inner, inner_bias), (outer, outer_bias) = ranker.layers
    inner = np.pad(inner, ((0, evidence.shape[1] - len(inner)), (0, 0)))
    sample = evidence[:: 1 + len(evidence) // 100_000]
    mean, spread = sample.mean(0), np.maximum(sample.std(0), 0.3)
    inner, inner_bias, outer, outer_bias = (
        inner * spread[:, None],
        inner_bias + mean @ inner,
        outer.copy(),
        outer_bias.copy(),
    )
    starts = np.cumsum(sizes) - sizes

    def gradients(batch: Ints) -> list[Floats]:
        owners, places = spans(starts[batch], sizes[batch])
        inputs = (evidence[places] - mean) / spread
        hidden = np.maximum(inputs @ inner + inner_bias, 0)
        probabilities = softmax((hidden @ outer + outer_bias)[:, 0], owners).astype(np.float32)
        errors = ((probabilities - right[places]) * times[batch][owners]).astype(np.float32)[:, None]
        hidden_errors = errors * outer.T * (hidden > 0)
        return [inputs.T @ hidden_errors, hidden_errors.sum(0), hidden.T @ errors, errors.sum(0)]

    weights, examples = [inner, inner_bias, outer, outer_bias], np.flatnonzero(sizes)
    descend(weights, gradients, examples, epochs=EPOCHS, rate=RATE, decay=0, stage="Learning forms", progress=progress)
    inner /= spread[:, None]
    return Ranker([(inner, inner_bias - mean @ inner), (outer, outer_bias)])
