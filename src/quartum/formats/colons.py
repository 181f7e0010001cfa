"""An equation as it is typed: `A : B :: C : ?`, or its terms one by one."""

import re

from quartum.base.errors import QuartumError

UNKNOWN = ("", "?", "？")
BAD_COLONS = 'this is not "A : B :: C : ?". Where a term has a colon, put spaces around the other colons.'
_DIVIDERS = (re.compile(r"(?<!\S)(::?)(?!\S)"), re.compile("(::?)"), re.compile("([:：]{1,2})"))


def parse_notation(text: str) -> tuple[str, ...]:
    """The terms of `A : B :: C : D`, where D may be `?` or left out."""
    if not (cells := split_colons(text)):
        raise QuartumError(BAD_COLONS)
    return to_terms(cells)


def split_colons(line: str) -> list[str]:
    """Colons between spaces divide the terms, which may then hold others; failing that, every colon does."""
    for divider in _DIVIDERS:
        parts = divider.split(line)
        if [*map(len, parts[1::2])] in ([1, 2], [1, 2, 1]):
            return [*map(str.strip, parts[::2])]
    return []


def to_terms(cells: list[str]) -> tuple[str, ...]:
    while len(cells) > 3 and cells[-1] in UNKNOWN:
        cells.pop()
    if len(cells) < 3:
        raise QuartumError(f"it has {len(cells)} of an equation's three terms. Give A, B and C.")
    if len(cells) > 4:
        raise QuartumError(f"it has {len(cells)} cells. Give A, B, C and perhaps D, or name them so in a header.")
    return tuple(cells)
