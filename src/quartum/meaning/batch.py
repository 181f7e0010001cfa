"""Questions side by side in arrays, so that each step of the work is one NumPy call for them all."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.affixes import Affixes, Derivations
from quartum.meaning.question import Question
from quartum.meaning.space import Floats, Rows, Space
from quartum.text.symbols import to_symbols


class Batch(NamedTuple):
    """The first axis of each array is the question."""

    space: Space
    affixes: Affixes
    questions: Sequence[Question]
    symbols: tuple[list[str], list[str], list[str]]
    """Of every A, every B and every C."""
    rows: Rows
    terms: Floats
    """The vectors of A, B and C."""
    given: Derivations
    """Of B from A."""
    spans: Rows
    """Of C's affixes."""

    @classmethod
    def of(cls, space: Space, affixes: Affixes, questions: Sequence[Question]) -> Self:
        a, b, c = ([to_symbols(question.words[term]) for question in questions] for term in range(3))
        rows = np.array([question.rows for question in questions])
        given = affixes.derivations(a, b)
        return cls(space, affixes, questions, (a, b, c), rows, space.vectors(rows), given, affixes.spans(c))


def products(vectors: Floats, others: Floats) -> Floats:
    """Of each of a question's vectors with the one other that it has."""
    return np.asarray((vectors @ others[:, :, None])[:, :, 0])


def best_of(items: Rows, scores: NDArray[np.floating], count: int) -> Rows:
    """For each question, its items with the greatest scores, greatest first. An item of -1 is none, and comes last."""
    places = np.argsort(np.where(items >= 0, -scores, np.inf), axis=1)[:, :count]
    return np.asarray(items[np.arange(len(items))[:, None], places])
