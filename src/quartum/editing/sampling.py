"""A part of a large table that teaches nearly as much about a few of its words as the whole does."""

from collections.abc import Collection
from itertools import islice

from quartum.editing.keys import naming_columns
from quartum.editing.replay import EditedTable

SAMPLED_CELLS = 10_000
"""The sample is filled up to so many cells. A table with under twice as many is not sampled."""
ALIKE_AT_END, ALIKE_AT_START = 4, 1
"""So many words are taken on each side of a wanted one, in the order of their endings and of their beginnings."""
EDITED_WORDS = 60
EXAMPLES_OF_CELL = 20


def sample_for(table: EditedTable, wanted: Collection[int]) -> set[int] | None:
    """The wanted words, their likes, the last to be edited, and examples of every cell. None for the whole table."""
    grid = table.grid
    cells = len(grid.words) * len(grid.columns) if grid.layout.form is None else len(grid.sheet.rows)
    size = SAMPLED_CELLS * len(grid.words) // max(1, cells)
    if len(grid.words) <= 2 * max(size, len(wanted) * ALIKE_AT_END):
        return None
    naming = naming_columns(grid)
    spelled = [column for column in naming if grid.columns[column].role in ("lemma", "forms")] or naming
    names = {word: grid.text(word, spelled[0]) or "" for word in grid.words}
    sample = {*wanted, *list(dict.fromkeys(word for word, _ in reversed(table.edited)))[:EDITED_WORDS]}
    for direction, reach in ((-1, ALIKE_AT_END), (1, ALIKE_AT_START)):
        order = sorted(names, key=lambda word: names[word][::direction])
        for at in (at for at, word in enumerate(order) if word in wanted):
            sample.update(order[max(0, at - reach) : at + reach + 1])
    sample.update(islice(grid.words, 0, None, len(grid.words) // max(1, size - len(sample))))
    sample &= grid.words.keys()
    for column in spelled:
        lacking = EXAMPLES_OF_CELL - sum(bool(grid.text(word, column)) for word in sample)
        others = (word for word in grid.words if word not in sample and grid.text(word, column))
        sample.update(list(islice(others, max(0, lacking))))
    return sample
