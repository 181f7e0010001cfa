"""Find the header of a table that names its columns of forms, in one row or in two."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise

from quartum.errors import QuartumError
from quartum.tables.notation import LEMMA_NAMES
from quartum.tables.rows import Content, Row, cell, named, width

MAX_COLUMNS = 5000


def find_header(content: Content) -> tuple[int, list[str]]:
    """Its last row and its headings. Of two rows, the upper names groups: `singular` and `plural` over the cases."""
    rows, first = content.rows, _first_full_row(content)
    for upper, lower in reversed(list(pairwise(content.top))):
        if upper <= first and lower == upper + 1 and _are_header_rows(rows[upper], rows[lower], sure=lower <= first):
            return lower, _joined(_texts(rows[upper]), _texts(rows[lower]))
    return first, _texts(rows[first])


def _first_full_row(content: Content) -> int:
    """The first that names the lemmas or is about as full as any, so a title above it is passed over."""
    widths = {index: width(content.rows[index]) for index in content.top}
    widest = max(widths.values())
    if widest < 2:
        raise QuartumError("it has one column. A table needs lemmas and their forms, parted by tabs or commas.")
    if widest > MAX_COLUMNS:
        raise QuartumError(f"a table may have {MAX_COLUMNS:,} columns at most. Split it.")
    with_lemma = [index for index in widths if named(content.rows[index], LEMMA_NAMES)]
    return next(
        index
        for index, size in widths.items()
        if size > max(1, widest / 3 if index in with_lemma else 0.7 * widest - (not cell(content.rows[index], 0)))
        and not (index + 1 in with_lemma and size < len(content.rows[index + 1]) and index not in with_lemma)
    )


def _are_header_rows(upper: Row, lower: Row, *, sure: bool) -> bool:
    """Unless it is `sure` that the lower is no word's row, it must lack a text of its own under the lemma's heading."""
    if min(width(upper), width(lower)) < 2 or upper == lower:
        return False
    if sure:
        return not _repeated(_texts(lower)) <= set(_joined(_texts(upper), _texts(lower)))
    lemma = [*named(upper, LEMMA_NAMES), next(column for column, text in enumerate(upper) if text.strip())][0]
    spanned = (
        cell(lower, column) and cell(upper, column) in ("", cell(upper, column - 1))
        for column in range(lemma + 1, len(lower))
    )
    return cell(lower, lemma) in ("", cell(upper, lemma)) and any(spanned)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    repeated = _repeated(lower)
    above = [cell(upper, column) for column in range(max(len(upper), len(lower)))]
    groups: Iterable[str] = accumulate(above, lambda earlier, group: group or earlier)
    return [
        f"{group} {heading}".strip() if (heading := cell(lower, column)) in repeated else heading or above[column]
        for column, group in enumerate(groups)
    ]


def _texts(row: Row) -> list[str]:
    return [" ".join(text.split()) for text in row[:MAX_COLUMNS]]


def _repeated(headings: list[str]) -> set[str]:
    return {heading for heading, times in Counter(headings).items() if heading and times > 1}
