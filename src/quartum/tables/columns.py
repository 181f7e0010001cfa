"""Tell from its contents what a column holds, in any language: numbers, tags, labels, categories or forms."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import regex
from rapidfuzz.distance import Indel, Prefix

from quartum.formats.headers import Row, cell
from quartum.tables.notation import DOES_NOT_EXIST, NOT_RECORDED, is_bundle, is_tag

# Likeness of two texts runs from 0 to 1.
SURELY_ALIKE, ALIKE_BY_CHANCE, LEAD_OVER_CHANCE = 0.6, 0.2, 0.12
RECURRING_SHARE = 0.6
LONGEST_CATEGORY, MOST_NUMBERED_CLASSES = 40, 30
_CODE = regex.compile(r"[\p{Ll}\p{Lu}+][\p{Ll}\p{Lu}]?\.?")
# A full stop also parts syllables and morphemes, as in `ka.ta` and `walk.ed`, so not every ending is an extension.
_EXTENSIONS = (
    "wave?|mp[34g]|m4[av]|og[agv]|opus|flac|aac|aiff?|wma|wmv|amr|3gp|webm|mov|avi|mkv|mpeg|mts"
    "|jpe?g|png|gif|svg|webp|bmp|tiff?|heic|avif|eps|pdf|txt|rtf|docx?|odt|xlsx?|[ct]sv|html?|xml|json|zip"
    "|eaf|textgrid|flextext|trs|srt|vtt"
)
_REFERENCE = regex.compile(
    rf"[^\s.]\.({_EXTENSIONS})(?!\.?[\w-])|\w://|^www\.|^doi:|\w\.(com|org|net|edu)/|^([a-z]:|\.\.?|~)[/\\]\w"
    r"|^[/\\]?\w+\\\w\w|^/\w+/\w",
    regex.IGNORECASE,
)
_FOLDER = regex.compile(r"\w{4,}/(?=\S+$)")
_REFERENCES_READ, _LONGEST_REFERENCE = 50, 300
_NO_FORM = NOT_RECORDED | DOES_NOT_EXIST


def values(rows: Sequence[Row], column: int) -> list[str]:
    """What a column holds, without gaps and dashes."""
    texts = (cell(row, column) for row in rows)
    return [text for text in texts if text not in _NO_FORM]


def holds_numbers(rows: Sequence[Row], column: int) -> bool:
    texts = values(rows, column)
    numbers = [text for text in texts if any(map(str.isdigit, text)) and not any(map(str.isalpha, text))]
    return 2 * len(numbers) > len(texts)


def holds_identifiers(rows: Sequence[Row], column: int) -> bool:
    """Whether most texts are like `L1` or `n_0042`."""
    texts = values(rows, column)
    return 2 * sum(any(map(str.isdigit, text)) and " " not in text for text in texts) > len(texts)


def holds_references(rows: Sequence[Row], column: int) -> bool:
    """Whether most texts name files or are links. `cat.wav` follows from `cat` as regularly as any form does."""
    texts = values(rows, column)[:_REFERENCES_READ]
    folders = Counter(found[0] for text in texts if (found := _FOLDER.match(text)))
    in_one_folder = max(folders.values(), default=0)
    named = sum(bool(_REFERENCE.search(text[:_LONGEST_REFERENCE])) for text in texts)
    return 2 * named > len(texts) or (len(set(texts)) > 1 and in_one_folder == len(texts))


def holds_categories(rows: Sequence[Row], column: int) -> bool:
    """Whether a column sorts its rows into classes: its texts recur or, in a small table, are codes such as `f.`."""
    counts = Counter(text.casefold() for text in values(rows, column))
    if not counts:
        return False
    recurring = sum(count for text, count in counts.items() if count > 1 and len(text) <= LONGEST_CATEGORY)
    if holds_numbers(rows, column):
        are_dates_or_counts = len(counts) > MOST_NUMBERED_CLASSES or max(map(len, counts)) > len("10/12")
        return recurring >= RECURRING_SHARE * counts.total() and not are_dates_or_counts
    return recurring >= RECURRING_SHARE * counts.total() or all(map(_CODE.fullmatch, values(rows, column)))


def holds_tags(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(map(is_tag, values(rows, column))) > len(rows)


def holds_bundles(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(map(is_bundle, values(rows, column))) > len(rows)


def holds_segments(rows: Sequence[Row], column: int) -> bool:
    """Whether a column repeats another with its morphemes parted, as `walk|ed` does `walked`."""
    repeats = sum("|" in cell(row, column) and cell(row, column).replace("|", "") in row for row in rows)
    return 2 * repeats > len(values(rows, column))


def holds_labels(rows: Sequence[Row], column: int) -> bool:
    """Whether a column has labels such as `past`: it has no gaps, and its first text recurs, as no heading does."""
    counts = Counter(values(rows, column))
    return counts.total() == len(rows) and counts[cell(rows[0], column)] > 1


def look_related(rows: Sequence[Row], left: int, right: int, least: float = 0.35) -> bool:
    """Whether two columns look like forms of the same words: more alike within a row than across rows."""
    texts = ((cell(row, left)[:100].lower(), cell(row, right)[:100].lower()) for row in rows)
    pairs = [(a, b) for a, b in texts if a.upper() not in _NO_FORM and b.upper() not in _NO_FORM]
    if not pairs:
        return False
    within = fmean(Indel.normalized_similarity(a, b) for a, b in pairs)
    shifted = pairs[len(pairs) // 2 :] + pairs[: len(pairs) // 2]
    across = [Indel.normalized_similarity(a, d) for (a, _), (c, d) in zip(pairs, shifted, strict=True) if a != c]
    by_chance = fmean(across) if across else ALIKE_BY_CHANCE
    return within > SURELY_ALIKE or within > max(least, by_chance + LEAD_OVER_CHANCE)


def changes_like_others(first: Row, rows: Sequence[Row], left: int, right: int) -> bool:
    """Whether `first` swaps the same endings between two columns as one of `rows` does. A header would not."""

    def change(row: Row) -> tuple[str, str] | None:
        a, b = cell(row, left), cell(row, right)
        stem = Prefix.similarity(a, b)
        return (a[stem:], b[stem:]) if stem else None

    return change(first) is not None and change(first) in map(change, rows)
