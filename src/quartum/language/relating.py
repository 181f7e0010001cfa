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
CELLS_TRIED = 6
"""For a lemma and a form: this many cells that gain and lose the same symbols, and as many with similar affixes."""
LOOKALIKES = 40
"""The affixes are those of this many known forms to each side of the form, when all are sorted from either end."""
PARTNERS = 12
"""For two forms: likewise, the known forms that end most like the first, and whose words may have a like second."""
LEAST_RELATIVE_FIT = 1e-4
"""A reading is dropped if it fits this much worse than the best,"""
LEAST_SHARE = 0.02
"""or has less than this share of its direction."""
SIMILARITY_MARGIN = 0.1
"""A is paired with whichever of B and C is more like it, or with both if they are this close."""
TRANSDUCER_WEIGHT = 0.8
"""Its part in the fit of a lemma and a form. The rest is the share of the cell's examples that change alike."""
GIVEN_FIT = 5.0
"""Added for a pair that the table itself has."""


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
        self._tagger = Tagger(grammar.paradigms.table, CELLS_TRIED, LOOKALIKES, PARTNERS)

    def readings(self, equation: Equation) -> list[Reading]:
        """The likeliest few readings in each direction. The terms are in symbols, and in any of the eight orders."""
        a, b, c = equation
        similarity = {(b, c): Indel.normalized_similarity(a, b), (c, b): Indel.normalized_similarity(a, c)}
        found = [
            reading
            for (partner, subject), alike in similarity.items()
            if alike >= max(similarity.values()) - SIMILARITY_MARGIN or self._tagger.knows(a, partner)
            for reading in self._relate(a, partner, subject)
        ]
        least = max(LEAST_FIT, LEAST_RELATIVE_FIT * max((reading.fit for reading in found), default=0))
        chosen = []
        for direction in Direction:
            own = [reading for reading in found if reading.direction == direction and reading.fit >= least]
            own = sorted(own, key=lambda reading: -reading.share)[:MOST_READINGS]
            total = sum(reading.share for reading in own)
            chosen += [one._replace(share=one.share / total) for one in own if one.share >= LEAST_SHARE * total]
        return chosen

    def _relate(self, a: str, b: str, subject: str) -> Iterator[Reading]:
        """A reading for each pair of cells that `a` and `b` may be in, with shares that do not yet sum to 1."""
        table, transducer = self._grammar.paradigms.table, self._grammar.transducer()
        for start, end, frequency, rate, is_given in self._tagger.relate(a, b):
            direction, fit = Direction.BETWEEN_FORMS, rate
            if LEMMA in (start, end):
                direction, lemma, form = (Direction.FROM_LEMMA, a, b) if start == LEMMA else (Direction.TO_LEMMA, b, a)
                spelled = (
                    math.exp(transducer.log_probability(table, lemma, max(start, end), form)) if transducer else rate
                )
                fit = TRANSDUCER_WEIGHT * spelled + (1 - TRANSDUCER_WEIGHT) * rate
            fit += GIVEN_FIT * is_given
            yield Reading(
                direction, start, end, subject, fit, fit * frequency * self._tagger.resemblance(subject, start)
            )
