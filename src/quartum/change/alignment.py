"""The project's one aligner: the stretches that two strings share."""

from quartum.change import _native

Block = tuple[int, int, int]
"""A shared stretch: where it starts in the one string, where in the other, and its length."""


def align(left: str, right: str) -> list[Block]:
    """The blocks, in order, that share the most symbols in the fewest pieces.

    A shared symbol scores 8 and each block costs 5, so a stem in one piece beats scattered letters. A block that
    starts both strings, or ends both, gains 2. Of equal alignments, the one with the earliest matches wins.
    """
    return _native.align(left, right)
