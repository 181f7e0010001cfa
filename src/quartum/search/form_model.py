"""Which changes of spelling, such as -ed for -ing, make forms of one word in this collection.

Word pairs with one change are analogies of each other: walk : walked :: talk : talked. Nothing says which pairs are
truly forms, but true ones tend to occur in like passages. So a logistic model of a pair's shape, with a term for each
change, is fitted to make that evidence likely. With little evidence it stays near its prior weights.
"""

from dataclasses import dataclass
from typing import Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from quartum.change.sorted_words import Pairs
from quartum.search.affixes import LONG_STEM, differ_in_first_letter, is_compound, need_no_analogy, one_holds_the_other

Floats = NDArray[np.float64]
Float = TypeVar("Float", bound=np.floating)

MOST_CHANGES = 50_000
_PRIOR_WEIGHTS = {
    "bias": 0.7,
    "stem": 2.0,
    "longer_affix": -0.2,
    "shorter_affix": -0.6,
    "analogies": 0.5,
    "at_start": -1.0,
    "inside": -1.5,
    "at_end": -1.0,
    "words_with_stem": -0.5,
}
# Most languages inflect at the end, and a few sentences cannot show otherwise.
_ASSUMED_ANALOGIES = {"at_start": 1, "inside": 1, "at_end": 50}
_USUAL_VOCABULARY = 8000
_SMALL_VOCABULARY_BONUS, _RARE_SIDE_PENALTY = 0.22, 0.7
_ACCIDENT_PENALTY = 0.4
_PRODUCTIVE = 0.1
"""The least pairs that a prefix of one letter must have, as a share of those of the commonest change."""
_LEAST_PROBABILITY, _LIKELIER_THAN_NOT, _LIKELY = 0.1, 0.5, 0.8
_WEIGHT_PENALTY, _EFFECT_PENALTY = 3.0, 1.0  # Of squared distances from the prior.
_ROUNDS, _DAMPING = 12, 0.1


@dataclass(frozen=True)
class FormModel:
    weights: NDArray[np.float64]
    keys: NDArray[np.int64]
    """Of each change in its positive direction, sorted. The last is above any key, and stands for an unseen change."""
    counts: NDArray[np.int32]
    """How many pairs of common terms have it."""
    effects: NDArray[np.float32]
    """What it adds to a pair's log-odds."""
    examples: NDArray[np.int32]
    """Its two likeliest pairs, as term numbers in its positive direction."""

    @classmethod
    def fit(cls, pairs: Pairs, evidence: Floats, vocabulary_size: int) -> Self:
        """From pairs of terms, each given once, and the log-likelihood ratio of their passages."""
        keys, changes, counts = np.unique(np.abs(pairs["key"]), return_inverse=True, return_counts=True)
        analogies = counts[changes] - 1
        features = _features(pairs, analogies)
        weights, effects = _maximise(features, changes, evidence, _prior(pairs, analogies, vocabulary_size))
        examples = _examples(pairs, changes, counts, features @ weights + evidence)
        kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_CHANGES])
        return cls(
            weights,
            np.append(keys[kept], np.iinfo(np.int64).max),
            np.append(counts[kept], 0).astype(np.int32),
            np.append(effects[kept], 0).astype(np.float32),
            np.concatenate([examples[kept], np.zeros((1, 2, 2), np.int32)]),
        )

    @property
    def inflects_at_end(self) -> bool:
        """Whether a change at the end of a word is likelier to make a form than one at its start."""
        weights = dict(zip(_PRIOR_WEIGHTS, self.weights.tolist(), strict=True))
        return bool(weights["at_end"] > weights["at_start"])

    def log_odds(self, pairs: Pairs, fitted: bool) -> Floats:
        """That each pair is two forms of a word, by spelling alone. `fitted` says that `fit` was given them."""
        rows = self._rows(pairs["key"])
        analogies = np.maximum(self.counts[rows] - fitted, 0)
        odds = _features(pairs, analogies) @ self.weights + self.effects[rows]
        is_possible = ((analogies > 0) | need_no_analogy(pairs)) & ~self._only_rhyme(pairs, analogies)
        return np.where(is_possible, odds, -np.inf)

    def standing(self, pairs: Pairs, odds: Floats) -> Floats:
        """The probability of each pair that may stand as two forms, and 0 for the others.

        A doubtful pair stands only if it looks like an inflection or a compound, as nation and creation do not.
        """
        longer_affix = np.maximum(pairs["removed"], pairs["added"])
        mostly_stem = one_holds_the_other(pairs) | (longer_affix <= pairs["stem"])
        looks_inflected = mostly_stem & ~self._at_rare_edge(pairs)
        least = np.where(looks_inflected | is_compound(pairs), _LEAST_PROBABILITY, _LIKELIER_THAN_NOT)
        chances = probability(odds)
        return np.where(chances > least, chances, 0)

    def chances(self, pairs: Pairs, is_new: NDArray[np.bool_], vocabulary_size: int) -> Floats:
        """That each pair is two forms of a word, for pairs that `fit` was not given.

        `is_new` marks those whose source is in no document. Almost any string is spelled somewhat like a word of a
        large vocabulary, so such a source has no forms unless one of them is convincing.
        """
        odds = self.log_odds(pairs, False)
        is_regular = (self.counts[self._rows(pairs["key"])] > 0) & ~self._at_rare_edge(pairs)
        accidents = _ACCIDENT_PENALTY * np.log(np.clip(vocabulary_size / _USUAL_VOCABULARY, 1e-3, 2))
        needed = np.where(is_regular | is_compound(pairs), _LIKELIER_THAN_NOT, _LIKELY)
        convincing = probability(odds - accidents) > needed
        has_relative = np.bincount(pairs["source"], convincing)[pairs["source"]] > 0
        return np.where(has_relative | ~is_new, self.standing(pairs, odds), 0)

    def analogies(self, key: int) -> tuple[int, list[list[int]]]:
        """How many pairs have a change, and the likeliest of them, in its direction."""
        row = self._rows(np.array([key]))[0]
        count = int(self.counts[row])
        return count, self.examples[row, :count, :: -1 if key < 0 else 1].tolist()

    def _only_rhyme(self, pairs: Pairs, analogies: NDArray[np.int32]) -> NDArray[np.bool_]:
        """As table and stable do. A first letter is a prefix only if many words take it, as they do in Hebrew."""
        is_unproductive = analogies + 1 < _PRODUCTIVE * self.counts.max()
        return np.asarray(differ_in_first_letter(pairs) & is_unproductive & self.inflects_at_end)

    def _at_rare_edge(self, pairs: Pairs) -> NDArray[np.bool_]:
        return np.asarray(pairs["at_start" if self.inflects_at_end else "at_end"])

    def _rows(self, keys: NDArray[np.int64]) -> NDArray[np.intp]:
        rows = np.searchsorted(self.keys, np.abs(keys))
        return np.where(self.keys[rows] == np.abs(keys), rows, len(self.keys) - 1)


