"""What the words of a grid's row share, and how each column departs from it."""

from collections.abc import Sequence
from functools import reduce
from statistics import fmean, mode

from rapidfuzz.distance import Prefix

from quartum.form.alignment import align

STEM = "~"
SAMPLE = 12

Cells = Sequence[Sequence[str | None]]


def has_stems_in_rows(rows: Cells, *, leeway: float = 1) -> bool:
    """True of `walk : walked :: jump : jumped`, and false of the same analogy as `walk : jump :: walked : jumped`."""
    rows = rows[:SAMPLE]
    return leeway * fmean(map(_likeness, rows)) >= fmean(map(_likeness, zip(*rows, strict=True)))


def name_patterns(rows: Cells) -> list[str]:
    """Each column's commonest shape, with a tilde for the stem: `~ed`, `ge~t`, `~ä~e`."""
    shapes: list[list[str]] = [[] for _ in rows[0]]
    for row in rows:
        if any(word and len(shapes[column]) < SAMPLE for column, word in enumerate(row)):
            stem = _stem(row)
            for column, word in enumerate(row):
                if word:
                    shapes[column].append(_shape(word, stem))
    return list(map(mode, shapes))


def _likeness(line: Sequence[str | None]) -> int:
    """A shared beginning counts twice, since more languages inflect at the end, and else rhymes pass for stems."""
    words = [word for word in line if word]
    return len(_stem(words)) + Prefix.similarity(min(words), max(words)) if words else 0


def _stem(line: Sequence[str | None]) -> str:
    return reduce(_shared, [word for word in line if word])


def _shared(a: str, b: str) -> str:
    return "".join(a[start : start + size] for start, _, size in align(a, b))


def _shape(word: str, stem: str) -> str:
    for start, _, size in reversed(align(word, stem)):
        word = word[:start] + STEM + word[start + size :]
    return word
