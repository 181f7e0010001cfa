"""An answer by form, explained in a sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from quartum.base.sources import Kind
from quartum.change.alignment import Block
from quartum.change.change import Change, Edit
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

    def edits(old: int, new: int) -> Sequence[Edit]:
        return Change.around(terms[old], terms[new], list(_kept_blocks(terms, cuts, old, new))).edits

    def in_words(made: Sequence[Edit]) -> str:
        listed = ", ".join(edit.describe(lambda part: analogy.text(from_symbols(part))) for edit in made[:_MOST_EDITS])
        return f"{listed}, and more" if len(made) > _MOST_EDITS else listed or "nothing changes"

    # People read from A to B, unless that replaces most of A while C keeps more of it.
    near, far, made = B, C, edits(A, B)
    if _lost(made) > len(terms[A]) / 2 and _lost(to_c := edits(A, C)) < _lost(made):
        near, far, made = C, B, to_c
    first, second = f"A to {'ABCD'[near]}", f"{'ABCD'[far]} to D"
    if kind == "guess":
        return f"A guess. From {first}: {in_words(made)}. From {second}: {in_words(edits(far, D))}."
    return f"From {first}, and so from {second}: {in_words(made)}."


def _lost(edits: Sequence[Edit]) -> int:
    return sum(len(edit.removed) for edit in edits)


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
