"""Candidates from vectors: words near B - A + C, those spelled like C that lie that way, and words coined from C."""

from itertools import chain, zip_longest

import numpy as np
from rapidfuzz.distance import Indel

from quartum.change.index import ChangeIndex
from quartum.meaning.affixes import SHORTEST_STEM, Affixes
from quartum.meaning.distances import unit
from quartum.meaning.fits import Region, best_places, measure_fits
from quartum.meaning.question import Question
from quartum.meaning.space import Floats, Space
from quartum.text.symbols import to_symbols

_BEST_FITS, _NEAREST, _LOOK_ALIKES, _RELATIVES, _COINED = 6, 3, 3, 2, 4
"""How many of each kind are proposed."""
_LIKENESS_BONUS, _RARITY_COST, _RANK_SMOOTHING = 0.4, 0.06, 1000
_SPELLING_BONUS, _LONGEST_COMPARED = 0.6, 12
_LEAST_PARALLEL, _SUPPORT_WEIGHT = 0.3, 0.05


def propose(space: Space, affixes: Affixes, question: Question, region: Region, nearness: Floats) -> list[str]:
    """For a question whose C is known, folded words: the best of each kind, then the second best, and so on."""
    step, c = region.relation.step, question.words[2]
    fits = measure_fits(space, question, region, region.shortlist).overall
    words = [space.words[row] for row in region.shortlist.tolist()]
    kinds = [_coined(affixes, question, step)]
    if step.any():
        # An irregular form is a common word that mostly keeps the first letter of C, and some of the others.
        likeness = [(c not in word) * ((word[:1] == c[:1]) + Indel.normalized_similarity(word, c)) for word in words]
        rarity = np.log(space.ranks[region.shortlist] + _RANK_SMOOTHING)
        look_alikes = best_places(fits + _LIKENESS_BONUS * np.array(likeness) - _RARITY_COST * rarity, _LOOK_ALIKES)
        relatives = _relatives(affixes.index, to_symbols(c), nearness)
        kinds = [[words[at] for at in look_alikes], *kinds, [space.words[row] for row in relatives]]
    if min(question.rows) >= 0:
        kinds = [[words[at] for at in best_places(fits, _BEST_FITS)], words[:_NEAREST], *kinds]
    return [word for word in dict.fromkeys(chain.from_iterable(zip_longest(*kinds))) if word]


def _relatives(index: ChangeIndex, c: str, fits: Floats) -> list[int]:
    """The rows that fit best among the words that start or end as C does, with a bonus for how much they share."""
    sizes = range(min(SHORTEST_STEM, len(c)), min(len(c), _LONGEST_COMPARED) + 1)
    rows, shares = [], []
    for edge, parts in (index.starts, [c[:size] for size in sizes]), (index.ends, [c[-size:] for size in sizes]):
        spans = list(map(edge.span, parts))
        rows.append(edge.having(parts[0]))
        shares.append(np.zeros(len(spans[0]), np.float32))
        for size, span in zip(sizes, spans, strict=True):
            shares[-1][span.start - spans[0].start : span.stop - spans[0].start] = size / sizes[-1]
    found = np.concatenate(rows)
    return list(found[best_places(fits[found] + _SPELLING_BONUS * np.concatenate(shares), _RELATIVES)])


def _coined(affixes: Affixes, question: Question, step: Floats) -> list[str]:
    """C under the changes that words like it take, and that mean what the change from A to B does."""
    a, b, c = question.words
    given = affixes.derivation(a, b)
    changes, directions, _ = affixes.usual_changes(c, given.is_of_prefix)
    parallels = directions @ unit(unit(step) + given.rule.direction)
    scores = {}
    for at in np.argsort(-parallels)[: 2 * _COINED].tolist():
        if parallels[at] > _LEAST_PARALLEL and (word := changes[at].apply(c)):
            _, shares = affixes.support(changes[at], changes[at].stem_of(to_symbols(c)))
            scores[word] = parallels[at] + _SUPPORT_WEIGHT * np.log(sum(shares) / len(shares) + 1e-3)
    return sorted(scores, key=scores.__getitem__, reverse=True)[:_COINED]
