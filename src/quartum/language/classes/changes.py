"""The change that makes each form from its word's base, chosen so that words which inflect alike get equal ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from quartum.change.alignment import Block, align
from quartum.change.change import Change
from quartum.language.alphabet import MAX_FORM
from quartum.language.grid import Grid, Place, letter_sum
from quartum.text.symbols import to_symbols

Pattern = dict[int, Change]
"""By cell."""

TRIED, TRIED_ON = 6, 100
"""Of the changes that gain and lose the same letters in a cell, so many are tried, on so many of those forms."""


def patterns_of(grid: Grid) -> list[Pattern]:
    """For each word, the changes of its given forms. Of a cell's variants, the most regular one counts."""
    alike: dict[tuple[int, int], list[tuple[Place, str, str]]] = defaultdict(list)
    for place, forms in grid.forms.items():
        base = usual_case(grid.bases[place.word])
        for form in forms if base == grid.bases[place.word] else map(str.lower, forms):
            if base and place.cell != grid.base_cell and max(len(base), len(form)) <= MAX_FORM:
                alike[place.cell, letter_sum(form) - letter_sum(base)].append((place, base, form))

    patterns: list[Pattern] = [{} for _ in grid.words]
    for pairs in sorted(alike.values(), key=len, reverse=True):
        changes = _widest_changes([pair[1:] for pair in pairs[:: 1 + len(pairs) // TRIED_ON]])
        for (word, cell), base, form in pairs:
            change = next((change for change in changes if change.apply(base) == form), None)
            patterns[word].setdefault(cell, change or next(_readings(base, form)))
    return patterns


def citation_cells(grid: Grid) -> set[int]:
    """The cells whose every form is its word's lemma, unless all are. Words that agree there are no more alike."""
    changing = {place.cell for place, forms in grid.forms.items() if grid.bases[place.word] not in ("", *forms)}
    return grid.cell_sizes.keys() - changing if changing else set()


def _widest_changes(pairs: list[tuple[str, str]]) -> list[Change]:
    """The changes that these pairs can be read as, first those that fit most of them."""
    readings = [list(_readings(*pair)) for pair in pairs]
    counts = Counter(change for own in readings for change in own)
    ranks = {change: rank for own in readings for rank, change in enumerate(own) if len(own) > 1}
    changes = [change for change, _ in counts.most_common(TRIED)]
    if len(changes) == 1:
        return changes
    return sorted(
        changes, key=lambda one: (-sum(one.apply(base) == form for base, form in pairs), ranks.get(one, TRIED))
    )


def usual_case(base: str) -> str:
    return base.lower() if base.isupper() else base


def _readings(base: str, form: str) -> Iterator[Change]:
    """The ways to read a pair as a change, the more natural first."""
    source, target = to_symbols(base), to_symbols(form)
    blocks = align(source, target)
    # Lone symbols after the stem may be a coincidence of two endings.
    stem_end = max((at + 1 for at, (*_, length) in enumerate(blocks) if length > 1), default=len(blocks))
    for kept in dict.fromkeys([tuple(blocks[:stem_end]), tuple(blocks)]):
        for reading in dict.fromkeys([_without_prefix(kept), _widened(kept), kept]):
            yield Change.around(source, target, reading)


def _without_prefix(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """The blocks with an insertion just after the first symbol read as a longer prefix, as in m~ → mi~."""
    is_prefix = len(blocks) > 1 and blocks[0] == (0, 0, 1) and blocks[1][0] == 1
    return _widened(blocks[1:] if is_prefix else blocks)


def _widened(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """The blocks with each insertion placed by the symbol that follows it, as in e → ie. An infix has no such one."""
    widened = list(blocks[:1])
    for (earlier, _, kept), (start, target_start, length) in pairwise(blocks):
        skip = int(earlier + kept == start and length > 1)
        widened.append((start + skip, target_start + skip, length - skip))
    return tuple(widened)
