"""Corrections to the combiner's logits, for three things that its training data is too poor to teach."""

import numpy as np

from quartum.meaning.batch import Batch
from quartum.meaning.features import Features
from quartum.meaning.options import Options
from quartum.meaning.space import Floats

_SPELLED_ALIKE, _NEARNESS_WEIGHT = 0.5, 20
_RIVAL_PREFIX_BONUS = 1.5
_COMMON_RANK, _UNSEEN_COST = 1000, 0.7


def shifts(batch: Batch, options: Options, features: Features) -> Floats:
    space, is_known = batch.space, options.rows >= 0
    # Fitted on vectors from small texts, it doubts the nearest word by 3CosMul more than sound vectors deserve.
    is_by_meaning = features.column("similarity_ab") < _SPELLED_ALIKE
    nearness = space.soundness * is_by_meaning * features.column("nearness_ratio_below_best")
    # Inflection tables have no rival prefixes, as in unhappy and impossible.
    has_rival_prefix = options.derived.at_start * features.column("known_with_same_stem")
    # They have few common words too, and the text would show a regular form of one: there is no "goodest".
    is_unseen = ~is_known & (space.ranks[batch.rows[options.owners, 2]] < _COMMON_RANK)
    is_unseen &= (batch.rows[options.owners, :2] >= 0).all(axis=1)
    return np.asarray(_NEARNESS_WEIGHT * nearness + _RIVAL_PREFIX_BONUS * has_rival_prefix - _UNSEEN_COST * is_unseen)
