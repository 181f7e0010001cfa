"""A table's inflection classes, as a grammar would print them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quartum.base.progress import Progress, silent
from quartum.change.change import Change, Edit
from quartum.language.classes.changes import Pattern, citation_cells, patterns_of, usual_case
from quartum.language.classes.grouping import COMPARED, Group, Grouping
from quartum.language.entries import Entry
from quartum.language.grid import Grid, Place
from quartum.language.grid_filling import guess_gaps
from quartum.language.words import Attributes, Word
from quartum.text.symbols import from_symbols, to_symbols, visible

STEM = "~"
TYPICAL = 0.8
"""An attribute is typical of a class if this share of its words have it."""


class Rule(NamedTuple):
    """How a class makes one cell."""

    features: str
    change: Change
    """From the lemma; or, where lemmas are no forms, from the fullest cell."""
    template: str
    """Such as `ge~t` or `~e, a → ä`, where `~` is the stem."""
    example: str
    """The model word's form if it is given, and else another word's."""
    attested: int
    """How many of the class's words have the form given."""


class Deviation(NamedTuple):
    """A form that breaks its class's pattern."""

    word: Word
    features: str
    form: str
    expected: str
    """Empty if the class shows no form for this word there."""


@dataclass(frozen=True)
class InflectionClass:
    model: Word
    template: str
    """That of the lemma, such as `~ar`."""
    pattern: tuple[Rule, ...]
    words: tuple[Word, ...]
    """All that follow the pattern, in the table's order."""
    undecided: tuple[Word, ...]
    """Those of `words` whose given forms fit another class too."""
    exceptions: tuple[Deviation, ...]
    """The odd forms of further words, which follow the pattern in at least half their cells and share no other."""
    attributes: Attributes
    """Those that most of its words have."""
    like: Word | None
    """The model of the nearest larger class, if the two agree in at least half their cells."""

    @property
    def size(self) -> int:
        return len(self.words)


def find_classes(entries: Iterable[Entry], *, progress: Progress = silent) -> list[InflectionClass]:
    """The classes of the words that have forms, largest first. A word that is like no other is a class of one."""
    grid = Grid(entries)
    patterns = patterns_of(grid)
    grouping = Grouping(grid, patterns, lambda: guess_gaps(grid, None, progress))
    cited = citation_cells(grid)
    undecided = grouping.undecided | {word for word, own in enumerate(patterns) if own.keys() <= cited}
    shared = [group for group in grouping.groups if len(group.words) > 1]
    nearest = {
        group: _nearest(group, shared[: min(rank, COMPARED)], grouping, cited)
        for rank, group in enumerate(grouping.groups)
    }
    exceptions: dict[Group, list[int]] = {group: [] for group in shared}
    for group in grouping.groups[len(shared) :]:
        if near := nearest[group]:
            exceptions[near] += group.words
        else:
            exceptions[group] = []
    models = {group: _model(grid, patterns, group, undecided) for group in exceptions}

    def described(group: Group) -> InflectionClass:
        words, near = sorted(group.words), nearest[group]
        start, end = _edges(group.pattern, usual_case(grid.bases[models[group]]))
        attributes = Counter(pair for word in words for pair in grid.words[word].attributes)
        return InflectionClass(
            model=grid.words[models[group]],
            template=from_symbols(f"{start}{STEM}{end}"),
            pattern=tuple(_rules(grid, patterns, [models[group], *words], group.pattern, start, end)),
            words=tuple(grid.words[word] for word in words),
            undecided=tuple(grid.words[word] for word in words if word in undecided),
            exceptions=tuple(_deviations(grid, patterns, sorted(exceptions[group]), group.pattern)),
            attributes=tuple(sorted(pair for pair, count in attributes.items() if count >= TYPICAL * len(words))),
            like=grid.words[models[near]] if near else None,
        )

    return list(map(described, exceptions))


def _nearest(group: Group, larger: Sequence[Group], grouping: Grouping, cited: set[int]) -> Group | None:
    """Of those whose changes a group could make, the one that agrees with it in most cells, and at least half."""
    own = {cell: change for cell, change in group.pattern.items() if cell not in cited}
    agreeing = [sum(other.pattern.get(cell) == change for cell, change in own.items()) for other in larger]
    for count, other in sorted(zip(agreeing, larger, strict=True), key=lambda pair: -pair[0]):
        if 2 * count >= len(own) > count and grouping.can_change(group.words[0], other.pattern.items()):
            return other
    return None


def _model(grid: Grid, patterns: list[Pattern], group: Group, undecided: set[int]) -> int:
    """The best-known word, and of those the shortest."""
    return min(group.words, key=lambda word: (word in undecided, -len(patterns[word]), len(grid.bases[word]), word))


def _edges(pattern: Pattern, base: str) -> tuple[str, str]:
    """The start and the end of the lemma that are no part of the stem: the most that any cell removes."""
    changes = [change for change in pattern.values() if change.apply(base) and change.stem_of(to_symbols(base))]
    start = max((change.start.removed for change in changes), key=len, default="")
    end = max((change.end.removed for change in changes), key=len, default="")
    return (start, end) if len(start + end) < len(to_symbols(base)) else ("", "")


def _rules(
    grid: Grid, patterns: list[Pattern], words: list[int], pattern: Pattern, start: str, end: str
) -> Iterable[Rule]:
    """`words` are the model and then all of the class."""
    for cell, change in sorted(pattern.items()):
        attesting = [word for word in words if cell in patterns[word]]
        variants, base = grid.forms[Place(attesting[0], cell)], grid.bases[attesting[0]]
        example = made if (made := change.apply(base)) in variants else next(iter(variants))
        yield Rule(
            grid.cells[cell],
            change,
            _template(change, usual_case(base), start, end),
            example or "",
            len(set(attesting)),
        )


def _template(change: Change, base: str, start: str, end: str) -> str:
    """A change to a base, written as what stands around a stem that lacks this start and this end."""
    if not (start.startswith(change.start.removed) and end.endswith(change.end.removed)):
        return ", ".join(map(_arrow, change.edits))
    before = change.start.added + start[len(change.start.removed) :]
    source, made = to_symbols(base), to_symbols(change.apply(base) or "")
    if made.startswith(unchanged := before + source[len(start) : len(source) - len(end)]):
        return from_symbols(f"{before}{STEM}{made[len(unchanged) :]}")
    after = end[: len(end) - len(change.end.removed)] + change.end.added
    return ", ".join([from_symbols(f"{before}{STEM}{after}"), *map(_arrow, change.inner)])


def _arrow(edit: Edit) -> str:
    removed, added = ("".join(map(visible, from_symbols(side))) or "∅" for side in edit[:2])
    return f"{removed} → {added}"


def _deviations(grid: Grid, patterns: list[Pattern], words: list[int], pattern: Pattern) -> Iterable[Deviation]:
    for word in words:
        odd = [cell for cell, change in sorted(patterns[word].items()) if pattern.get(cell) != change]
        for cell in [cell for cell in odd if cell in pattern] or odd:
            expected = pattern[cell].apply(grid.bases[word]) if cell in pattern else ""
            yield Deviation(grid.words[word], grid.cells[cell], grid.form(Place(word, cell)), expected or "")
