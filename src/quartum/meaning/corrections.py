"""Corrections to the combiner's logits, for what its training data is too poor to teach."""

import numpy as np

from quartum.meaning.batch import Batch
from quartum.meaning.distances import unit
from quartum.meaning.features import Features
from quartum.meaning.options import Options
from quartum.meaning.space import Floats

_SPELLED_ALIKE, _NEARNESS_WEIGHT, _TEMPERATURE = 0.5, 80, 1.4
_WEIGHT_OF_A, _RIVAL_PREFIX_BONUS = 0.8, 1.5
_TRUSTED_PAIRS, _UNLIKE, _OTHER_FORM_COST = 100, 0.3, 1.5
_PUNCTUATED_BONUS = 12
_COMMON_RANK, _UNSEEN_COST = 1000, 0.7


def corrected(logits: Floats, batch: Batch, options: Options, features: Features) -> Floats:
    space, is_known = batch.space, options.rows >= 0
    is_by_meaning = features.column("similarity_ab") < _SPELLED_ALIKE
    if space.soundness:
        # Fitted on vectors from small texts, it doubts the nearest word more than sound vectors deserve.
        reordered = logits + _NEARNESS_WEIGHT * space.soundness * is_by_meaning * _behind_the_nearest(batch, options)
        logits = reordered + options.best(logits) - options.best(reordered)
    # The tables have few common words, and the text would show a regular form of one: there is no "goodest".
    is_common = (space.ranks[batch.rows[:, 2]] < _COMMON_RANK) & (batch.rows >= 0).all(axis=1)
    # Nor have they rival prefixes, as in unhappy and impossible.
    has_rival_prefix = options.derived.at_start * features.column("known_with_same_stem")
    logits = logits + is_common[options.owners] * (_RIVAL_PREFIX_BONUS * has_rival_prefix - _UNSEEN_COST * ~is_known)
    # A known word made by a rule that means something else, as "interested" for -ly, is no form of this relation.
    has_rule = batch.affixes.rules.pairs[batch.given.rules] >= _TRUSTED_PAIRS
    is_other_form = is_known & (options.derived.rules >= 0) & (features.column("cd_rule_along_ab_rule") < _UNLIKE)
    logits = logits - _OTHER_FORM_COST * (has_rule[options.owners] & is_other_form & ~options.derived.at_start)
    # Where B is unknown for its hyphen or apostrophe, D is as unknown, and the word without them is no better for that.
    is_punctuated = np.array([not b.isalpha() for b in batch.symbols[1]]) & (batch.rows[:, 1] < 0)
    logits = logits + _PUNCTUATED_BONUS * is_punctuated[options.owners] * options.priors
    # Mined parallels are easier than people's, so it is too sure of which of several related words is meant.
    return np.asarray(np.where(is_by_meaning, logits / _TEMPERATURE, logits))


def _behind_the_nearest(batch: Batch, options: Options) -> Floats:
    """How far each option is below the best, by the logarithm of 3CosMul among whitened vectors."""
    whitener, terms = batch.space.whitener, batch.rows[options.owners]
    words = unit(batch.space.vectors(options.rows) @ whitener)
    cosines = np.einsum("otd,od->to", unit(batch.terms @ whitener)[options.owners], words)
    near_a, near_b, near_c = np.log((1.001 + cosines) / 2)
    numbers = batch.space.word_numbers
    is_a_term = (options.rows >= 0) & (numbers[terms] == numbers[options.rows, None]).any(axis=1)
    nearness = np.where(is_a_term, -1, near_b + near_c - _WEIGHT_OF_A * near_a) * (terms >= 0).all(axis=1)
    return np.asarray(nearness - options.best(nearness))
