"""How well words fit as D by their vectors alone: the step from A to B, and the words that lie that way from C."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.affixes import Affixes
from quartum.meaning.distances import unit
from quartum.meaning.question import Question
from quartum.meaning.space import Floats, Rows, Space

_BATCH, _SHORTLIST = 128, 128
_SHORT_STRIDE = 0.7
"""The search stops short of the whole step, so that it also finds C's neighbours, which may have a claim on a word."""
_RULE_STRIDE, _MOST_TRUST, _HALF_TRUSTED_PAIRS = 1.3, 0.6, 10
_PAIRS_BONUS, _SHARPNESS, _LEAST_PARALLEL, _TRUST_GROWTH, _AFFIX_STRIDE = 0.03, 20, 0.2, 1.5, 0.8
_STRIDE, _RATIO_WEIGHT, _CLAIM_WEIGHT, _CROWD_WEIGHT, _RARITY_WEIGHT = 1.1, 0.45, 0.7, 0.25, 1.2
_CROWD = 8


class Relation(NamedTuple):
    step: Floats
    """From A to B. It may be zeros."""
    affix_likeness: float
    """Its cosine with the step of the affixes that words like C take and that mean the most alike."""


class Region(NamedTuple):
    """Where D should lie."""

    relation: Relation
    shortlist: Rows
    """The words nearest to it."""


class Fits(NamedTuple):
    """For each of some words."""

    overall: Floats
    ratio: Floats
    """The logarithm of its nearness to B and C over that to A (3CosMul, of Levy and Goldberg)."""
    claim: Floats
    """How much nearer the step back from it lands to C than to any other word: "son" has a claim on "daughter"."""
    crowd: Floats
    """Its mean cosine with its nearest neighbours. A word in a crowd is near many targets by luck."""


def find_regions(space: Space, affixes: Affixes, questions: Sequence[Question]) -> Iterator[tuple[Region, Floats]]:
    """Each question's region, and every word's nearness to it."""
    for start in range(0, len(questions), _BATCH):
        batch = questions[start : start + _BATCH]
        relations = [_relation(space, affixes, question) for question in batch]
        steps = np.array([relation.step for relation in relations])
        targets = space.matrix[[question.rows[2] for question in batch]] + _SHORT_STRIDE * steps
        for question, relation, nearness in zip(batch, relations, targets @ space.matrix[:-1].T, strict=True):
            nearness -= space.discounts(slice(-1), question.rows)
            nearness[[row for term in question.rows for row in space.all_rows(term)]] = -np.inf
            yield Region(relation, best_places(nearness, _SHORTLIST)), nearness


def measure_fits(space: Space, question: Question, region: Region, rows: Rows) -> Fits:
    """All are 0 for an unknown word."""
    step, terms, words = region.relation.step, space.matrix[list(question.rows)], space.matrix[rows]
    cosines, others = terms @ words.T, space.matrix[region.shortlist]
    near_a, near_b, near_c = (1.001 + cosines) / 2
    ratio = np.log(2 * near_b * near_c / near_a)

    with_others = words @ others.T
    with_others[space.word_numbers[rows][:, None] == space.word_numbers[region.shortlist]] = 0
    claims_of_others = with_others - others @ step - space.discounts(region.shortlist, question.rows)
    claim = cosines[2] - terms[2] @ step - claims_of_others.max(axis=1, initial=-1)
    crowd = np.sort(with_others, axis=1)[:, -_CROWD:].sum(axis=1) / _CROWD

    overall = cosines[2] + _STRIDE * (words @ step) + _RATIO_WEIGHT * ratio + _CLAIM_WEIGHT * np.minimum(claim, 0)
    overall -= _CROWD_WEIGHT * crowd + _RARITY_WEIGHT * space.discounts(rows, question.rows)
    return Fits(*np.where(rows >= 0, [overall, ratio, claim, crowd], 0))


def best_places(values: NDArray[np.floating], count: int) -> Rows:
    """The places of the greatest finite values, greatest first."""
    places = np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
    places = places[np.argsort(-values[places], kind="stable")]
    return np.asarray(places[values[places] > -np.inf])


def _relation(space: Space, affixes: Affixes, question: Question) -> Relation:
    """The step from A to B has much that is peculiar to them, so it is averaged with the steps of many pairs.

    First come the pairs that change as they do; then those of any affix that means the same, as -ed does for go : went.
    """
    (a, b, _), given = question.rows, affixes.derivation(*question.words[:2])
    step = given.rule.direction * np.float32(_RULE_STRIDE * given.rule.coherence)
    if min(a, b) >= 0:
        trust = _MOST_TRUST * given.rule.pairs / (given.rule.pairs + _HALF_TRUSTED_PAIRS)
        step = (1 - trust) * (space.matrix[b] - space.matrix[a]) + trust * step

    usual = affixes.usual_changes(question.words[2], given.is_of_prefix)
    if not usual.changes:
        return Relation(step, 0.0)
    scores = usual.directions @ unit(step) + _PAIRS_BONUS * np.log(usual.pairs)
    direction = unit(np.exp(_SHARPNESS * (scores - scores.max())) @ usual.directions)
    likeness = float(direction @ unit(step))
    trust = min(max(_TRUST_GROWTH * (likeness - _LEAST_PARALLEL), 0), _MOST_TRUST)
    return Relation((1 - trust) * step + trust * _AFFIX_STRIDE * direction, likeness)
