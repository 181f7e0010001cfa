"""Whether two columns hold forms of the same words, judged by the changes between their cells.

Likeness is not enough, as translations into a related language are alike too. But they differ from their words each in
a way of its own, and some wholly, while forms keep a stem and change in ways that recur. So each row is of one kind,
which counts for or against. The weights are rounded from a logistic regression of columns of paradigms against columns
of look-alikes in related languages, both from training files. `benchmarks/rows.py` measures the result.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from quartum.change.change import Change
from quartum.text.symbols import to_symbols

RELATED, UNRELATED = 0.45, -1.0
"""Between these, the cells leave it unclear."""
SURELY_RELATED, FAR_APART = 2.0, -2.5
ROWS_COMPARED, ROWS_TRUSTED = 30, 4
"""More rows than the second number make the mean more exact, but no weightier."""
LONGEST_FORM = 100
LONGEST_AFFIX = 12

RECURRING, AFFIXED, SLIGHT, PARTLY_RECURRING, ONE_OF_A_KIND = 2.5, 1.5, 0.5, 0.0, -2.0
MOST_UNEXPLAINED = 0.35
"""A column with a larger share of rows that are one of a kind is at best unclear."""
LEAST_DIFFERENT, MOST_DIFFERENT = 0.1, 0.85

_ACCENTS = re.compile(r"[\u0300-\u036f]")
_PROSE = re.compile(r"[.:=<>] |\.$")

Pairs = Sequence[tuple[str, str]]


class _Row(NamedTuple):
    change: Change
    keeps_stem: bool
    repeats_stem: bool


def relatedness(pairs: Pairs, *, case_counts: bool = False) -> float | None:
    """From -4 to 5, how surely each pair is two forms of a word; None if there are no pairs.

    With `case_counts`, a word with a capital and one without are no such forms.
    """
    sample = list(islice(dict.fromkeys(pairs), ROWS_COMPARED))
    if not sample:
        return None
    rows = [_compare(a, b, case_counts) for a, b in sample if (a != b if case_counts else a.lower() != b.lower())]
    if not rows:
        return RELATED
    weights = _weights(rows, some_are_same=len(rows) < len(sample))
    score = sum(weights) / len(sample) * math.sqrt(min(len(sample), ROWS_TRUSTED))
    is_patchy = weights.count(ONE_OF_A_KIND) > MOST_UNEXPLAINED * len(sample)
    return min(score, 0) if is_patchy else score


def is_near_copy(pairs: Pairs) -> bool:
    """Whether many pairs are equal and the rest differ at random, as between two related languages."""
    sample = list(islice(dict.fromkeys(pairs), ROWS_COMPARED))
    different = [(a, b) for a, b in sample if _plain(a) != _plain(b)]
    if not LEAST_DIFFERENT <= len(different) / max(1, len(sample)) <= MOST_DIFFERENT:
        return False
    rows = [_compare(a, b, False) for a, b in different]
    differ_in_endings = all(row.keeps_stem and not row.change.start and not row.change.inner for row in rows)
    return not differ_in_endings and fmean(_weights(rows, some_are_same=True)) <= SLIGHT


def differ_in_case(a: str, b: str) -> bool:
    return (a.islower() and b != b.lower()) or (b.islower() and a != a.lower())


def _weights(rows: Sequence[_Row], *, some_are_same: bool) -> list[float]:
    changes = [row.change for row in rows if row.keeps_stem]
    whole, parts = Counter(changes), Counter(part for change in changes for part in _parts(change))

    def weight(row: _Row) -> float:
        change = row.change
        if not row.keeps_stem:
            return ONE_OF_A_KIND
        if not change.edits:  # Only accents differ.
            return SLIGHT
        may_be_sound_law = bool(change.inner) and some_are_same and whole[change] == 2  # Haus : house, Maus : mouse.
        if may_be_sound_law:
            return PARTLY_RECURRING
        if whole[change] > 1 or row.repeats_stem:
            return RECURRING
        added = [edit.added for edit in change.edits]
        if max(map(len, added)) > LONGEST_AFFIX or sum(text.count(" ") for text in added) > 1:
            return ONE_OF_A_KIND
        changes_edges = not change.inner and " " not in "".join(added)  # A word of its own counts only if it recurs.
        if changes_edges and not any(edit.removed for edit in change.edits):
            return AFFIXED
        if changes_edges and len(change.edits) == 1:
            return SLIGHT
        return PARTLY_RECURRING if any(parts[part] > 1 for part in _parts(change)) else ONE_OF_A_KIND

    return list(map(weight, rows))


def _compare(a: str, b: str, case_counts: bool) -> _Row:
    source, target = _plain(a), _plain(b)
    change = Change.between(source, target)
    source, target = to_symbols(source), to_symbols(target)
    kept, shorter = len(source) - sum(len(edit.removed) for edit in change.edits), min(len(source), len(target))
    shortest_stem = 1 if unicodedata.east_asian_width(a[0]) == "W" else 2
    is_other_text = (case_counts and differ_in_case(a, b)) or bool(_PROSE.search(a)) != bool(_PROSE.search(b))
    keeps_stem = kept >= max(shortest_stem, shorter / 2) and not is_other_text
    added = "".join(edit.added for edit in change.edits).strip("- ")
    return _Row(change, keeps_stem, kept == len(source) and len(added) > 1 and added in source)


def _plain(text: str) -> str:
    """An umlaut or a tone mark would make a common affix look like a change of its own."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text[:LONGEST_FORM].lower()))


def _parts(change: Change) -> set[tuple[str, ...]]:
    """What may recur where a whole change does not: the outer end of an affix, or all that happens inside the stem."""
    inner = tuple(side for edit in change.inner for side in edit[:2])
    parts = [("start", change.start.added[:2]), ("end", change.end.added[-2:]), ("inside", *inner)]
    return {part for part in parts if any(part[1:])}
