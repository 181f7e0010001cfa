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
VOTING_CLUSTERS, MIN_VOTING_SIZE = 20, 8

Line = Sequence[str | None]
Cells = Sequence[Line]


def has_stems_in_rows(rows: Cells, *, prefixing: bool, bias: float = 1) -> bool:
    """True of `walk : walked :: jump : jumped`, and false of the same analogy as `walk : jump :: walked : jumped`."""
    rows = rows[:SAMPLE]
    return bias * _typical_stem_length(rows, prefixing) >= _typical_stem_length(zip(*rows, strict=True), prefixing)


def is_prefixing(clusters: Sequence[Sequence[tuple[str, str]]]) -> bool:
    """Whether most of the largest clusters, which come first, change the beginning of a word and keep its stem."""
    largest = [ratios for ratios in clusters[:VOTING_CLUSTERS] if len(ratios) >= MIN_VOTING_SIZE]
    votes = 0
    for ratios in largest:
        ends_over_starts = sum(Postfix.similarity(*ratio) - Prefix.similarity(*ratio) for ratio in ratios)
        votes += ends_over_starts > 0 and has_stems_in_rows(ratios, prefixing=True)
    return 2 * votes > VOTING_CLUSTERS


def name_patterns(rows: Cells) -> list[str]:
    """Each column's commonest pattern, with a tilde for the stem: `~ed`, `ge~t`, `~ä~e`."""
    patterns: list[list[str]] = [[] for _ in rows[0]]
    for row in rows:
        if any(word and len(patterns[column]) < SAMPLE for column, word in enumerate(row)):
            stem = reduce(_common_symbols, _symbols(row))
            for column, word in enumerate(row):
                if word:
                    patterns[column].append(_pattern(to_symbols(word), stem))
    return ["".join(map(visible, from_symbols(mode(column)))) for column in patterns]


def _typical_stem_length(lines: Iterable[Line], prefixing: bool) -> int:
    """How much the words of a line share, at the lower quartile: long affixes cannot make up for a missing stem.

    A shared beginning counts twice where a language inflects at the end, or else rhymes would pass for stems.
    """
    lengths = []
    for words in map(_symbols, lines):
        stem = reduce(_common_symbols, words) if words else ""
        shared_start = Prefix.similarity(min(words), max(words)) if words and not prefixing else 0
        lengths.append(len(stem) + shared_start)
    return sorted(lengths)[len(lengths) // 4]


def _symbols(line: Line) -> list[str]:
    return [to_symbols(word) for word in line if word]


def _common_symbols(a: str, b: str) -> str:
    return "".join(a[start : start + size] for start, _, size in align(a, b))


def _pattern(word: str, stem: str) -> str:
    for start, _, size in reversed(align(word, stem)):
        word = word[:start] + STEM + word[start + size :]
    return word
