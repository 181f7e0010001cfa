"""One way to understand an equation as a series."""

from collections.abc import Callable
from typing import NamedTuple

OVERRUN_FIT = 0.6
"""People disagree on what follows z."""

OPPOSITE = "each letter becomes the one as far from the other end of the alphabet"

Case = Callable[[str], str]


class Reading(NamedTuple):
    text: str
    bits: float
    """The log, to base 2, of the odds that the terms were meant this way and do not fit it by chance."""
    reason: str
    fit: float = 1.0
    """The chance that `text` is the answer if they were. It is lower where the change suits C less than it does A."""


def case_of(text: str) -> Case:
    """The function that gives lower-case text the letter case of this."""
    if text.isupper():
        return str.upper
    if text[:1].isupper():
        return str.title if text.istitle() and not text.isalpha() else str.capitalize
    return str


def moves(count: int) -> str:
    """A movement along an order, in words."""
    return f"{abs(count)} {'step' if abs(count) == 1 else 'steps'} {'on' if count > 0 else 'back'}"
