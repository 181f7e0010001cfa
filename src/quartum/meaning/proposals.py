"""Candidates from vectors: words in the right place, relatives of C near it, and new words coined from C."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.affixes import CONTEXT, SHORTEST_STEM, Affixes
from quartum.meaning.distances import unit
from quartum.meaning.question import Edit, Question
from quartum.meaning.space import Space

_BATCH = 128
_EACH = 4
_PLACED = 6
_STRIDE = 0.85
"""Some of the step from A to B is peculiar to those two words, so C takes only this share of it."""


def propose(space: Space, edges: tuple[Affixes, Affixes], questions: Sequence[Question]) -> Iterator[list[str]]:
    """For each question, whose C is known, folded words: the best of each kind, then the second best, and so on."""
    for start in range(0, len(questions), _BATCH):
        batch = questions[start : start + _BATCH]
        steps = [relation(space, edges, question) for question in batch]
        targets = space.matrix[[question.rows[2] for question in batch]] + _STRIDE * np.array(steps)
        for question, step, fits in zip(batch, steps, targets @ space.matrix[:-1].T, strict=True):
            fits -= space.discounts(slice(-1), question.rows)
            fits[[row for term in question.rows for row in space.all_rows(term)]] = -np.inf
            related = _relatives(edges, question.words[2], fits) if step.any() else []
            placed = _best(fits, _PLACED) if min(question.rows) >= 0 else []
            kinds = ([space.words[row] for row in rows] for rows in (placed, related))
            words = chain.from_iterable(zip_longest(*kinds, _coined(edges, question, step)))
            yield [word for word in dict.fromkeys(words) if word]


def relation(space: Space, edges: tuple[Affixes, Affixes], question: Question) -> NDArray[np.float32]:
    """The step from A to B, steadied by that of the known words that change as they do. It may be zeros."""
    a, b, _ = question.rows
    rule = Edit.between(*question.words[:2], edges).rule
    usual = rule.direction * np.float32(1.3 * rule.coherence)
    if min(a, b) < 0:
        return usual
    trust = np.float32(0.6 * len(rule.places) / (len(rule.places) + 10))
    return np.asarray((1 - trust) * (space.matrix[b] - space.matrix[a]) + trust * usual)


def _relatives(edges: tuple[Affixes, Affixes], c: str, fits: NDArray[np.float32]) -> list[int]:
    rows, shares = map(np.concatenate, zip(*(edge.relatives(edge.turn(c)) for edge in edges), strict=True))
    return list(rows[_best(fits[rows] + 0.6 * shares, _EACH)])


def _coined(edges: tuple[Affixes, Affixes], question: Question, step: NDArray[np.float32]) -> list[str]:
    """C under the changes that words like it take, and that mean what the change from A to B does."""
    edit = Edit.between(*question.words[:2], edges)
    edge = edit.edge if len(edit.stem) >= SHORTEST_STEM else edges[0]
    c = edge.turn(question.words[2])
    changes, directions = edge.usual_changes(c)
    parallels = directions @ unit(unit(step) + edit.rule.direction)
    scores = {}
    for index in np.argsort(-parallels)[: 2 * _EACH].tolist():
        if parallels[index] > 0.3:
            old, new = changes[index]
            stem = c[: len(c) - len(old)]
            usual = sum(edge.reliability(stem[-CONTEXT:], (old, new))[1::2]) / CONTEXT
            scores[edge.turn(stem + new)] = parallels[index] + 0.05 * np.log(usual + 1e-3)
    return sorted(scores, key=scores.__getitem__, reverse=True)[:_EACH]


def _best(values: NDArray[np.float32], count: int) -> list[int]:
    """The places of the few greatest finite values. For so few, repeated passes beat a partition."""
    values = values.copy()
    places: list[int] = []
    while len(places) < min(count, len(values)) and values[place := int(values.argmax())] > -np.inf:
        places.append(place)
        values[place] = -np.inf
    return places
