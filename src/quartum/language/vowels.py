"""Which symbols behave as vowels, found from how they alternate with the others, after Sukhotin."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

_MOST_MOVES = 500


def find_vowels(words: Iterable[str]) -> str:
    """The vowels, in order. Symbols cross the divide one at a time, while that puts more neighbours on opposite sides.

    Stored transducers were trained with this result, so a change to it is a new version of the stored language.
    """
    neighbours: dict[str, Counter[str]] = defaultdict(Counter)
    for (first, second), count in Counter(pairwise(" ".join(words))).items():
        if first != second and " " not in (first, second):
            neighbours[first][second] += count
            neighbours[second][first] += count
    symbols = sorted(neighbours)
    numbers = {symbol: number for number, symbol in enumerate(symbols)}
    gains = np.array([neighbours[symbol].total() for symbol in symbols])
    moved = [False] * len(symbols)
    for _ in range(_MOST_MOVES):
        if gains.max(initial=0) <= 0:
            break
        best = int(gains.argmax())
        moved[best], gains[best] = not moved[best], -gains[best]
        for symbol, count in neighbours[symbols[best]].items():
            on_same_side = moved[numbers[symbol]] == moved[best]
            gains[numbers[symbol]] += 2 * count if on_same_side else -2 * count
    vowels_moved = 2 * sum(moved) <= len(symbols)  # A language has fewer vowels than consonants.
    return "".join(symbol for symbol, has_moved in zip(symbols, moved, strict=True) if has_moved == vowels_moved)
