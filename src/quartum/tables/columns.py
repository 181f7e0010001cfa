"""What the contents of columns say of them, in any language."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz.distance import Indel, Prefix

from quartum.tables.notation import DOES_NOT_EXIST, NOT_RECORDED, is_bundle, is_tag
from quartum.tables.rows import Row, cell

_NO_FORM = NOT_RECORDED | DOES_NOT_EXIST


def values(rows: Sequence[Row], column: int) -> list[str]:
    """What a column holds, without gaps and dashes."""
    texts = (cell(row, column) for row in rows)
    return [text for text in texts if text not in _NO_FORM]


def holds_numbers(rows: Sequence[Row], column: int) -> bool:
    texts = values(rows, column)
    return 2 * sum(not any(map(str.isalpha, text)) and any(map(str.isdigit, text)) for text in texts) > len(texts)


def holds_tags(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(map(is_tag, values(rows, column))) > len(rows)


def holds_bundles(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(map(is_bundle, values(rows, column))) > len(rows)


def holds_labels(rows: Sequence[Row], column: int) -> bool:
    """Whether it is full, and the first row's value comes again, as with names of cells and unlike a heading."""
    counts = Counter(values(rows, column))
    return counts.total() == len(rows) and counts[cell(rows[0], column)] > 1


def related(rows: Sequence[Row], left: int, right: int, least: float = 0.35) -> bool:
    """Whether two columns look like forms of the same words: more alike within a row than across rows."""
    texts = ((cell(row, left)[:100].lower(), cell(row, right)[:100].lower()) for row in rows)
    pairs = [(a, b) for a, b in texts if a.upper() not in _NO_FORM and b.upper() not in _NO_FORM]
    if not pairs:
        return False
    within = fmean(Indel.normalized_similarity(a, b) for a, b in pairs)
    shifted = pairs[len(pairs) // 2 :] + pairs[: len(pairs) // 2]
    across = [Indel.normalized_similarity(a, d) for (a, _), (c, d) in zip(pairs, shifted, strict=True) if a != c]
    return within > 0.6 or within > max(least, (fmean(across) if across else 0.2) + 0.12)


def follows_pattern(first: Row, rows: Sequence[Row], left: int, right: int) -> bool:
    """Whether a row changes between two columns as some other row does, which a header would not."""

    def change(row: Row) -> tuple[str, str] | None:
        a, b = cell(row, left), cell(row, right)
        stem = Prefix.similarity(a, b)
        return (a[stem:], b[stem:]) if stem else None

    return change(first) is not None and change(first) in map(change, rows)
