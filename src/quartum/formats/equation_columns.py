"""Tell from the first rows of a file where its equations start, and which columns hold A, B, C and D."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from quartum.formats.headers import Row, cell, columns_named, find_header, plain_name

NAMES = ("a", "b", "c")
FOURTH_NAMES = ("d", "answer", "expected", "solution", "gold", "target")

_LONGER_NAME = re.compile(r"(?:word|term) ?([1-4])|(?:(?:word|term) )?([a-d])(?: \(.*\))?")
_HEADING_WORD = (
    "(?:word|term|text|string|base|stem|lemma|form|source|target|input|output|example|question|query|answer|expected"
    "|solution|result|singular|plural|present|past|verb|noun|new|notes?|comment)"
)
_HEADING = re.compile(rf"(?:(?:first|second|third|fourth) )?{_HEADING_WORD}(?: {_HEADING_WORD})?(?: ?[1-4]| [a-d])?")


class Columns(NamedTuple):
    start: int = 0
    """The first line that can hold an equation."""
    named: Sequence[int] = ()
    """The columns that a header calls A, B, C and perhaps D."""
    header: Row = ()
    margin: int = 0
    """Without a header, how many columns before A are empty or number the rows."""


def find_columns(top: Mapping[int, Row], on_note: Callable[[int, str], None]) -> Columns:
    """Where the equations are, from the first rows by their lines. `on_note` hears of the doubtful ones."""
    header = find_header(dict(list(top.items())[:-1]), lambda row: len(_named_columns(row)), _is_surely_equation)
    below = [line for line in top if not header or line > header.last]
    titles = list(takewhile(lambda line: _is_title(top[line]), below))
    if 2 * sum(_has_three_terms(top[line]) for line in below[len(titles) :]) <= len(below) - len(titles):
        titles = []  # A title stands above equations. These rows are as short as those below them.
    body = below[len(titles) :]
    if not body:
        return Columns(header.last + 1 if header else 0)
    for line, row in top.items():
        could_be_equation = not header or (_has_three_terms(row) and line != header.row)
        if line < body[0] and could_be_equation:
            on_note(line, f"read {shown(row)} as a heading, not as an equation.")
    first, *rest = (top[line] for line in body)
    margin = 0 if header else _count_margin([first, *rest])
    if margin and cell(first, margin - 1):
        on_note(body[0], f"read column {margin} as the numbers of the rows.")
    is_doubtful = len(first) > 2 and all(first[:3]) and not has_balanced_symbols(first)
    if is_doubtful and _stands_out(first, rest, below_header=bool(header or titles)):
        on_note(body[0], f"read {shown(first)} as an equation. If it is a heading, start the line with '# '.")
    if header:
        return Columns(body[0], _named_columns(header.headings), top[header.row])
    return Columns(body[0], margin=margin)


def shown(row: Row) -> str:
    """The start of a row, for a note."""
    return repr(", ".join(filter(None, row))[:60])


def _named_columns(row: Row) -> list[int]:
    """The columns of A, B, C and perhaps D; none unless the row names the first three."""
    names = [plain_name(text) for text in row]
    for column, found in enumerate(map(_LONGER_NAME.fullmatch, names)):
        if found:
            names[column] = found[2] or "abcd"[int(found[1]) - 1]
    terms = columns_named(names, NAMES)
    return terms + columns_named(names, FOURTH_NAMES)[:1] if len(terms) == len(NAMES) else []


def _has_three_terms(row: Row) -> bool:
    return sum(map(bool, row)) >= 3


def _is_title(row: Row) -> bool:
    """Whether a row above all equations is better read as a title or as headings."""
    texts = [text for text in row if text]
    if len(texts) < 2:
        return True
    if len(texts) == 2:
        may_lack_a_term = not all(row[:2]) or _are_alike(*texts)  # As `, s, cat` and `walk, walked` do.
        return _is_capitalised(row) or not may_lack_a_term
    names_two_pairs = texts[0] == texts[2] and len(texts[0]) > 1 and not _are_alike(*texts[:2])  # `from, to, from, to`
    if names_two_pairs and (texts[:2] == texts[2:] or (len(texts) < 5 and _is_capitalised(row))):
        return True
    return all(_HEADING.fullmatch(plain_name(text)) for text in texts)


def _is_surely_equation(row: Row) -> bool:
    return _has_three_terms(row) and not _is_title(row) and (_changes_by_form(row) or not _is_capitalised(row))


def _stands_out(first: Row, rest: Sequence[Row], below_header: bool) -> bool:
    """Whether the first row differs from most others as a heading would: by its capitals, or by unlike words."""
    alone_has_capitals = _is_capitalised(first) and 2 * sum(map(_is_capitalised, rest)) < len(rest)
    alone_has_unlike_words = not _changes_by_form(first) and 2 * sum(map(_changes_by_form, rest)) > len(rest)
    return alone_has_capitals or (below_header and alone_has_unlike_words)


def _changes_by_form(row: Row) -> bool:
    """Whether A is like B or C, without being the same."""
    a, *others = [text for text in row if text] or [""]
    return any(a != other and _are_alike(a, other) for other in others[:2])


def _are_alike(left: str, right: str) -> bool:
    """Whether two texts share their first two or last two letters, or one holds the other."""
    return left[:2] == right[:2] or left[-2:] == right[-2:] or left in right or right in left


def _is_capitalised(row: Row) -> bool:
    return any(text[:1].isupper() and not text.isupper() for text in row)


def _count_margin(rows: Sequence[Row]) -> int:
    """How many columns before three full ones are empty or hold numbers, where the terms do not."""
    full = [row for row in rows if _has_three_terms(row)]
    margin = 0
    while full and all(_starts_with_margin(row[margin:]) for row in full):
        margin += 1
    return margin


def _starts_with_margin(row: Row) -> bool:
    if not _has_three_terms(row[1:]):
        return False
    if not row[0]:
        return not has_balanced_symbols(row)  # In `, s, cat, cats` the empty cell is A.
    return row[0].rstrip(".)").isdigit() and not any(map(str.isdigit, row[2])) and not row[1][:1].isdigit()


def has_balanced_symbols(row: Row) -> bool:
    """Whether the first four cells are an analogy by their letters: A and D together have those of B and C."""
    return len(row) > 3 and sorted(row[0] + row[3]) == sorted(row[1] + row[2])
