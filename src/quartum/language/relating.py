"""Which two cells a pair of bare words stands in."""

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz.distance import Indel

from quartum.base.sources import Equation
from quartum.language._native import Tagger
from quartum.language.grammar import Grammar
from quartum.language.paradigms import LEMMA

LEAST_FIT = 1e-6
"""A pair that no two cells explain better than this is not of the language."""
MOST_READINGS = 4
_BEHIND = 1e-4  # A direction is dropped when it fits this much worse than the best.
_LIKENESS_MARGIN = 0.1
_GIVEN = 5.0  # The fit of a pair that the table itself has.


class Direction(IntEnum):
    FROM_LEMMA = 0
    TO_LEMMA = 1
    BETWEEN_FORMS = 2


class Reading(NamedTuple):
    """The first term is to the second as cell `start` is to cell `end`, so `subject` is to be moved likewise."""

    direction: Direction
    start: int
    end: int
    subject: str
    fit: float
    """Roughly, the probability of the one term given the other and the cells."""
    share: float
    """Its probability among the readings in its direction."""


class Relater:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._tagger = Tagger(grammar.paradigms.table)

    def readings(self, equation: Equation) -> list[Reading]:
        """The likeliest few in each direction. The terms are in symbols, and in any of the eight orders."""
        a, b, c = equation
        likeness = {(b, c): Indel.normalized_similarity(a, b), (c, b): Indel.normalized_similarity(a, c)}
        found = [
            reading
            for (partner, subject), alike in likeness.items()
            if alike >= max(likeness.values()) - _LIKENESS_MARGIN or self._tagger.knows(a, partner)
            for reading in self._relate(a, partner, subject)
        ]
        least = max(LEAST_FIT, _BEHIND * max((reading.fit for reading in found), default=0))
        chosen = []
        for direction in Direction:
            own = [reading for reading in found if reading.direction == direction and reading.fit >= least]
            own = sorted(own, key=lambda reading: -reading.share)[:MOST_READINGS]
            total = sum(reading.share for reading in own)
            chosen += [one._replace(share=one.share / total) for one in own if one.share >= 0.02 * total]
        return chosen

    def _relate(self, a: str, b: str, subject: str) -> Iterator[Reading]:
        table, transducer = self._grammar.paradigms.table, self._grammar.transducer()
        for start, end, frequency, rate, is_given in self._tagger.relate(a, b):
            direction, fit = Direction.BETWEEN_FORMS, rate
            if LEMMA in (start, end):
                direction, lemma, form = (Direction.FROM_LEMMA, a, b) if start == LEMMA else (Direction.TO_LEMMA, b, a)
                spelled = math.exp(transducer.spell(table, lemma, max(start, end), form)) if transducer else rate
                fit = 0.8 * spelled + 0.2 * rate
            fit += _GIVEN * is_given
            yield Reading(direction, start, end, subject, fit, fit * frequency * self._tagger.suits(subject, start))
