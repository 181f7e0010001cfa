"""Candidates from vectors: words near B - A + C, those spelled like C that lie that way, and words coined from C."""

from itertools import chain, zip_longest

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from quartum.meaning.affixes import CONTEXTS, SPANNED
from quartum.meaning.batch import Batch, best_of, products
from quartum.meaning.distances import unit
from quartum.meaning.fits import RIVALS, Regions, measure_fits
from quartum.meaning.rules import SHORTEST_STEM
from quartum.meaning.space import Floats, Rows

_BEST_FITS, _NEAREST, _LOOK_ALIKES, _RELATIVES, _COINED = 6, 3, 3, 2, 4
"""How many of each kind are proposed."""
_LIKENESS_BONUS, _RARITY_COST, _RANK_SMOOTHING = 0.4, 0.06, 1000
_SPELLING_BONUS, _BESIDE_C = 0.6, np.arange(-8, 14)
_FIT_MARGIN, _RELATIVES_MARGIN = 0.25, 0.05
"""How far behind the best of the shortlist a word may be, and still be worth ranking."""
_LEAST_PARALLEL, _SUPPORT_WEIGHT = 0.3, 0.05


def propose(batch: Batch, regions: Regions) -> list[list[str]]:
    """For questions whose C is known, folded words: the best of each kind, then the second best, and so on."""
    shortlists, shortlisted = regions.shortlists, batch.space.vectors(regions.shortlists)
    fits = measure_fits(batch, regions, shortlists, shortlisted, shortlisted[:, :RIVALS]).overall
    a, b, c = batch.terms.swapaxes(0, 1)
    knows_all, has_step = (batch.rows >= 0).all(axis=1, keepdims=True), regions.steps.any(axis=1, keepdims=True)
    nearest = products(shortlisted, regions.targets).max(axis=1, keepdims=True)
    contenders = np.where(knows_all & (fits > fits.max(axis=1, keepdims=True) - _FIT_MARGIN), shortlists, -1)
    kinds = (
        best_of(contenders, fits, _BEST_FITS),
        np.where(knows_all, best_of(shortlists, products(shortlisted, b - a + c), _NEAREST), -1),
        np.where(has_step, _look_alikes(batch, shortlists, fits), -1),
        np.where(has_step, _relatives(batch, regions, nearest - _RELATIVES_MARGIN), -1),
    )
    proposed, words = [], batch.space.words
    for coined, *by_kind in zip(_coined(batch, regions), *(rows.tolist() for rows in kinds), strict=True):
        best, by_offset, look_alikes, relatives = ([words[row] for row in rows if row >= 0] for rows in by_kind)
        in_turn = chain.from_iterable(zip_longest(best, by_offset, look_alikes, coined, relatives))
        proposed.append([word for word in dict.fromkeys(in_turn) if word])
    return proposed


def _look_alikes(batch: Batch, shortlists: Rows, fits: Floats) -> Rows:
    """An irregular form is a common word that mostly keeps the first letter of C, and some of the others."""
    space, (first, end) = batch.space, batch.spans[:, 1, :1].T
    positions = batch.affixes.positions[space.word_numbers[shortlists]]
    owners, places = np.nonzero((positions >= first.T) & (positions < end.T))
    words = [space.words[row] for row in shortlists[owners, places].tolist()]
    terms = [batch.questions[owner].words[2] for owner in owners.tolist()]
    is_irregular = ~np.fromiter(map(str.__contains__, words, terms), bool)
    likeness = np.zeros_like(fits)
    likeness[owners, places] = is_irregular * (1 + cpdist(terms, words, scorer=Indel.normalized_similarity))
    rarity = np.log(space.ranks[shortlists] + _RANK_SMOOTHING)
    scores = fits + _LIKENESS_BONUS * likeness - _RARITY_COST * rarity
    return best_of(shortlists, scores, _LOOK_ALIKES)


def _relatives(batch: Batch, regions: Regions, to_beat: Floats) -> Rows:
    """The rows that fit best among those that sort beside C, by either edge, with a bonus for how much they share."""
    space, (firsts, ends) = batch.space, np.moveaxis(batch.spans[:, :, :, None], -1, 0)
    positions = firsts[:, :, -1] + _BESIDE_C
    lengths = np.minimum([len(c) for c in batch.symbols[2]], SPANNED[-1])[:, None]
    within = (firsts <= positions[:, :, None]) & (positions[:, :, None] < ends)
    shared = np.minimum(within.sum(axis=2).reshape(len(lengths), -1), lengths)
    rows = np.hstack([edge.numbers.take(positions[:, at], mode="clip") for at, edge in enumerate(batch.affixes.edges)])
    is_a_term = (rows[:, None] == space.word_numbers[batch.rows][:, :, None]).any(axis=1)
    rows[is_a_term | (shared < np.minimum(SHORTEST_STEM, lengths))] = -1
    scores = products(space.vectors(rows), regions.targets) - space.discounts(rows, batch.rows)
    scores += _SPELLING_BONUS * shared / lengths
    return best_of(np.where(scores > to_beat, rows, -1), scores, _RELATIVES)


def _coined(batch: Batch, regions: Regions) -> list[list[str]]:
    """C under the changes that words like it take, and that mean what the change from A to B does."""
    rules, numbers = batch.affixes.rules, regions.parallel_rules
    parallels = rules.parallels(numbers, unit(unit(regions.steps) + rules.directions[batch.given.rules]))
    numbers = np.where(parallels > _LEAST_PARALLEL, numbers, -1)
    _, shares = batch.affixes.support(batch.spans, np.arange(len(numbers)).repeat(numbers.shape[1]), numbers.ravel())
    support = np.log(shares.sum(axis=1) / len(CONTEXTS) + 1e-3).reshape(numbers.shape)
    best = best_of(numbers, parallels + _SUPPORT_WEIGHT * support, _COINED).tolist()
    return list(map(batch.affixes.apply, batch.symbols[2], best))
