"""Find the header among the first rows of a table, under any titles, in one row or in two."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile, zip_longest
from typing import NamedTuple

Row = Sequence[str]

_JOINER = re.compile(r"_|(?<=\w)-(?=\w)")
_REMARK = re.compile(r"\(.*\)|\[.*\]|-")


class Header(NamedTuple):
    row: int
    """The number of the row that names the columns."""
    last: int
    """The number of its last row. The entries come after it."""
    headings: list[str]


def find_header(
    top: Mapping[int, Row],
    rate: Callable[[Row], int],
    is_entry: Callable[[Row], bool] = lambda row: False,
    key_names: Sequence[str] = (),
) -> Header | None:
    """The first of the rows that `rate` rates highest, joined with a second row of headings. None if all rate 0.

    `top` has the first rows that are not empty, by their numbers. The search stops at a row that `is_entry`.
    The column that every entry fills has one of `key_names`, or else is the first.
    """
    texts = ((number, [" ".join(text.split()) for text in row]) for number, row in top.items())
    rows = dict(takewhile(lambda found: rate(found[1]) or not is_entry(found[1]), texts))
    best = max(rows, key=lambda number: rate(rows[number]), default=None)
    if best is None or not (rating := rate(rows[best])):
        return None
    header = _two_rows(rows, best, rate, key_names) or Header(best, best, rows[best])
    below = top.get(header.last + 1, ())
    names_again = rate(below) >= max(2, rating)
    entries = (text for number, row in top.items() if number > header.last + 1 for text in row)
    is_remarks = _has_remarks_alone(below) and not any(text.startswith(("(", "[")) for text in entries)
    return header._replace(last=header.last + 1) if names_again or is_remarks else header


def cell(row: Row, column: int) -> str:
    """A cell's text without the spaces around it; empty past the end of the row."""
    return row[column].strip() if column < len(row) else ""


def count_texts(row: Row) -> int:
    """How many different texts a row has. A merged title repeats its text, and counts once."""
    return len(set(map(str.strip, row)) - {""})


def is_caption(row: Row) -> bool:
    """Whether a row has one text, which reads as a title does: in several words, or as one with a capital."""
    text = max(map(str.strip, row), default="")
    return count_texts(row) == 1 and (" " in text or (text.isalpha() and text.istitle()))


@lru_cache(10_000)  # Every row of the top is asked about several times.
def plain_name(heading: str) -> str:
    """A heading in lower case, with spaces for its underscores and hyphens."""
    return " ".join(_JOINER.sub(" ", heading.lower()).split())


def columns_named(row: Row, names: Sequence[str]) -> list[int]:
    """The columns that have these plain names, in the order of the names."""
    headings = [plain_name(text) for text in row]
    return [headings.index(name) for name in names if name in headings]


def _two_rows(
    rows: Mapping[int, Row], best: int, rate: Callable[[Row], int], key_names: Sequence[str]
) -> Header | None:
    """The lowest header of two rows that starts at or above the best row, as with `singular` over the cases."""
    for number in reversed([number for number in rows if number <= best and number + 1 in rows]):
        upper, lower = rows[number], rows[number + 1]
        if min(count_texts(upper), count_texts(lower)) < 2 or upper == lower:
            continue
        joined = _joined(upper, lower)
        tells_repeats_apart = number < best and not _repeated(lower) <= set(joined)
        completes = _fills_in(upper, lower, key_names) and (number == best or rate(joined) > rate(rows[best]))
        if rate(joined) and (tells_repeats_apart or completes):
            return Header(number + 1, number + 1, joined)
    return None


def _fills_in(upper: Row, lower: Row, key_names: Sequence[str]) -> bool:
    """Whether the lower row has no key of its own, and has headings where a cell of the upper spans columns."""
    first_filled = next(column for column, text in enumerate(upper) if text)
    key = next(iter(columns_named(upper, key_names)), first_filled)
    has_own_key = cell(lower, key) not in ("", upper[key])
    spanned = (column for column in range(key + 1, len(lower)) if cell(upper, column) in ("", cell(upper, column - 1)))
    return not has_own_key and any(lower[column] for column in spanned)


def _joined(upper: Row, lower: Row) -> list[str]:
    """One heading a column. Those that repeat get the name of their group, as in `plural genitive`."""
    repeated = _repeated(lower)
    columns = list(zip_longest(upper, lower, fillvalue=""))
    groups: Iterable[str] = accumulate((above for above, _ in columns), lambda earlier, group: group or earlier)
    return [
        f"{group} {heading}".strip() if heading in repeated else heading or above
        for group, (above, heading) in zip(groups, columns, strict=True)
    ]


def _repeated(headings: Row) -> set[str]:
    return {heading for heading, times in Counter(headings).items() if heading and times > 1}


def _has_remarks_alone(row: Row) -> bool:
    """Whether a row has only units or remarks, such as `(per million)`. One in the first column may be an entry."""
    texts = [text for text in map(str.strip, row) if text]
    return len(texts) > bool(cell(row, 0)) and all(map(_REMARK.fullmatch, texts))
