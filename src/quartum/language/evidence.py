"""What the ranker sees of a candidate for a cell: which of the kernels' measures, and on which scale.

`settings.py` explains the words route, base, example and target. After a change here, run `recipes/language.py` again.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from quartum.base.ranking import Floats
from quartum.language import _native
from quartum.language.settings import ROUTES, SETTINGS


def _of_each_route(name: str) -> list[str]:
    return [f"{route.name}.{name}" for route in ROUTES]


SEEN = (
    # A route's share of votes for the candidate, with each example weighed by how much it is like the base:
    ("root", _of_each_route("by_end")),
    ("root", _of_each_route("by_start")),
    ("root", _of_each_route("by_context")),  # around the edits,
    ("root", _of_each_route("by_paradigm")),  # or in how its word inflects in other cells.
    ("root", _of_each_route("evenly")),  # With all examples weighed alike.
    ("root", _of_each_route("partial")),  # From examples of whose edits only some could be made.
    ("log", _of_each_route("voters")),
    ("plain", _of_each_route("closeness")),  # 1 if its most similar voter is the most similar of all, and else less.
    ("plain", _of_each_route("reliability")),  # The mean over the route's bases,
    ("plain", _of_each_route("log_examples")),  # and likewise of how many examples they have.
    # The question, the same for all its candidates.
    ("log", ["known_forms", "cell_size", "table_size", "pool_size"]),
    ("plain", ["nearest_known_cell"]),  # 1 / (1 + the features by which it differs from the target)
    ("plain", ["lemma_reliability_by_end", "lemma_reliability_by_start", "transducer_used"]),
    ("log", ["attribute_weight"]),  # How much the word's attributes, such as gender, count in its best base's votes.
    # The transducer's negative log probability, when it starts at each end of the lemma. It is 0 with no transducer.
    *((scale, ["cost_from_end", "cost_from_start", "mean_cost"]) for scale in ("log", "above_least", "softmin")),
    # A base supports the candidate by the share of all its examples that gain and lose the same symbols.
    ("plain", ["mean_log_support", "best_support", "supported_share"]),
    ("plain", ["strongest_veto"]),  # How reliable the best base is that gives no support.
    ("plain", ["syncretism"]),  # The support of a base that is the very same form.
    # A precedent is a form in any cell that gains and loses the same symbols from its lemma.
    ("log", ["precedents", "features_without_precedent"]),
    ("plain", ["nearest_precedent", "mean_precedent"]),  # How like the target their cells are.
    # The longest prefix and suffix shared with another form of the word, and with another form of the cell.
    ("plain", ["is_lemma", "is_known_form", "cell_suffix"]),
    ("below_most", ["own_prefix", "own_suffix", "cell_prefix", "cell_suffix"]),
    ("below_most", ["nearest_prefix", "nearest_suffix"]),  # With its form in the cell most like the target.
    # How much longer than its lemma it is, in standard deviations from the cell's mean; and the same without a sign.
    ("tanh", ["extra_length"]),
    ("log", ["length_deviation"]),
    # How far its neighbouring symbols, and its successive vowels, fall short of occurring together by chance.
    ("above_least", ["rare_pairs", "disharmony"]),
    # Whether it is another candidate with its vowels in harmony, whether it has only that one's votes, and the reverse.
    ("plain", ["harmonises", "inherits_votes", "needs_harmony"]),
    # An n-gram is new if neither the word nor the cell has it, and unseen if no other word has it either.
    ("log", ["new_bigrams", "new_trigrams", "new_fourgrams", "unseen_bigrams", "unseen_trigrams", "unseen_fourgrams"]),
    ("log", ["surprisal"]),  # Of the new trigrams.
    ("above_least", ["new_ngrams", "surprisal"]),
    # An exponent is an n-gram that goes with a feature in the cells near a rare one. It is missing if a rival marks a
    # feature of the target better, and foreign if it marks a feature that the target lacks.
    ("plain", ["missing_exponents", "worst_missing_exponent", "worst_foreign_exponent"]),
    ("log", ["foreign_exponents"]),
)
"""Scales, each with the measures that are seen on it."""

CAPS = {"known_forms": 50, "cell_size": 1000, "table_size": 20_000, "pool_size": SETTINGS.most_candidates}
"""The ranker was fitted on no larger values, so any larger one counts as this."""
_CAPS = CAPS | dict.fromkeys(_of_each_route("log_examples"), math.log1p(CAPS["cell_size"]))


def _below_most(values: Floats, sizes: Sequence[int]) -> Floats:
    """The logarithm of how far each candidate is below the one in its pool that has most."""
    most = np.maximum.reduceat(values, np.cumsum(sizes) - sizes)
    below: Floats = np.log1p(np.repeat(most, sizes, axis=0) - values)
    return below


def _softmin(costs: Floats, sizes: Sequence[int]) -> Floats:
    """Each candidate's share of its pool's probability, or 0 where no cost was measured."""
    odds = np.exp(-np.expm1(_below_most(-costs, sizes)))
    shares: Floats = odds / np.repeat(np.add.reduceat(odds, np.cumsum(sizes) - sizes), sizes, axis=0) * (costs > 0)
    return shares


_SCALES: dict[str, Callable[[Floats, Sequence[int]], Floats]] = {
    "plain": lambda values, _: values,
    "root": lambda values, _: np.sqrt(values),  # It spreads out the small shares, where most rivals lie.
    "log": lambda values, _: np.log1p(values),
    "tanh": lambda values, _: np.tanh(values),
    "below_most": _below_most,
    "above_least": lambda values, sizes: _below_most(-values, sizes),
    "softmin": _softmin,
}
_BY_SCALE = {scale: [name for own, names in SEEN if own == scale for name in names] for scale in _SCALES}

MEASURES = (*(f"{route.name}.{name}" for route in ROUTES for name in _native.VOTE_MEASURES), *_native.MEASURES)
"""The columns that the kernels give."""
EVIDENCE = tuple(f"{scale}({name})" for scale, names in _BY_SCALE.items() for name in names)
"""The columns that the ranker sees."""

_HIGHEST = np.array([_CAPS.get(name, np.inf) for name in MEASURES], np.float32)
_COLUMNS = {scale: np.array([MEASURES.index(name) for name in names], int) for scale, names in _BY_SCALE.items()}


def evidence_of(measures: Floats, sizes: Sequence[int]) -> Floats:
    """A column for each of EVIDENCE, from a column for each of MEASURES. A pool is a run of `sizes` rows."""
    if not len(measures):
        return np.zeros((0, len(EVIDENCE)), np.float32)
    capped, sizes = np.minimum(measures, _HIGHEST), [size for size in sizes if size]
    return np.concatenate([_SCALES[scale](capped[:, columns], sizes) for scale, columns in _COLUMNS.items()], axis=1)
