"""A form as a right one in the wrong place: swapped, shifted along its row or its column, or pasted."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from quartum.language.audit.habits import CLEAR_GAIN, STEPS, Habits
from quartum.language.audit.opinions import Opinions
from quartum.language.entries import MistakeKind
from quartum.language.grid import Grid, Place

PLAUSIBLE = 0.05
"""A form may belong in a cell where it has this probability."""
MOST_HOLDERS = 200
"""A form that stands in more places is not traced to one."""
LONGEST_RUN = 8
"""A longer run of shifted forms counts as this long."""


class Misplacement(NamedTuple):
    kind: MistakeKind
    home: Place
    """Where the form belongs."""
    source: Place | None = None
    """Where the form that belongs here has gone, if it is still in the table."""
    run: int = 1
    """How many forms in a line have moved alike."""


class Misplacements:
    def __init__(self, grid: Grid, habits: Habits, opinions: Opinions) -> None:
        self._grid, self._habits, self._opinions = grid, habits, opinions
        self._holders: dict[str, list[Place]] = defaultdict(list)
        for place in grid.forms:
            self._holders[grid.form(place)].append(place)
        self._in_row: dict[tuple[int, str], list[Place]] = defaultdict(list)
        for place in grid.forms:
            self._in_row[place.word, grid.form(place)].append(place)
        self._partners: dict[Place, set[Place]] = defaultdict(set)
        foretold = [(place, other) for place in opinions.places for other in self._rivals_in_row(place)]
        for place, other in (*opinions.swaps, *foretold):
            self._partners[place].add(other)
            self._partners[other].add(place)
        self.found = {place: list(self._propose(place)) for place in opinions.places}
        self._repeats = Counter(_move(place, one) for place, found in self.found.items() for one in found)

    def repeats(self, place: Place, misplacement: Misplacement) -> int:
        """How many other words may have the same mistake in this cell."""
        return self._repeats[_move(place, misplacement)] - 1

    def _propose(self, place: Place) -> Iterator[Misplacement]:
        grid = self._grid
        if partners := self._partners.get(place):
            partner = max(sorted(partners), key=lambda other: self._swap_odds(place, other))
            yield Misplacement("swapped", partner, partner)
        for step in STEPS:
            if (home := grid.beside(place, step)) and self._belongs_beside(place, step):
                run = _run(place, grid.beside, step, self._belongs_beside)
                yield Misplacement("shifted", home, grid.beside(place, -step), run)
            if (home := grid.below(place, step)) and self._belongs_below(place, step):
                run = _run(place, grid.below, step, self._belongs_below)
                yield Misplacement("shifted", home, grid.below(place, -step), run)
        if original := self._original(place):
            yield Misplacement("pasted", original)

    def _rivals_in_row(self, place: Place) -> list[Place]:
        """The places of the word's other doubtful forms that could stand here."""
        opinion = self._opinions.second.get(place)
        rivals = [one.form for one in opinion.rivals if one.probability >= PLAUSIBLE] if opinion else []
        holders = (other for rival in rivals for other in self._in_row.get((place.word, rival), ()))
        return [other for other in holders if other in self._opinions.second]

    def _swap_odds(self, place: Place, other: Place) -> float:
        chance, form, other_form = self._opinions.chance, self._grid.form(place), self._grid.form(other)
        swapped = (chance(form, other) + PLAUSIBLE) * (chance(other_form, place) + PLAUSIBLE)
        gain = self._habits.gain(place, other.cell) + self._habits.gain(other, place.cell)
        return math.log(swapped / (chance(other_form, other) + PLAUSIBLE)) + gain / 5

    def _belongs_beside(self, place: Place, step: int) -> bool:
        form, home = self._grid.form(place), self._grid.beside(place, step)
        if not form or home is None:
            return False
        is_likely = self._opinions.chance(form, home) >= max(PLAUSIBLE, self._opinions.chance(form, place) / 2)
        is_usual = self._habits.gain(place, home.cell) > CLEAR_GAIN / 2
        return is_likely or is_usual

    def _belongs_below(self, place: Place, step: int) -> bool:
        form, home = self._grid.form(place), self._grid.below(place, step)
        if not form or home is None:
            return False
        is_likely = self._opinions.chance(form, home) >= max(PLAUSIBLE, self._opinions.chance(form, place))
        return is_likely or self._habits.is_stranger(place, step)

    def _original(self, place: Place) -> Place | None:
        """The nearest place that has the same form, and where it is likelier."""
        form, chance, columns = self._grid.form(place), self._opinions.chance, self._grid.columns
        holders = self._holders[form]
        if len(holders) > MOST_HOLDERS:
            return None
        likelier = [other for other in holders if chance(form, other) > chance(form, place)]
        return min(
            likelier,
            key=lambda other: abs(other.word - place.word) + 1.5 * abs(columns[other] - columns[place]),
            default=None,
        )


def _run(
    place: Place, further: Callable[[Place, int], Place | None], step: int, has_moved: Callable[[Place, int], bool]
) -> int:
    """How many forms around a place have moved by this step. One that has not, such as a gap, does not end the run."""
    length = 1
    for direction in STEPS:
        misses, distance = 0, direction
        while misses < 2 and length < LONGEST_RUN and (other := further(place, distance)):
            moved = has_moved(other, step)
            length, misses, distance = length + moved, 0 if moved else misses + 1, distance + direction
    return length


def _move(place: Place, misplacement: Misplacement) -> tuple[str, int, int, int]:
    return misplacement.kind, place.cell, misplacement.home.cell, misplacement.home.word - place.word
