"""Equations whose terms are one run, in groups of other sizes: `ab : aabb :: aaabbb`."""

from quartum.series.orders import Orders
from quartum.series.reading import Reading
from quartum.series.runs import is_run
from quartum.series.shapes import count_groups

_BITS = 8.0
"""Enough to pass the reading in which each symbol is doubled."""


def read_groups(a: str, b: str, c: str, orders: Orders) -> Reading | None:
    """Each group of C grows or shrinks by as much as the group of its letter does from A to B."""
    (letters, in_a), (of_b, in_b), (of_c, in_c) = map(count_groups, (a, b, c))
    if not (a.isalpha() and letters == of_b == of_c and is_run(letters, orders)):
        return None
    sizes = [z + y - x for x, y, z in zip(in_a, in_b, in_c, strict=True)]
    removes_repeats = len(letters) in (len(b), len(c))
    if removes_repeats or min(sizes) < 1:
        return None
    text = "".join(letter * size for letter, size in zip(letters, sizes, strict=True))
    return Reading(text, _BITS, "Each group of one letter changes its size by as much as it does from A to B.")
