"""Where nouns and verbs share a sheet, find the empty cells that are no gaps: a noun has no past tense."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from quartum.language.words import Word
from quartum.tables.headings import names_part_of_speech

MOST_KINDS = 60

Kind = tuple[str, str]
"""The name and value of an attribute."""


def foreign_cells(words: Iterable[Word], forms: Iterable[tuple[Word, str]]) -> dict[Kind, set[str]]:
    """For each kind of word, the cells that only other kinds have. `forms` has the word and the cell of each form.

    A gender that has no plural yet still wants one. So unless an attribute is named as the part of speech, it counts
    only where two kinds of several words each have forms, and in no cell that is the same.
    """
    sizes = Counter(kind for word in dict.fromkeys(words) for kind in word.attributes)
    cells: dict[Kind, set[str]] = defaultdict(set)
    for word, cell in forms:
        for kind in word.attributes:
            cells[kind].add(cell)
    values = Counter(name for name, _ in sizes)
    kinds = [kind for kind in sizes if 1 < values[kind[0]] <= MOST_KINDS]

    def are_apart(kind: Kind, other: Kind) -> bool:
        share_none = cells[kind].isdisjoint(cells[other])
        if names_part_of_speech(kind[0]):
            return share_none or sizes[kind] > 1
        return share_none and bool(cells[kind]) and min(sizes[kind], sizes[other]) > 1

    foreign = {}
    for kind in kinds:
        others = [other for other in kinds if other[0] == kind[0] and other != kind]
        far = {cell for other in others if are_apart(kind, other) for cell in cells[other]}
        if only_theirs := far - cells[kind]:
            foreign[kind] = only_theirs
    return foreign
