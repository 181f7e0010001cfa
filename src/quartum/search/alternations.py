"""Which alternations of spelling, such as -ed for -ing, make forms of one word in this collection.

Word pairs with one alternation are analogies of each other: walk : walked :: talk : talked. Nothing says which pairs
are truly forms, but true ones tend to occur in like passages. So a logistic model of a pair's shape, with a term for
each alternation, is fitted to make that evidence likely. With little evidence it stays near its starting weights.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.search.spellings import AFTER, BEFORE, WITHIN, Pairs

MOST_ALTERNATIONS = 200_000
# The log-odds of a pair before anything is learned: a weight for each column of `_features`.
_STARTING_WEIGHTS = np.array([0.7, 2.0, -0.2, -0.6, 0.5, -1.0, -1.5, -1.0, -0.5])
_BIAS_COLUMN, _ANALOGIES_COLUMN, _SIDE_COLUMNS = 0, 4, slice(5, 8)
# Before, within and after the stem. Most languages inflect at the end, and a few sentences cannot show otherwise.
_ASSUMED_ANALOGIES = np.array([1, 1, 50])
_USUAL_VOCABULARY = 8000
_WEIGHT_STIFFNESS = 3.0
_EFFECT_STIFFNESS = 1.0
_ROUNDS = 12
_SURE = 0.8


@dataclass(frozen=True)
class Alternations:
    weights: NDArray[np.float64]
    keys: NDArray[np.int64]
    """The hash of each alternation in its positive direction, sorted. The last is above any hash, and means none."""
    counts: NDArray[np.int32]
    """How many pairs of common words have it."""
    effects: NDArray[np.float32]
    """What it adds to a pair's log-odds."""
    examples: NDArray[np.int32]
    """Its two likeliest pairs, as term numbers in its positive direction."""

    @classmethod
    def fit(cls, pairs: Pairs, evidence: NDArray[np.float64], vocabulary_size: int) -> Self:
        """From pairs of terms, each given once, and the evidence of their distribution."""
        keys, groups, counts = np.unique(np.abs(pairs["alternation"]), return_inverse=True, return_counts=True)
        features = _features(pairs, counts[groups] - 1)
        start = _starting_weights(pairs["sides"], counts[groups] - 1, vocabulary_size)
        weights, effects = _maximise(features, groups, evidence, start, len(keys))
        examples = _examples(pairs, groups, counts, features @ weights + evidence)
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_ALTERNATIONS])
        return cls(
            weights,
            np.append(keys[kept], np.iinfo(np.int64).max),
            np.append(counts[kept], 0).astype(np.int32),
            np.append(effects[kept], 0).astype(np.float32),
            np.concatenate([examples[kept], np.zeros((1, 2, 2), np.int32)]),
        )

    def log_odds(self, pairs: Pairs, counted: NDArray[np.bool_] | bool) -> NDArray[np.float64]:
        """That each pair is two forms of a word, by spelling alone. `counted` marks those that `fit` was given."""
        rows = self._rows(pairs["alternation"])
        analogies = np.maximum(self.counts[rows] - counted, 0)
        odds = _features(pairs, analogies) @ self.weights + self.effects[rows]
        # A long stem at one stretch, as in a compound, speaks for itself, and so does a word with a short affix added.
        # Anything less needs an analogy.
        sides, changed = pairs["sides"], pairs["removed"] + pairs["added"]
        affixed = (pairs["removed"] * pairs["added"] == 0) & (changed <= pairs["stem"])
        plain = (pairs["stem"] + affixed >= 4 + (sides == BEFORE | AFTER)) & (sides != WITHIN) | (sides == 0)
        return np.where(plain | (analogies > 0), odds, -np.inf)

    def analogies(self, alternation: int) -> tuple[int, list[list[int]]]:
        """How many pairs have an alternation, and the likeliest of them, turned its way."""
        row = self._rows(np.array([alternation]))[0]
        count = int(self.counts[row])
        return count, self.examples[row, :count, :: -1 if alternation < 0 else 1].tolist()

    def _rows(self, alternations: NDArray[np.int64]) -> NDArray[np.intp]:
        rows = np.searchsorted(self.keys, np.abs(alternations))
        return np.where(self.keys[rows] == np.abs(alternations), rows, len(self.keys) - 1)


