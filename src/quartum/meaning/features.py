"""What the combiner sees of a candidate. None of it is a letter or a word, so one combiner serves every language."""

from collections.abc import Sequence
from math import log, log1p
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Postfix, Prefix

from quartum.base.sources import Candidate
from quartum.meaning.affixes import CONTEXT, Affixes
from quartum.meaning.distances import unit
from quartum.meaning.proposals import relation
from quartum.meaning.question import Edit, Question
from quartum.meaning.space import Space
from quartum.text.tokens import fold

Floats = NDArray[np.float32]


class Option(NamedTuple):
    """A folded candidate, with what form makes of it."""

    word: str
    form: float
    nearness: float
    copies: bool
    """Whether it repeats, doubles or mirrors."""

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        evidence = candidate.evidence
        return cls(fold(candidate.text), candidate.probability, evidence["nearness"], bool(evidence["copies"]))


def describe(space: Space, edges: tuple[Affixes, Affixes], question: Question, options: Sequence[Option]) -> Floats:
    """A row for each option: its own evidence, how far some of that falls below the best, and the equation's."""
    a, b, c = question.words
    given, edits = Edit.between(a, b, edges), [Edit.between(c, option.word, edges) for option in options]
    rows = np.array([space.rows.get(option.word, -1) for option in options])
    compared = np.hstack(
        [
            _meaning(space, relation(space, edges, question), question, rows, given, edits),
            [_form(question, option, given, edit) for option, edit in zip(options, edits, strict=True)],
            [_usage(edit) for edit in edits],
        ]
    )
    best = compared.max(axis=0)
    shared = _equation(space, question, given)
    return np.hstack(
        [compared, compared - best, _frequency(question, rows), np.broadcast_to(shared, (len(rows), len(shared)))],
        dtype=np.float32,
    )


def _meaning(
    space: Space, step: Floats, question: Question, rows: NDArray[np.intp], given: Edit, edits: list[Edit]
) -> Floats:
    """Cosines with the terms and the target, and between the steps of both pairs and of the rules that they follow."""
    terms, answers = space.matrix[list(question.rows)], space.matrix[rows]
    steps = unit(answers - terms[2]) * ((rows >= 0) & (question.rows[2] >= 0))[:, None]
    rules = np.array([edit.rule.direction for edit in edits])
    wanted = np.array([unit(step), given.rule.direction]).T
    places = answers @ np.array([*terms, unit(terms[2] + step), step, given.rule.direction]).T
    fits = answers @ (terms[2] + step) - space.discounts(rows, question.rows) * (rows >= 0)
    # With B and C exchanged, the step from B should be that from A to C.
    across = unit(answers - terms[1]) @ unit(terms[2] - terms[0]) * ((rows >= 0) & (min(question.rows) >= 0))
    return np.column_stack([places, fits, across, steps @ wanted, rules @ wanted, (steps * rules).sum(axis=1)])


def _form(question: Question, option: Option, given: Edit, edit: Edit) -> list[float]:
    (a, b, c), d = question.words, option.word
    same_edge = given.edge is edit.edge
    return [
        option.form,
        log(option.form + 1e-3),
        option.nearness,
        option.copies,
        d in question.words,
        same_edge and given.change == edit.change,
        same_edge * min(Postfix.similarity(given.change[1], edit.change[1]), 4),
        same_edge * Indel.normalized_similarity(given.change[0], edit.change[0]),
        same_edge * Indel.normalized_similarity(given.change[1], edit.change[1]),
        min(len(edit.stem), 6),
        *(-min(len(part), 8) for part in edit.change),
        Indel.normalized_similarity(c, d),
        Indel.normalized_similarity(b, d),
        min(Prefix.similarity(b, d), 4),
        min(Postfix.similarity(b, d), 4),
        -min(abs(len(d) - len(c) - len(b) + len(a)), 5),
    ]


def _usage(edit: Edit) -> list[float]:
    """How usual the change from C is: at all, and among words that end as C does."""
    if not (rule := edit.rule).places:
        return [0.0] * (2 + 2 * CONTEXT)
    reliability = edit.edge.reliability(edit.stem[-CONTEXT:], edit.change)
    return [
        log1p(len(rule.places)),
        rule.coherence,
        *map(log1p, reliability[::2]),
        *(x**0.5 for x in reliability[1::2]),
    ]


def _frequency(question: Question, rows: NDArray[np.intp]) -> NDArray[np.float64]:
    """Ranks stand for counts, which vector files lack. D should be to C about as B is to A in frequency too."""
    (a, b, c), d = _rarity(np.array(question.rows)), _rarity(rows)
    return np.array([np.ones(len(d)), d, d - c, d - b, np.abs(d - c - b + a)]).T * (rows >= 0)[:, None]


def _equation(space: Space, question: Question, given: Edit) -> list[float]:
    (a, b, c), rows = question.words, np.array(question.rows)
    cosines = space.matrix[rows] @ space.matrix[rows].T
    rule = given.rule
    return [
        *(rows >= 0),
        *_rarity(rows),
        log(max(len(space), 3000) / 10_000),
        *(cosines[0, 1], cosines[0, 2], cosines[1, 2]),
        Indel.normalized_similarity(a, b),
        Indel.normalized_similarity(a, c),
        min(len(given.stem), 6),
        *(min(len(part), 8) for part in given.change),
        min(len(c), 12),
        log1p(len(rule.places)),
        rule.coherence,
    ]


def _rarity(rows: NDArray[np.intp]) -> NDArray[np.float64]:
    return np.log(np.where(rows >= 0, rows + 300, 200_000) / 10_000)
