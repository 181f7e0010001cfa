"""An answer by form, explained in a sentence."""

from collections import deque
from collections.abc import Iterable, Sequence

from quartum.base.sources import Kind
from quartum.form.pieces import Piece

Change = tuple[str, str]

_COPIES = {
    "repetition": "A whole term is repeated, in the same way in both pairs.",
    "reduplication": "Symbols are doubled, at the same places in both pairs.",
    "mirror": "Each term is another one backwards.",
}
_MOST_CHANGES = 6


def describe(pieces: Sequence[Piece], kind: Kind, separator: str) -> str:
    """`separator` stands between the symbols of a piece; it is empty where they are characters."""
    if kind in _COPIES:
        return _COPIES[kind]

    def changes(old: str, new: str) -> list[Change]:
        return _trim(((getattr(piece, old), getattr(piece, new)) for piece in pieces), separator)

    # People read from A to B, unless that replaces most of A while C keeps more of it.
    lost_to_b, lost_to_c = (sum(len(old) for old, _ in changes("a", mean)) for mean in "bc")
    near, far = "cb" if lost_to_b > max(lost_to_c, sum(len(piece.a) for piece in pieces) / 2) else "bc"
    first, second = f"A to {near.upper()}", f"{far.upper()} to D"
    if kind == "guess":
        return f"A guess. From {first}: {_list(changes('a', near))}. From {second}: {_list(changes(far, 'd'))}."
    return f"From {first}, and so from {second}: {_list(changes('a', near))}."


def _trim(pairs: Iterable[Change], separator: str) -> list[Change]:
    """The pairs that differ, each without the symbols that its two sides end and start with."""
    changes = []
    for pair in pairs:
        old, new = (deque(side.split(separator) if separator else side) for side in pair)
        while old and new and old[-1] == new[-1]:
            old.pop(), new.pop()
        while old and new and old[0] == new[0]:
            old.popleft(), new.popleft()
        if old or new:
            changes.append((separator.join(old), separator.join(new)))
    return changes


def _list(changes: Sequence[Change]) -> str:
    told = [
        f'"{old}" becomes "{new}"' if old and new else f'"{new}" is added' if new else f'"{old}" is dropped'
        for old, new in changes[:_MOST_CHANGES]
    ]
    return ", ".join(told) + ", and more" * (len(changes) > _MOST_CHANGES) or "nothing changes"
