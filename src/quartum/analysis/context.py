"""What a word's neighbours say of its tag.

A small network reads a window of five words. Of each it sees the spelling, and the features that it is expected to
have out of context. It adds to the logit of each candidate of the middle word, by the candidate's tag. A neighbour's
feature also counts directly for or against the same one here, which is agreement.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from quartum.analysis.arrays import Flags, Floats, Ints
from quartum.analysis.descent import descend
from quartum.analysis.pools import Pools
from quartum.analysis.spelling import shape_of
from quartum.base.progress import Progress
from quartum.base.ranking import softmax

REACH = 2
WINDOW = 2 * REACH + 1
EMBEDDING, HIDDEN = 16, 96
CLUES = 6
"""Of each word's spelling."""
LEAST_CLUE_COUNT, MOST_CLUES = 3, 12_000
EPOCHS, RATE, DECAY, DROPOUT = 5, 0.01, 1.0, 0.3
SETTLED = 0.995
"""A word whose right analysis is this likely out of context is not trained on."""


class Weights(NamedTuple):
    clues: Floats
    inner: Floats
    inner_bias: Floats
    of_features: Floats
    of_tags: Floats
    agreement: Floats

    @staticmethod
    def shapes(clues: int, tags: int, features: int) -> list[tuple[int, ...]]:
        inputs = WINDOW * (EMBEDDING + features)
        return [
            (clues + 1, EMBEDDING),
            (inputs, HIDDEN),
            (HIDDEN,),
            (features, HIDDEN),
            (tags, HIDDEN),
            (WINDOW, features),
        ]


class Passage:
    """Whole sentences, as the network reads them. One more row stands for what is beyond a sentence's ends."""

    def __init__(self, pools: Pools, clues: Ints, lengths: Sequence[int], features: Floats) -> None:
        self.pools, size = pools, len(clues)
        self.clues = np.pad(clues, ((0, 1), (0, 0)))
        tags = csr_array((pools.probabilities(), (pools.owners, pools.tags)), (size + 1, len(features)))
        self.expected: Floats = tags @ features
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        near = np.arange(size)[:, None] + np.arange(-REACH, REACH + 1)
        is_inside = (near >= 0) & (near < size) & (sentence[near.clip(0, size - 1)] == sentence[:, None])
        self.windows = np.where(is_inside, near, size)


@dataclass(frozen=True)
class Context:
    clues: dict[str, int]
    """From 1; 0 is any other."""
    features: Floats
    """Those of each tag."""
    weights: Weights

    @classmethod
    def untrained(cls, forms: Iterable[str], features: Floats) -> Self:
        """One that changes no probability."""
        counts = Counter(clue for form in forms for clue in _clues_of(form))
        common = [clue for clue, count in counts.most_common(MOST_CLUES) if count >= LEAST_CLUE_COUNT]
        weights = Weights(*(np.zeros(shape, np.float32) for shape in Weights.shapes(len(common), *features.shape)))
        rng = np.random.default_rng(0)
        weights.clues[:] = rng.normal(0, 0.05, weights.clues.shape)
        weights.inner[:] = rng.normal(0, 0.1, weights.inner.shape)
        return cls({clue: number for number, clue in enumerate(common, 1)}, features, weights)

    def clues_of(self, forms: Sequence[str]) -> Ints:
        numbers = [self.clues.get(clue, 0) for form in forms for clue in _clues_of(form)]
        return np.array(numbers, np.int64).reshape(len(forms), CLUES)

    def probabilities(self, passage: Passage) -> Floats:
        """Of every candidate in the passage."""
        words = np.arange(len(passage.windows))
        return np.concatenate(
            [_Pass(self, passage, part).probabilities for part in np.array_split(words, 1 + len(words) // 500)]
        )

    def train(self, passage: Passage, right: Flags, annotated: Flags, progress: Progress) -> None:
        pools, rng = passage.pools, np.random.default_rng(0)
        is_open = np.bincount(pools.owners, pools.probabilities() * right, len(pools.sizes)) < SETTLED
        examples = np.flatnonzero(annotated & is_open & (pools.sizes > 0))

        def gradients(words: Ints) -> Weights:
            kept = (rng.random((len(words), HIDDEN)) > DROPOUT).astype(np.float32) / (1 - DROPOUT)
            return _Pass(self, passage, words, kept).gradients(right)

        stage = "Learning neighbours"
        descend(
            self.weights, gradients, examples, epochs=EPOCHS, rate=RATE, decay=DECAY, stage=stage, progress=progress
        )


class _Pass:
    """The network's work on some words of a passage. Training drops hidden units, and scales those that are `kept`."""

    def __init__(self, context: Context, passage: Passage, words: Ints, kept: Floats | float = 1.0) -> None:
        self.context, self.kept, weights, pools = context, kept, context.weights, passage.pools
        self.owners, self.places = pools.places(words)
        clues = passage.clues[passage.windows[words]].reshape(len(words) * WINDOW, CLUES)
        starts = np.arange(len(clues) + 1) * CLUES
        self.clues = csr_array(
            (np.ones(clues.size, np.float32), clues.ravel(), starts), (len(clues), len(weights.clues))
        )
        self.expected = passage.expected[passage.windows[words]]
        spelling = (self.clues @ weights.clues).reshape(len(words), WINDOW, EMBEDDING)
        self.inputs = np.concatenate([spelling, self.expected], 2).reshape(len(words), len(weights.inner))
        self.hidden = np.maximum(self.inputs @ weights.inner + weights.inner_bias, 0) * kept
        self.tags = pools.tags[self.places]
        of_features = self.hidden @ weights.of_features.T + np.einsum("ijk,jk->ik", self.expected, weights.agreement)
        logits = pools.logits[self.places] + np.einsum("ij,ij->i", self.hidden[self.owners], weights.of_tags[self.tags])
        logits += np.einsum("ij,ij->i", of_features[self.owners], context.features[self.tags])
        self.probabilities = softmax(logits, self.owners, pools.none_odds[words]).astype(np.float32)

    def gradients(self, right: Flags) -> Weights:
        """Of the cross-entropy."""
        weights, words = self.context.weights, len(self.hidden)
        errors = csr_array(
            (self.probabilities - right[self.places], (self.owners, self.tags)), (words, len(weights.of_tags))
        )
        feature_errors = errors @ self.context.features
        hidden_errors = (
            (errors @ weights.of_tags + feature_errors @ weights.of_features) * self.kept * (self.hidden > 0)
        )
        input_errors = (hidden_errors @ weights.inner.T).reshape(words * WINDOW, -1)
        gradients: tuple[Any, ...] = (
            self.clues.T @ input_errors[:, :EMBEDDING],
            self.inputs.T @ hidden_errors,
            hidden_errors.sum(0),
            feature_errors.T @ self.hidden,
            errors.T @ self.hidden,
            np.einsum("ijk,ik->jk", self.expected, feature_errors),
        )
        return Weights(*gradients)


def _clues_of(form: str) -> tuple[str, ...]:
    word = form.lower()
    return f"={word}", f"1{word[-1:]}", f"2{word[-2:]}", f"3{word[-3:]}", f"^{word[:2]}", f"#{shape_of(form):d}"
