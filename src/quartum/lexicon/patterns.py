"""What the words of a grid's row share, and how each column departs from it."""

from collections.abc import Iterable, Sequence
from functools import reduce
from statistics import mode

from rapidfuzz.distance import Postfix, Prefix

from quartum.change.alignment import align
from quartum.text.symbols import from_symbols, to_symbols, visible

STEM = "~"
SAMPLE = 12
# A list shows where its language inflects by this many of its largest clusters, if they have so many ratios.
TELLING_CLUSTERS, TELLING_SIZE = 20, 8

Line = Sequence[str | None]
Cells = Sequence[Line]


def has_stems_in_rows(rows: Cells, *, prefixing: bool, leeway: float = 1) -> bool:
    """True of `walk : walked :: jump : jumped`, and false of the same analogy as `walk : jump :: walked : jumped`."""
    rows = rows[:SAMPLE]
    return leeway * _likeness(rows, prefixing) >= _likeness(zip(*rows, strict=True), prefixing)


def is_prefixing(clusters: Sequence[Sequence[tuple[str, str]]]) -> bool:
    """Whether most of the largest clusters, which come first, change the beginning of a word and keep its stem."""
    telling = [ratios for ratios in clusters[:TELLING_CLUSTERS] if len(ratios) >= TELLING_SIZE]
    votes = sum(
        has_stems_in_rows(ratios, prefixing=True)
        and sum(Postfix.similarity(*ratio) - Prefix.similarity(*ratio) for ratio in ratios) > 0
        for ratios in telling
    )
    return 2 * votes > TELLING_CLUSTERS


def name_patterns(rows: Cells) -> list[str]:
    """Each column's commonest shape, with a tilde for the stem: `~ed`, `ge~t`, `~ä~e`."""
    shapes: list[list[str]] = [[] for _ in rows[0]]
    for row in rows:
        if any(word and len(shapes[column]) < SAMPLE for column, word in enumerate(row)):
            stem = reduce(_shared, _symbols(row))
            for column, word in enumerate(row):
                if word:
                    shapes[column].append(_shape(to_symbols(word), stem))
    return ["".join(map(visible, from_symbols(mode(column)))) for column in shapes]


def _likeness(lines: Iterable[Line], prefixing: bool) -> int:
    """How much the words of a line share, at the lower quartile: long affixes cannot make up for a missing stem.

    A shared beginning counts twice where a language inflects at the end, or else rhymes would pass for stems.
    """
    shares = sorted(
        len(reduce(_shared, words)) + (0 if prefixing else Prefix.similarity(min(words), max(words))) if words else 0
        for words in map(_symbols, lines)
    )
    return shares[len(shares) // 4]


def _symbols(line: Line) -> list[str]:
    return [to_symbols(word) for word in line if word]


def _shared(a: str, b: str) -> str:
    return "".join(a[start : start + size] for start, _, size in align(a, b))


def _shape(word: str, stem: str) -> str:
    for start, _, size in reversed(align(word, stem)):
        word = word[:start] + STEM + word[start + size :]
    return word