def surest(pairs: Pairs) -> NDArray[np.bool_]:
    """The pairs that spelling alone marks best as forms: those with a long stem and a much repeated alternation."""
    _, groups, counts = np.unique(np.abs(pairs["alternation"]), return_inverse=True, return_counts=True)
    analogies = counts[groups] - 1
    odds = _features(pairs, analogies) @ _starting_weights(pairs["sides"], analogies, _USUAL_VOCABULARY)
    return probability(odds) > _SURE


def probability(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _features(pairs: Pairs, analogies: NDArray[np.integer]) -> NDArray[np.float32]:
    removed, added = pairs["removed"], pairs["added"]
    sizes = [pairs["stem"] / 4, 1 + np.maximum(removed, added), 1 + np.minimum(removed, added), 1 + analogies]
    columns = [
        np.ones(len(pairs)),
        *np.log(np.array(sizes, np.float32)),
        *(pairs["sides"] & side > 0 for side in (BEFORE, WITHIN, AFTER)),
        np.log(pairs["sharers"], dtype=np.float32),
    ]
    return np.array(columns, np.float32).T


def _starting_weights(
    sides: NDArray[np.int32], analogies: NDArray[np.intp], vocabulary_size: int
) -> NDArray[np.float64]:
    weights = _STARTING_WEIGHTS.copy()
    # The fewer words there are, the less likely it is that two are alike, or four make an analogy, by accident.
    weights[[_BIAS_COLUMN, _ANALOGIES_COLUMN]] += 0.22 * np.log(_USUAL_VOCABULARY / max(vocabulary_size, 1))
    # A language inflects at the side of the word where most of its analogies are.
    totals = _ASSUMED_ANALOGIES + np.array([analogies[sides == side].sum() for side in (BEFORE, WITHIN, AFTER)])
    weights[_SIDE_COLUMNS] += 0.7 * np.log(totals / totals.max())
    return weights


def _maximise(
    features: NDArray[np.float32],
    groups: NDArray[np.intp],
    evidence: NDArray[np.float64],
    start: NDArray[np.float64],
    group_count: int,
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Damped Newton steps, on the weights and on the effects in turn."""
    weights, effects, shapes = start.copy(), np.zeros(group_count), features.astype(np.float64)

    def slope_and_curvature() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        odds = shapes @ weights + effects[groups]
        prior = probability(odds)
        slope = probability(odds + evidence) - prior
        return slope, slope**2 + 0.1 * prior * (1 - prior)

    for _ in range(_ROUNDS):
        slope, curvature = slope_and_curvature()
        hessian = (shapes.T * curvature) @ shapes + _WEIGHT_STIFFNESS * np.eye(len(weights))
        weights += np.linalg.solve(hessian, shapes.T @ slope - _WEIGHT_STIFFNESS * (weights - start))
        slope, curvature = slope_and_curvature()
        pull = np.bincount(groups, slope, group_count) - _EFFECT_STIFFNESS * effects
        effects += pull / (np.bincount(groups, curvature, group_count) + _EFFECT_STIFFNESS)
    return weights, effects


def _examples(
    pairs: Pairs, groups: NDArray[np.intp], counts: NDArray[np.intp], odds: NDArray[np.float64]
) -> NDArray[np.int32]:
    ranked = np.lexsort((-odds, groups))
    firsts = np.cumsum(counts) - counts
    best = pairs[ranked[np.stack([firsts, firsts + (counts > 1)], axis=1)]]
    words = np.stack([best["query"], best["word"]], axis=-1)
    return np.where(best["alternation"][..., None] < 0, words[..., ::-1], words)
