"""Candidates from vectors: words near B - A + C, relatives of C that lie that way, and new words coined from C."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from quartum.change.index import ChangeIndex
from quartum.meaning.affixes import SHORTEST_STEM, Affixes
from quartum.meaning.distances import unit
from quartum.meaning.question import Question
from quartum.meaning.space import Space
from quartum.text.symbols import to_symbols

_BATCH = 128
_NEAREST, _RELATIVES, _COINED = 6, 4, 4
"""How many of each kind are proposed."""
_STRIDE = 0.85
"""Some of the step from A to B is peculiar to those two words, so C takes only this share of it."""
_RULE_STRIDE, _MOST_TRUST, _HALF_TRUSTED_PAIRS = 1.3, 0.6, 10
_SPELLING_BONUS, _LONGEST_COMPARED = 0.6, 12
_LEAST_PARALLEL, _SUPPORT_WEIGHT = 0.3, 0.05


def propose(space: Space, affixes: Affixes, questions: Sequence[Question]) -> Iterator[list[str]]:
    """For each question, whose C is known, folded words: the best of each kind, then the second best, and so on."""
    for start in range(0, len(questions), _BATCH):
        batch = questions[start : start + _BATCH]
        steps = [relation(space, affixes, question) for question in batch]
        targets = space.matrix[[question.rows[2] for question in batch]] + _STRIDE * np.array(steps)
        for question, step, fits in zip(batch, steps, targets @ space.matrix[:-1].T, strict=True):
            fits -= space.discounts(slice(-1), question.rows)
            fits[[row for term in question.rows for row in space.all_rows(term)]] = -np.inf
            relatives = _relatives(affixes.index, to_symbols(question.words[2]), fits) if step.any() else []
            nearest = _best(fits, _NEAREST) if min(question.rows) >= 0 else []
            kinds = ([space.words[row] for row in rows] for rows in (nearest, relatives))
            words = chain.from_iterable(zip_longest(*kinds, _coined(affixes, question, step)))
            yield [word for word in dict.fromkeys(words) if word]


def relation(space: Space, affixes: Affixes, question: Question) -> NDArray[np.float32]:
    """The step from A to B, averaged with that of the known words that change as they do. It may be zeros."""
    a, b, _ = question.rows
    rule = affixes.derivation(*question.words[:2]).rule
    usual = rule.direction * np.float32(_RULE_STRIDE * rule.coherence)
    if min(a, b) < 0:
        return usual
    trust = np.float32(_MOST_TRUST * rule.pairs / (rule.pairs + _HALF_TRUSTED_PAIRS))
    return np.asarray((1 - trust) * (space.matrix[b] - space.matrix[a]) + trust * usual)


def _relatives(index: ChangeIndex, c: str, fits: NDArray[np.float32]) -> list[int]:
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
    return list(found[_best(fits[found] + _SPELLING_BONUS * np.concatenate(shares), _RELATIVES)])


def _coined(affixes: Affixes, question: Question, step: NDArray[np.float32]) -> list[str]:
    """C under the changes that words like it take, and that mean what the change from A to B does."""
    a, b, c = question.words
    given = affixes.derivation(a, b)
    changes, directions = affixes.usual_changes(c, bool(given.change.start) and len(given.stem) >= SHORTEST_STEM)
    parallels = directions @ unit(unit(step) + given.rule.direction)
    scores = {}
    for at in np.argsort(-parallels)[: 2 * _COINED].tolist():
        if parallels[at] > _LEAST_PARALLEL and (word := changes[at].apply(c)):
            _, shares = affixes.support(changes[at], changes[at].stem_of(to_symbols(c)))
            scores[word] = parallels[at] + _SUPPORT_WEIGHT * np.log(sum(shares) / len(shares) + 1e-3)
    return sorted(scores, key=scores.__getitem__, reverse=True)[:_COINED]


def _best(values: NDArray[np.float32], count: int) -> list[int]:
    """The places of the few greatest finite values. For so few, repeated passes beat a partition."""
    values = values.copy()
    places: list[int] = []
    while len(places) < min(count, len(values)) and values[place := int(values.argmax())] > -np.inf:
        places.append(place)
        values[place] = -np.inf
    return places
