"""The commonest ways to make the change from A to B to a C that it does not fit. The `picker` chooses among them."""

from typing import Literal, NamedTuple


class Adjustment(NamedTuple):
    """Of an edit at an edge."""

    removed: int = 0
    """How many more symbols are removed from C."""
    added: int = 0
    """How many more are taken from B."""
    doubles: bool = False
    """Whether the affix doubles the edge of the stem, as in stop : stopped :: plan : planned."""


class Way(NamedTuple):
    """The guess is B's prefix, C's stem and B's ending."""

    inner: Literal["left out", "by matches", "from the start", "from the end", "in the affixes"] = "left out"
    """Where the inner edits go in C. With the last of these, the stem is only the longest block that A and B share."""
    start: Adjustment = Adjustment()
    end: Adjustment = Adjustment()
    exchanged: bool = False
    """Whether the change is from A to the mean that is less like it."""

    @property
    def name(self) -> str:
        return f"way: {self.inner}, {[*self.start]}, {[*self.end]}{', exchanged' * self.exchanged}"


_ENDS = ((-1, 0), (0, -1), (-1, -1), (-2, 0), (1, 0), (2, 0), (1, 1), (0, 1))

WAYS = (
    Way(),
    *(Way(end=Adjustment(*end)) for end in _ENDS),
    Way(end=Adjustment(doubles=True)),
    *(Way(start=Adjustment(*start)) for start in ((-1, 0), (1, 0), (0, -1), (-1, -1))),
    Way("from the end"),
    Way("from the start"),
    Way("by matches"),
    *(Way("by matches", end=Adjustment(*end)) for end in _ENDS[:3]),
    Way("in the affixes"),
    *(Way("in the affixes", end=Adjustment(*end)) for end in _ENDS[:3]),
    Way("by matches", exchanged=True),
    *(Way("by matches", end=Adjustment(removed), exchanged=True) for removed in (-1, -2)),
    *(Way("by matches", start=Adjustment(removed), exchanged=True) for removed in (-1, 1)),
    Way("in the affixes", exchanged=True),
    Way("in the affixes", start=Adjustment(1), exchanged=True),
)
"""Where several give the same guess, the picker learns the first. A change here needs `recipes/form.py` again."""
