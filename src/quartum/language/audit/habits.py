"""Cheap signs of where a form belongs. They count all words alike, so a few repeated mistakes cannot outvote them."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache

from rapidfuzz.distance import Indel

from quartum.language.grid import Grid, Place, letter_sum

STEPS = (-1, 1)
ALIKE, MORE_ALIKE = 0.5, 0.15
"""A form is a stranger in its row if it is this much like a neighbouring word, and by this much more than its own."""
COMMON = 0.35
"""A form is in its place if this share of its cell's words inflect as it does."""
USUAL_ODDS = 2
"""A trait is usual in another cell if that has it more than so many times as often."""
MOST_USUAL_CELLS = 12
CLEAR_GAIN = 3.0
"""A form seems misplaced if its traits are likelier elsewhere by this many nats."""
COMPARED_WORDS = 300


class Habits:
    """How many words have each trait in each cell.

    A form's traits are its first and last letters, and its *inflection*: the letters that it gains and loses.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._bases = [letter_sum(base) for base in grid.bases]
        self._bags: dict[Place, int] = {}
        self._cells: dict[Hashable, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self._words: dict[int, list[int]] = defaultdict(list)
        for place in grid.forms:
            self._bags[place] = letter_sum(grid.form(place))
            self._words[place.cell].append(place.word)
            for trait in self._traits(place):
                self._cells[trait][place.cell] += 1
        self._commonest_cells = cache(lambda trait: Counter(self._cells[trait]).most_common(MOST_USUAL_CELLS))
        self._differences = cache(self._count_differences)

    def fellows(self, place: Place, cell: int) -> int:
        """How many other words have in `cell` the inflection of the form at `place`."""
        own = self._bags.get(Place(place.word, cell)) == self._bags[place]
        return self._cells[self._bags[place] - self._bases[place.word]].get(cell, 0) - own

    def gain(self, place: Place, cell: int) -> float:
        """In nats, how much likelier the traits of the form at `place` are in `cell`, going by other words."""
        there, sizes, gain = Place(place.word, cell), self._grid.cell_sizes, 0.0
        own = self._traits(there) if there in self._bags else ()
        for trait in self._traits(place):
            here, elsewhere = self._cells[trait][place.cell] - 1, self._cells[trait].get(cell, 0) - (trait in own)
            if here or elsewhere:
                gain += math.log((elsewhere + 0.5) / (sizes[cell] + 1) / ((here + 0.5) / (sizes[place.cell] + 1)))
        return gain

    def pairs_alike(self, place: Place, other: Place) -> tuple[int, int]:
        """How many words' forms in these two cells differ as this word's do, and how many the other way round."""
        differences, difference = self._differences(place.cell, other.cell), self._bags[other] - self._bags[place]
        return differences[difference], differences[-difference]

    def likeness(self, place: Place, word: int) -> float:
        """From 0 to 1, how much the form at a place is like a word."""
        return Indel.normalized_similarity(self._grid.form(place), self._grid.bases[word])

    def is_stranger(self, place: Place, step: int) -> bool:
        """Whether a form looks like one of the word so many rows further down."""
        if not 0 <= place.word + step < len(self._bases):
            return False
        likeness = self.likeness(place, place.word + step)
        return likeness >= ALIKE and likeness >= self.likeness(place, place.word) + MORE_ALIKE

    def swap_partners(self, place: Place) -> Iterator[Place]:
        """The places whose forms seem to belong here, while this one's belongs there."""
        for other in self._usual_places(place):
            if self._bags.get(other, self._bags[place]) != self._bags[place]:
                gains = self.gain(place, other.cell), self.gain(other, place.cell)
                alike, opposite = self.pairs_alike(place, other)
                if opposite > alike or (min(gains) > 0 and sum(gains) > 2 * CLEAR_GAIN):
                    yield other

    def seems_moved(self, place: Place) -> bool:
        """Whether a form seems to belong in the next cell or to the next word."""
        columns = self._grid.columns
        beside = (other for other in self._usual_places(place) if abs(columns[other] - columns[place]) == 1)
        is_usual_beside = any(self.gain(place, other.cell) > CLEAR_GAIN for other in beside)
        return is_usual_beside or any(self.is_stranger(place, step) for step in STEPS)

    def _usual_places(self, place: Place) -> list[Place]:
        """The word's places where a trait of this form is far commoner than here."""
        if self.fellows(place, place.cell) >= COMMON * self._grid.cell_sizes[place.cell]:
            return []
        cells = {
            cell
            for trait in self._traits(place)
            if (commonest := self._commonest_cells(trait))[0][1]
            > (least := USUAL_ODDS * self._cells[trait][place.cell])
            for cell, count in commonest
            if count > least
        }
        return [Place(place.word, cell) for cell in sorted(cells) if (place.word, cell) in self._grid.columns]

    def _traits(self, place: Place) -> tuple[Hashable, ...]:
        text = f"^{self._grid.form(place)}$"
        return self._bags[place] - self._bases[place.word], text[:3], text[-2:], text[-3:], text[-4:]

    def _count_differences(self, cell: int, other: int) -> Counter[int]:
        words, bags = self._words[cell], self._bags
        sample = (word for word in words[:: 1 + len(words) // COMPARED_WORDS] if (word, other) in bags)
        return Counter(bags[Place(word, other)] - bags[Place(word, cell)] for word in sample)
