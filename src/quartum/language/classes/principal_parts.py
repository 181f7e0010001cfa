"""The few cells from which the others are best predicted.

A form counts as predicted from a base if it differs from that base as in the word whose base is most alike. Each cell
is predicted from the one base that does best for it, and bases are added while they help.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.language.entries import Entry
from quartum.language.grid import Grid, Place, letter_sum

MOST_WORDS, MOST_CELLS = 1000, 300
MOST_COMPARISONS = 5_000_000
"""A table with many cells is judged on fewer words, the best-known ones."""
LEAST_GAIN = 0.02
"""A cell is a principal part if it predicts this share more of the other forms."""
LEAST_PAIRS = 4


class PrincipalPart(NamedTuple):
    features: str
    """Empty for the lemma."""
    accuracy: float
    """The share of the remaining forms that this part and the earlier ones predict."""
    predicts: tuple[str, ...]
    """The cells that it predicts better than any other part."""


def principal_parts(entries: Iterable[Entry]) -> list[PrincipalPart]:
    """The lemma, then the cells that best predict the rest, the most useful first. Empty if too few forms are given."""
    grid = Grid(entries)
    cells = sorted(cell for cell, _ in grid.cell_sizes.most_common(MOST_CELLS))
    most_words = min(MOST_WORDS, MOST_COMPARISONS // (1 + len(cells)) ** 2)
    words = [word for word, _ in Counter(place.word for place in grid.forms).most_common(most_words)]
    columns = [[grid.form(Place(word, cell)) for word in words] for cell in cells]
    lemmas = [grid.bases[word] if grid.base_cell is None else "" for word in words]
    accuracies = _accuracies([lemmas, *columns])[:, 1:]
    if not accuracies.any():
        return []

    weights = np.array([grid.cell_sizes[cell] for cell in cells], float)
    parts = {0: float(np.average(accuracies[0], weights=weights))} if grid.base_cell is None else {}
    while np.count_nonzero(weights) > 1:
        gains = np.maximum(accuracies - accuracies[[0, *parts]].max(0), 0) @ weights / weights.sum()
        if gains[part := int(gains.argmax())] < LEAST_GAIN:
            break
        weights[part - 1] = 0
        parts[part] = float(np.average(accuracies[[part, *parts]].max(0), weights=weights))
    names = ["", *(grid.cells[cell] for cell in cells)]
    predicted = np.flatnonzero(weights * accuracies[[0, *parts]].max(0)).tolist()
    best = {at: max(parts, key=lambda part: accuracies[part, at]) for at in predicted}
    return [
        PrincipalPart(names[part], accuracy, tuple(names[1 + at] for at in best if best[at] == part))
        for part, accuracy in parts.items()
    ]


def _accuracies(columns: list[list[str]]) -> NDArray[np.float64]:
    """For each base and each other column, the share predicted, going by the words' ends or by their starts."""
    sums = np.array([[letter_sum(form) % 2**64 for form in column] for column in columns], np.uint64).T
    known = np.array([list(map(bool, column)) for column in columns], bool).T
    accuracies = np.zeros((len(columns), len(columns)))
    for base, forms in enumerate(columns):
        for step in (-1, 1):
            keys = sorted((form[::step], word) for word, form in enumerate(forms) if form)
            if len(words := [word for _, word in keys]) >= LEAST_PAIRS:
                hits = _hits([key for key, _ in keys], sums[words] - sums[words, base, None], known[words])
                pairs = known[words].sum(0)
                accuracies[base] = np.maximum(accuracies[base], hits / (pairs + 1) * (pairs >= LEAST_PAIRS))
    np.fill_diagonal(accuracies, 0)
    return accuracies


def _hits(keys: list[str], differences: NDArray[np.uint64], known: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each column, how many known rows have the difference of the known row whose key starts most alike."""
    rows = np.arange(len(keys))[:, None]
    latest = np.maximum.accumulate(np.where(known, rows, -1))
    soonest = np.minimum.accumulate(np.where(known, rows, len(keys))[::-1])[::-1]
    above, below = np.roll(latest, 1, 0), np.roll(soonest, -1, 0)
    above[0], below[-1] = -1, len(keys)
    # With a byte for each letter, the keys that start most alike have the least exclusive or.
    starts = np.array([*keys, ""], "U8").view(np.uint32).astype(np.uint8).view(">u8").astype(np.uint64)
    is_more_alike = starts[above] ^ starts[rows] <= starts[below] ^ starts[rows]
    goes_by_above = (above >= 0) & (is_more_alike | (below == len(keys)))
    nearest = np.where(goes_by_above, above, below % len(keys))
    hits: NDArray[np.intp] = (known & (np.take_along_axis(differences, nearest, 0) == differences)).sum(0)
    return hits
