"""What the words of a grid's row share, and how each column departs from it."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import and_
from statistics import mean, mode

from quartum.form.alignment import align

STEM = "~"
SAMPLE = 12

Cells = Sequence[Sequence[str | None]]


def shared_symbols(lines: Cells) -> float:
    """How many symbols all the words of a line have, on average: many where the line is one stem's."""
    return mean(reduce(and_, map(Counter, filter(None, line))).total() for line in lines[:SAMPLE])


def name_patterns(rows: Cells) -> list[str]:
    """Each column's commonest shape, with a tilde for the stem: `~ed`, `ge~t`, `~ä~e`."""
    shapes: list[list[str]] = [[] for _ in rows[0]]
    for row in rows:
        if any(word and len(shapes[column]) < SAMPLE for column, word in enumerate(row)):
            stem = reduce(_shared, filter(None, row))
            for column, word in enumerate(row):
                if word:
                    shapes[column].append(_shape(word, stem))
    return list(map(mode, shapes))


def _shared(a: str, b: str) -> str:
    return "".join(a[start : start + size] for start, _, size in align(a, b))


def _shape(word: str, stem: str) -> str:
    for start, _, size in reversed(align(word, stem)):
        word = word[:start] + STEM + word[start + size :]
    return word
