"""A change as a value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from quartum.base.errors import QuartumError
from quartum.change import _native
from quartum.change.alignment import Block
from quartum.text.spelling import well_formed
from quartum.text.symbols import check_length, from_symbols, to_symbols


class Edit(NamedTuple):
    """One stretch of symbols replaced by another. Either may be empty."""

    removed: str = ""
    added: str = ""
    place: int = -1
    """Inside a stem, which occurrence of `removed` it is: 0 for the first, and -1 for the last."""
    target_place: int = -1
    """Likewise, which occurrence of `added` it becomes. The inverse needs it."""

    def __bool__(self) -> bool:
        return self.removed != self.added

    def inverse(self) -> "Edit":
        return Edit(self.added, self.removed, self.target_place, self.place)

    def describe(self, show: Callable[[str], str] = from_symbols) -> str:
        removed, added = show(self.removed), show(self.added)
        if removed and added:
            return f'"{removed}" becomes "{added}"'
        return f'"{added}" is added' if added else f'"{removed}" is dropped'


_NO_EDIT = Edit()


@dataclass(frozen=True, slots=True)
class Change:
    """How one word becomes another, with the stem left out: an edit at each edge, and any inside the stem.

    Pairs of words that change alike give equal changes. `native/core/change.hpp` is the same thing for the kernels.
    """

    start: Edit = _NO_EDIT
    inner: tuple[Edit, ...] = ()
    end: Edit = _NO_EDIT
    """Where two words share nothing, this replaces all of the first."""

    def __post_init__(self) -> None:
        if not isinstance(self.start, Edit):
            raise QuartumError("make a change from two words with Change.between(source, target).")

    @classmethod
    def between(cls, source: str, target: str) -> Self:
        """The change that turns `source` into `target`, and keeps as much of it as it can in few pieces."""
        return cls._unpack(_native.edits_between(checked_symbols(source), checked_symbols(target)))

    @classmethod
    def around(cls, source: str, target: str, kept: Sequence[Block]) -> Self:
        """The change between two strings of symbols that keeps these blocks."""
        return cls._unpack(_native.edits_around(source, target, kept))

    @classmethod
    def of_affix(cls, source: str, target: str, *, at_start: bool | None = None) -> Self:
        """The change between two strings of symbols at one edge alone: by default, whichever keeps more."""
        before, after = _native.shared_edges(source, target)
        if at_start is None:
            at_start = after > before
        if at_start:
            return cls(start=Edit(source[: len(source) - after], target[: len(target) - after]))
        return cls(end=Edit(source[before:], target[before:]))

    @classmethod
    def _unpack(cls, edits: "_native._Edits") -> Self:
        start, inner, end = edits
        return cls(Edit(*start), tuple(map(Edit._make, inner)), Edit(*end))

    @property
    def edits(self) -> tuple[Edit, ...]:
        """Those that are not empty, from left to right."""
        return tuple(filter(None, (self.start, *self.inner, self.end)))

    @property
    def affix(self) -> Edit:
        """The edit of a change at one edge alone."""
        return self.start or self.end

    def stem_of(self, symbols: str) -> str:
        """A string of symbols that the change fits, without what it removes at the edges."""
        return symbols[len(self.start.removed) : len(symbols) - len(self.end.removed)]

    def apply(self, text: str) -> str | None:
        """The text with this change made; None if it lacks what an edit removes, or the result is ill-formed."""
        symbols = checked_symbols(text)
        has_edges = symbols.startswith(self.start.removed) and symbols.endswith(self.end.removed)
        if not has_edges or len(self.start.removed) + len(self.end.removed) > len(symbols):
            return None
        stem = _edit_inside(self.stem_of(symbols), self.inner)
        if stem is None:
            return None
        changed = from_symbols(self.start.added + stem + self.end.added)
        return changed if well_formed(changed, [text]) else None

    def inverse(self) -> Self:
        """The change that undoes this one."""
        return type(self)(self.start.inverse(), tuple(edit.inverse() for edit in self.inner), self.end.inverse())

    def describe(self) -> str:
        """The change in words."""
        placed = [(self.start, " at the start"), *((edit, " inside") for edit in self.inner), (self.end, " at the end")]
        return ", ".join(edit.describe() + place for edit, place in placed if edit) or "nothing changes"

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Change: {self}>"


def _edit_inside(stem: str, edits: Sequence[Edit]) -> str | None:
    """The stem with each edit made at its place, or None. A kept symbol stands on both sides of every edit."""
    parts, copied = [], 0
    for edit in edits:
        occurrences = [at for at in range(1, len(stem) - len(edit.removed)) if stem.startswith(edit.removed, at)]
        has_place = -len(occurrences) <= edit.place < len(occurrences)
        if not has_place or (at := occurrences[edit.place]) <= copied:
            return None
        parts += [stem[copied:at], edit.added]
        copied = at + len(edit.removed)
    return "".join(parts) + stem[copied:]


def checked_symbols(text: str) -> str:
    if not isinstance(text, str):
        raise QuartumError(f"a change is between texts, and {text!r:.40} is not one.")
    symbols = to_symbols(text)
    check_length(len(symbols))
    return symbols