def likely_by_spelling(pairs: Pairs) -> NDArray[np.bool_]:
    """The pairs that are likely forms before anything is fitted: those with a long stem and a common change."""
    _, changes, counts = np.unique(np.abs(pairs["key"]), return_inverse=True, return_counts=True)
    analogies = counts[changes] - 1
    return probability(_features(pairs, analogies) @ _prior(pairs, analogies, _USUAL_VOCABULARY)) > _LIKELY


def probability(log_odds: NDArray[Float]) -> NDArray[Float]:
    return cast(NDArray[Float], 0.5 + 0.5 * np.tanh(log_odds / 2))


def _features(pairs: Pairs, analogies: NDArray[np.integer]) -> NDArray[np.float32]:
    sizes = {
        "stem": pairs["stem"] / LONG_STEM,
        "longer_affix": 1 + np.maximum(pairs["removed"], pairs["added"]),
        "shorter_affix": 1 + np.minimum(pairs["removed"], pairs["added"]),
        "analogies": 1 + analogies,
        "words_with_stem": pairs["words_with_stem"],
    }
    columns = {name: np.log(size, dtype=np.float32) for name, size in sizes.items()}
    columns |= {"bias": np.ones(len(pairs), np.float32)} | {side: pairs[side] for side in _ASSUMED_ANALOGIES}
    return np.stack([columns[name] for name in _PRIOR_WEIGHTS], dtype=np.float32).T


def _prior(pairs: Pairs, analogies: NDArray[np.intp], vocabulary_size: int) -> Floats:
    """The weights before any evidence from passages."""
    weights = dict(_PRIOR_WEIGHTS)
    # The fewer words there are, the less likely it is that two are alike, or four make an analogy, by accident.
    for name in ("bias", "analogies"):
        weights[name] += _SMALL_VOCABULARY_BONUS * np.log(_USUAL_VOCABULARY / max(vocabulary_size, 1))
    # A language inflects at the side of the word where most of its analogies are.
    on_one_side = ~(pairs["at_start"] & pairs["at_end"])
    totals = {side: count + analogies[pairs[side] & on_one_side].sum() for side, count in _ASSUMED_ANALOGIES.items()}
    for side, total in totals.items():
        weights[side] += _RARE_SIDE_PENALTY * np.log(total / max(totals.values()))
    return np.array(list(weights.values()))


def _maximise(
    features: NDArray[np.float32], changes: NDArray[np.intp], evidence: Floats, prior: Floats
) -> tuple[Floats, Floats]:
    """The weights, and each change's effect, that make the evidence likeliest: by damped Newton steps, in turn.

    The effects do not interact, so a step for all of them is one division. SciPy's L-BFGS-B cannot use that: it takes
    14 times as long on the tuning collections, which triples the time to index them, and ranks no better.
    """
    weights, effects = prior.copy(), np.zeros(changes.max(initial=-1) + 1)
    single_evidence = evidence.astype(np.float32)

    def slope_and_curvature() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        odds = features @ weights.astype(np.float32) + effects.astype(np.float32)[changes]
        by_spelling = probability(odds)
        slope = probability(odds + single_evidence) - by_spelling
        return slope, slope**2 + _DAMPING * by_spelling * (1 - by_spelling)

    for _ in range(_ROUNDS):
        slope, curvature = slope_and_curvature()
        hessian = (features.T * curvature) @ features + _WEIGHT_PENALTY * np.eye(len(weights))
        weights += np.linalg.solve(hessian, features.T @ slope - _WEIGHT_PENALTY * (weights - prior))
        slope, curvature = slope_and_curvature()
        gradient = np.bincount(changes, slope) - _EFFECT_PENALTY * effects
        effects += gradient / (np.bincount(changes, curvature) + _EFFECT_PENALTY)
    return weights, effects


def _examples(pairs: Pairs, changes: NDArray[np.intp], counts: NDArray[np.intp], odds: Floats) -> NDArray[np.int32]:
    ranked = np.argsort(-odds, kind="stable")
    ranked = ranked[np.argsort(changes[ranked], kind="stable")]
    firsts = np.cumsum(counts) - counts
    best = pairs.take(ranked[np.stack([firsts, firsts + (counts > 1)], axis=1)])
    words = np.stack([best["source"], best["target"]], axis=-1)
    return np.where(best["key"][..., None] < 0, words[..., ::-1], words)
