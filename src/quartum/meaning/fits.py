"""How well words fit as D by their vectors alone: the step from A to B, and the words that lie that way from C."""

from typing import NamedTuple

import numpy as np

from quartum.meaning.batch import Batch, best_of, products
from quartum.meaning.distances import unit
from quartum.meaning.rules import SHORTEST_STEM
from quartum.meaning.space import Floats, Rows

RIVALS = 32
"""How many of the nearest words may crowd another, or have a claim on it."""
_SHORTLIST, _PARALLEL_RULES, _FAMILY_RULES = 56, 12, 6
_SHORT_STRIDE = 0.7
"""The search stops short of the whole step, so that it also finds C's neighbours, which may have a claim on a word."""
_RULE_STRIDE, _MOST_TRUST, _HALF_TRUSTED_PAIRS = 1.3, 0.6, 10
_PAIRS_BONUS, _SHARPNESS, _LEAST_PARALLEL, _TRUST_GROWTH, _AFFIX_STRIDE = 0.03, 20, 0.2, 1.5, 0.8
_STRIDE, _RATIO_WEIGHT, _CLAIM_WEIGHT, _CROWD_WEIGHT, _RARITY_WEIGHT = 1.1, 0.45, 0.7, 0.25, 1.2
_CROWD = 8


class Regions(NamedTuple):
    """For each question, where D should lie."""

    steps: Floats
    """From A to B. It may be zeros."""
    parallel_rules: Rows
    """The rules that words like C take and that mean the most alike."""
    affix_likeness: Floats
    """The cosine of their step with that from A to B."""
    targets: Floats
    shortlists: Rows
    """The words nearest to the target, with -1 in the place of a term."""
    families: Rows
    """The known words that the commonest rules make of C."""


class Fits(NamedTuple):
    """For each question and each of its words. All are 0 for an unknown word."""

    overall: Floats
    ratio: Floats
    """The logarithm of its nearness to B and C over that to A (3CosMul, of Levy and Goldberg)."""
    claim: Floats
    """How much nearer the step back from it lands to C than to any other word: "son" has a claim on "daughter"."""
    crowd: Floats
    """Its mean cosine with its nearest neighbours. A word in a crowd is near many targets by luck."""


def find_regions(batch: Batch) -> Regions:
    is_of_prefix = batch.given.at_start & (batch.given.stem_lengths >= SHORTEST_STEM)
    usual = batch.affixes.usual_rules(batch.symbols[2], is_of_prefix.tolist())
    steps, rules, likeness = _average_with_affixes(batch, _average_with_rule(batch), usual)
    targets, numbers = batch.terms[:, 2] + np.float32(_SHORT_STRIDE) * steps, batch.space.word_numbers
    shortlists = batch.space.nearest(targets, batch.rows, _SHORTLIST)
    shortlists[(numbers[shortlists][:, None] == numbers[batch.rows][:, :, None]).any(axis=1)] = -1
    return Regions(steps, rules, likeness, targets, shortlists, _family(batch, usual))


def measure_fits(batch: Batch, regions: Regions, rows: Rows, words: Floats, rivals: Floats) -> Fits:
    """`words` has the vectors of the rows, and `rivals` those of the first `RIVALS` words of the shortlists."""
    space, steps, shortlists = batch.space, regions.steps, regions.shortlists[:, :RIVALS]
    cosines = (batch.terms @ words.swapaxes(1, 2)).swapaxes(0, 1)
    near_a, near_b, near_c = (1.001 + cosines) / 2
    ratio = np.log(2 * near_b * near_c / near_a)

    with_others = rivals @ words.swapaxes(1, 2)
    with_others[space.word_numbers[shortlists][:, :, None] == space.word_numbers[rows][:, None]] = 0
    handicaps = products(rivals, steps) + space.discounts(shortlists, batch.rows) + (shortlists < 0)
    claim = cosines[2] - products(batch.terms[:, 2:], steps) - (with_others - handicaps[:, :, None]).max(axis=1)
    crowd = np.sort(with_others.swapaxes(1, 2))[:, :, -_CROWD:] @ np.full(_CROWD, 1 / _CROWD, np.float32)

    overall = cosines[2] + _STRIDE * products(words, steps) + _RATIO_WEIGHT * ratio
    overall += _CLAIM_WEIGHT * np.minimum(claim, 0) - _CROWD_WEIGHT * crowd
    overall -= _RARITY_WEIGHT * space.discounts(rows, batch.rows)
    return Fits(*np.where(rows >= 0, [overall, ratio, claim, crowd], 0))


def _family(batch: Batch, usual: Rows) -> Rows:
    """C's own vector may be of another sense, as in "see also", while those of its forms are not."""
    commonest = best_of(usual, batch.affixes.rules.pairs[usual] * batch.affixes.rules.coherences[usual], _FAMILY_RULES)
    forms = map(batch.affixes.apply, batch.symbols[2], commonest.tolist())
    commonest[commonest >= 0] = [batch.space.words.row(form) for some in forms for form in some]
    return commonest


def _average_with_rule(batch: Batch) -> Floats:
    """The step from A to B has much that is peculiar to them, so it is averaged with that of their rule."""
    rules, given = batch.affixes.rules, batch.given.rules[:, None]
    by_rule = rules.directions[given[:, 0]] * (_RULE_STRIDE * rules.coherences[given])
    knows_both = (batch.rows[:, :2] >= 0).all(axis=1, keepdims=True)
    trust = np.where(knows_both, _MOST_TRUST * rules.pairs[given] / (rules.pairs[given] + _HALF_TRUSTED_PAIRS), 1)
    return np.asarray((1 - trust) * (batch.terms[:, 1] - batch.terms[:, 0]) + trust * by_rule, np.float32)


def _average_with_affixes(batch: Batch, steps: Floats, usual: Rows) -> tuple[Floats, Rows, Floats]:
    """Then with that of any affix that means the same, as -ed does for go : went. Also which, and how much alike."""
    rules, heading = batch.affixes.rules, unit(steps)

    def scores_of(numbers: Rows) -> Floats:
        bonus = _PAIRS_BONUS * np.log1p(rules.pairs[numbers], dtype=np.float32)
        return np.asarray(rules.parallels(numbers, heading) + bonus)

    parallel = best_of(usual, scores_of(usual), _PARALLEL_RULES)
    weights: Floats = np.exp(_SHARPNESS * scores_of(parallel))
    direction = unit(np.einsum("qr,qrd->qd", weights / weights[:, :1], rules.directions[parallel]))
    likeness = (direction * heading).sum(axis=1)
    trust = np.clip(_TRUST_GROWTH * (likeness - _LEAST_PARALLEL), 0, _MOST_TRUST)[:, None]
    return (1 - trust) * steps + trust * _AFFIX_STRIDE * direction, parallel, likeness
