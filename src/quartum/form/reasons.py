"""An answer by form, explained in a sentence."""

from collections.abc import Iterator
from itertools import pairwise

from quartum.base.sources import Kind
from quartum.change.alignment import Block
from quartum.change.change import Change
from quartum.form.pieces import Cuts, find_cuts
from quartum.text.symbols import from_symbols, to_symbols
from quartum.text.units import Spelled

A, B, C, D = range(4)

_COPIES = {
    "repetition": "A whole term is repeated, in the same way in both pairs.",
    "reduplication": "Symbols are doubled, at the same places in both pairs.",
    "mirror": "Each term is another one backwards.",
}
_MOST_EDITS = 6


def explain(analogy: Spelled, kind: Kind) -> str:
    """The change that the four terms show, as their pieces cut it."""
    if kind in _COPIES:
        return _COPIES[kind]
    terms = [to_symbols(term) for term in analogy.terms]
    cuts = find_cuts(terms, kind)

    def change(old: int, new: int) -> Change:
        return Change.around(terms[old], terms[new], list(_kept_blocks(terms, cuts, old, new)))

    def in_words(old: int, new: int) -> str:
        edits = change(old, new).edits
        listed = ", ".join(edit.describe(lambda part: analogy.text(from_symbols(part))) for edit in edits[:_MOST_EDITS])
        return f"{listed}, and more" if len(edits) > _MOST_EDITS else listed or "nothing changes"

    # People read from A to B, unless that replaces most of A while C keeps more of it.
    lost_to_b, lost_to_c = (sum(len(edit.removed) for edit in change(A, mean).edits) for mean in (B, C))
    near, far = (C, B) if lost_to_b > max(lost_to_c, len(terms[A]) / 2) else (B, C)
    first, second = f"A to {'ABCD'[near]}", f"{'ABCD'[far]} to D"
    if kind == "guess":
        return f"A guess. From {first}: {in_words(A, near)}. From {second}: {in_words(far, D)}."
    return f"From {first}, and so from {second}: {in_words(A, near)}."


def _kept_blocks(terms: list[str], cuts: Cuts, old: int, new: int) -> Iterator[Block]:
    """In each piece, what two of the terms end and start with alike."""
    for first, last in pairwise([[0] * 4, *cuts]):
        left, right = terms[old][first[old] : last[old]], terms[new][first[new] : last[new]]
        suffix = _shared_start(left[::-1], right[::-1])
        prefix = _shared_start(left[: len(left) - suffix], right[: len(right) - suffix])
        if prefix:
            yield first[old], first[new], prefix
        if suffix:
            yield last[old] - suffix, last[new] - suffix, suffix


def _shared_start(left: str, right: str) -> int:
    """RapidFuzz has this too, but takes longer to import than thousands of equations take to solve."""
    pairs = enumerate(zip(left, right, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(left), len(right)))
