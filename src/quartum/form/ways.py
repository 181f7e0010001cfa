"""The commonest ways to make the change from A to B to C, whether or not it fits. The `picker` chooses among them."""

from typing import Literal, NamedTuple

Inner = Literal[
    "left out", "by earlier matches", "by later matches", "from the start", "from the end", "in the affixes"
]


class Adjustment(NamedTuple):
    """Of an edit at an edge."""

    removed: int = 0
    """How many more symbols are removed from C."""
    added: int = 0
    """How many more are taken from B."""
    doubles: bool = False
    """Whether the affix doubles the edge of the stem, as in stop : stopped :: plan : planned."""


class Way(NamedTuple):
    """The answer is B's prefix, C's stem and B's ending."""

    inner: Inner
    """Where the inner edits go in C: by what it shares with A, or as far from an edge as in A. With "in the affixes",
    the stem is only the longest block that A and B share."""
    start: Adjustment = Adjustment()
    end: Adjustment = Adjustment()
    exchanged: bool = False
    """Whether the change is from A to the mean that is less like it."""

    @property
    def name(self) -> str:
        return f"way: {self.inner}, {[*self.start]}, {[*self.end]}{', exchanged' * self.exchanged}"


_Amounts = tuple[tuple[int, int], ...]


def _adjusted(inner: Inner, *, starts: _Amounts = (), ends: _Amounts = (), exchanged: bool = False) -> list[Way]:
    at_end = [Way(inner, end=Adjustment(*end), exchanged=exchanged) for end in ends]
    return [*at_end, *(Way(inner, start=Adjustment(*start), exchanged=exchanged) for start in starts)]


WAYS = (
    Way("by earlier matches"),
    Way("left out"),
    Way("from the end"),
    Way("by earlier matches", exchanged=True),
    *_adjusted("in the affixes", ends=((-1, 0), (0, -1), (-1, -1), (-2, -1), (-2, 0), (0, -2), (-2, -2), (-1, 1))),
    *_adjusted("left out", ends=((1, 0), (1, -1), (2, 0), (3, 0), (0, -1), (-1, 0), (0, 1)), starts=((1, 0), (2, 0))),
    *_adjusted("in the affixes", ends=((-3, 0),), starts=((-1, 0), (-2, 0), (1, 0), (0, 1))),
    Way("from the start"),
    *_adjusted("by later matches", ends=((1, 1),), starts=((2, 0), (0, -1))),
    *_adjusted("by earlier matches", starts=((1, 1),)),
    Way("by later matches", end=Adjustment(doubles=True)),
    Way("from the end", exchanged=True),
    Way("left out", exchanged=True),
    *_adjusted("from the start", ends=((-1, 0), (-1, -1), (0, -1)), exchanged=True),
    *_adjusted("in the affixes", ends=((-2, 0), (0, -2), (-2, -1)), starts=((1, 0), (-1, 0), (0, -1)), exchanged=True),
    *_adjusted("by earlier matches", ends=((1, 0),), starts=((2, 0),), exchanged=True),
    *_adjusted("by later matches", starts=((1, 0), (1, 1)), exchanged=True),
)
"""Of some 300 ways, those that each solved the most training analogies that the others had left. Where several give the
same answer, the picker learns the first. A change here needs `recipes/form.py` again."""
