"""The rounds of a search for large clusters, which need not look at every pair of words.

The *breadth* of some ratios is the number of their distinct left words, or of their right ones if that is less. No word
stands twice on one side of a cluster, so no cluster is larger than the breadth of its group.
"""

from typing import NamedTuple

LARGEST_INT = 2**31 - 1  # In the kernel.
FLOORS = (4096, 1024, 256, 64, 16, 4)
"""Where only the largest clusters are wanted, the groups of each of these breadths are tried before narrower ones."""
EXPECTED_SEEN, LEAST_SEEN = 128, 58
"""A sample that should hold so many of a group's words holds fewer than this with a chance of under 1 in 10^11."""


class Round(NamedTuple):
    """The groups within a range of breadths."""

    least_breadth: int
    most_breadth: int
    step: int
    """One word in so many is paired with all the others."""
    least_seen: int
    """A group is looked up whole if so many of those pairs are in it."""

    @classmethod
    def between(cls, least: int, most: int = LARGEST_INT) -> "Round":
        least = min(least, LARGEST_INT)
        step = max(1, least // EXPECTED_SEEN)
        return cls(least, most, step, least if step == 1 else LEAST_SEEN)

    def following(self, least_wanted: int) -> "Round | None":
        """The next narrower groups, or None if none of them can hold a cluster of the wanted size."""
        if self.least_breadth <= least_wanted:
            return None
        floor = next((floor for floor in FLOORS if floor < self.least_breadth), 0)
        return Round.between(max(floor, least_wanted), self.least_breadth - 1)
