"""One way to understand an equation as a series."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

OVERRUN_FIT = 0.6
"""People disagree on what follows z."""

T = TypeVar("T")
Case = Callable[[str], str]


class Reading(NamedTuple):
    text: str
    bits: float
    """The log, to base 2, of the odds that the terms were meant this way and do not fit it by chance."""
    reason: str
    fit: float = 1.0
    """The chance that `text` is the answer if they were. It is lower where the change suits C less than it does A."""


def carried(a: T, b: T, c: T) -> T:
    """A feature of D, such as its letter case: C's, unless B changes A's."""
    return c if a == b else b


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
