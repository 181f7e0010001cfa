"""What was done to one sequence of places, done to another: a step, a shift, an extension, a repair or a sort.

Each edit counts, in bits, the coincidences that it would take for unrelated symbols to fit it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from math import lgamma, log, log2
from operator import ne
from typing import NamedTuple

from quartum.series.orders import Listed, Order
from quartum.series.reading import OPPOSITE, moves

MAX_STEP = 3
"""Letters further apart are not seen as related. `native/solving/series.hpp` relies on it."""
_LESS_LIKELY = 3.0
"""What a second reading of the same edit loses, in bits."""
_REPAIRS = {
    -1: "The extra symbol is removed from the run.",
    0: "The symbol that breaks the run is replaced.",
    1: "The gap in the run is filled.",
}


@dataclass(frozen=True)
class Line:
    """Symbols as their places in one order."""

    places: list[int]
    order: Order

    def __len__(self) -> int:
        return len(self.places)

    @property
    def symbol_bits(self) -> float:
        """The surprise of meeting one symbol and no other."""
        return log2(10 if self.order.sort == "digit" else 26)

    @cached_property
    def step(self) -> int | None:
        """The distance between neighbours if it is always the same, which makes this a run."""
        is_circle = self.order.sort in ("name", "given")
        steps = {self.order.gap(x, y) if is_circle else y - x for x, y in pairwise(self.places)}
        return steps.pop() if len(steps) == 1 else None

    @cached_property
    def bits(self) -> float:
        """The surprise of its being a run. Any two symbols are one, so they count only as neighbours."""
        if self.step is None or (len(self) == 2 and abs(self.step) > 1):
            return 0.0
        return max(0.0, self.symbol_bits - 1 - log2(abs(self.step) or 1.5)) + (len(self) - 2) * self.symbol_bits

    @property
    def is_plain_run(self) -> bool:
        """Whether a reader would see the run with nothing else to go by."""
        return self.bits > 0 and (self.order.sort != "letter" or abs(self.step or 0) <= MAX_STEP)


class Edit(NamedTuple):
    places: list[int]
    bits: float
    reason: str
    fit: float = 1.0


def edits(a: Line, b: Line, c: Line) -> Iterator[Edit]:
    """Each way to do to C what turned A into B."""
    if len(a) == len(b):
        gaps = list(map(a.order.gap, a.places, b.places))
        changed = [at for at, gap in enumerate(gaps) if gap]
        if len(changed) == 1 and len(a) > 1:
            yield from _move_one(a, b, c, changed[0], gaps[changed[0]])
        elif changed and len(set(gaps)) == 1:
            yield from _move_all(a, b, c, gaps[0])
        elif a.is_plain_run and len(a) > 2:
            yield from _reflect(a, b, c)
    if a.is_plain_run and a.step and (c.step or len(c) == 1):
        yield from _redraw(a, b, c, a.step, c.step or a.step)
    if a.places != b.places:
        yield from _sort(a, b, c)
    if b.is_plain_run and b.step and a.step != b.step:
        yield from _mend(a, b, c)


def _move_one(a: Line, b: Line, c: Line, at: int, gap: int) -> Iterator[Edit]:
    """Successor and predecessor: abc, abd."""
    if not (a.is_plain_run or b.is_plain_run or a.order.sort == "given"):
        return
    named = {(len(a) - 1) / 2: ("middle", (len(c) - 1) / 2), 0: ("first", 0), len(a) - 1: ("last", len(c) - 1)}
    name, place = named.get(at, ("", at))
    target = int(place) if place == int(place) else at
    which = f"The {name} symbol" if name else f"Symbol {at + 1}"
    in_runs = bool(a.step and c.step and gap % a.step == 0)
    ways = [(gap // a.step, c.step, "its run")] if in_runs and a.step and c.step else []
    for number, (count, step, along) in enumerate([*ways, (gap, 1, c.order.title)]):
        if abs(count) <= MAX_STEP and target < len(c):
            places = [old + count * step * (index == target) for index, old in enumerate(c.places)]
            bits = (a.bits or b.bits - _LESS_LIKELY) + c.bits + _gap_bits(a, count) - number * _LESS_LIKELY
            fit = (1.0 if c.bits else 0.7) * (1.0 if a.bits else 0.7) * (1.15 - 0.15 * abs(count))
            yield Edit(places, bits, f"{which} moves {moves(count)} in {along}.", fit)
    if a.bits and c.bits and abs(gap) > MAX_STEP and a.order == c.order and a.order.sort != "number":
        places = [b.places[at] if index == target else old for index, old in enumerate(c.places)]
        yield Edit(places, a.bits + c.bits - _LESS_LIKELY, f"{which} is replaced, as in B.", 0.8)


def _move_all(a: Line, b: Line, c: Line, gap: int) -> Iterator[Edit]:
    """A shift: abc, bcd, or HAL, IBM."""
    distances = {y - x for x, y in zip(a.places, b.places, strict=True)}
    is_near = distances == {gap} and abs(gap) <= MAX_STEP
    # One symbol is no run, so it moves only a group: a, b, cc.
    if (len(a) > 1 or c.step == 0) and (a.is_plain_run or is_near or a.order.sort == "given"):
        gap = distances.pop() if len(distances) == 1 and a.order.sort != "name" else gap
        bits = a.bits + c.bits + max(1, len(a) - 1) * a.symbol_bits + max(0.0, _gap_bits(a, gap))
        yield Edit([old + gap for old in c.places], bits, f"Every symbol moves {moves(gap)} in {c.order.title}.")


def _reflect(a: Line, b: Line, c: Line) -> Iterator[Edit]:
    """The alphabet from its other end: abc, zyx."""
    order = a.order
    if isinstance(order, Listed) and order == c.order and list(map(order.opposite, a.places)) == b.places:
        yield Edit(list(map(order.opposite, c.places)), a.bits + b.bits + c.bits, f"{OPPOSITE.capitalize()}.")


def _redraw(a: Line, b: Line, c: Line, step: int, new_step: int) -> Iterator[Edit]:
    """B as positions along the run of A, read off along the run of C: abc, abcd, or abc, cba."""
    offsets = [b.places[0] - a.places[0]]
    for x, y in pairwise(b.places):
        offsets.append(offsets[-1] + a.order.gap(x, y))
    if a.places[0] in b.places:  # B may start before the end of the alphabet and come round to A.
        offsets = [offset - offsets[b.places.index(a.places[0])] for offset in offsets]
    if any(offset % step for offset in offsets):
        return
    positions = [offset // step for offset in offsets]
    low, high, last = min(positions), max(positions), len(a) - 1
    rising = list(range(low, high + 1)) if high - low == len(b) - 1 else []
    overlaps = 2 * (min(high, last) - max(low, 0) + 1) > min(len(a), len(b))
    if rising in (positions, positions[::-1]) and overlaps:
        backwards = positions != rising
        positions = list(range(low, len(c) + high - last))[:: -1 if backwards else 1]
        new_symbols = max(0, -low) + max(0, high - last)
        bits = new_symbols * a.symbol_bits + 3 if len(a) != len(b) or backwards else 3.0
        changes = [_end_change(-low, "start"), _end_change(high - last, "end"), "is reversed" * backwards]
        reason = f"The run {' and '.join(filter(None, changes)) or 'is repeated or spaced as in B'}."
    elif len(a) == len(c) and ((low >= 0 and high <= last) or (b.is_plain_run and positions[0] == 0)):
        bits, reason = 3.0, "The answer takes the same positions in the run of C as B does in the run of A."
    else:
        return
    only_repeats = set(a.places) == set(b.places) == set(c.places) and len(a) != len(b)
    if positions and not only_repeats:  # `groups.py` counts those: ab, aabb, aaabbb.
        yield Edit([c.places[0] + position * new_step for position in positions], a.bits + c.bits + bits, reason)


def _sort(a: Line, b: Line, c: Line) -> Iterator[Edit]:
    rising = sorted(a.places)
    is_sorted = b.places in (rising, rising[::-1]) and (b.is_plain_run or b.order.sort != "letter")
    if not is_sorted or len(a) < 3:
        return
    same = sorted(c.places, reverse=b.places != rising)
    run_bits = Line(same, c.order).bits
    if a.places == b.places[::-1] and (c.step or not run_bits):  # That is a reversal.
        return
    # C may be a run the other way with a few symbols out of place.
    moved, moved_other_way = (sum(map(ne, c.places, places)) for places in (same, same[::-1]))
    orderings = lgamma(len(a) + 1) / log(2)
    bits = max(b.bits, (len(b) - 1) * b.symbol_bits * (b.order.sort != "letter")) + run_bits + orderings
    reason = f"The symbols are sorted in the order of {c.order.title}."
    if run_bits and 0 < moved_other_way < len(c) / 2:
        yield Edit(same[::-1], bits - (moved <= moved_other_way), reason)
        bits -= (moved > moved_other_way) * _LESS_LIKELY
    yield Edit(same, bits, reason)


def _mend(a: Line, b: Line, c: Line) -> Iterator[Edit]:
    """Removal of repeats, and repair of one symbol that is wrong, extra or missing."""
    if _without_repeats(a.places) == b.places:
        single = Line(_without_repeats(c.places), c.order)
        as_many = len(c) - len(single) == len(a) - len(b)
        yield Edit(single.places, b.bits + single.bits + 2 + as_many * _LESS_LIKELY, "Repeated symbols are removed.")
    if not _one_edit_apart(a.places, b.places) or (c.bits and abs(c.step or 0) == 1):
        return
    growth = len(b) - len(a)
    for places in _runs_near(c, len(c) + growth):
        run = Line(places, c.order)
        if run.bits and _one_edit_apart(_wrapped(c, c.places), _wrapped(c, places)):
            other_step = abs(run.step or 0) != abs(b.step or 0)
            yield Edit(places, b.bits + run.bits + 1 - other_step * _LESS_LIKELY, _REPAIRS[growth])


def _runs_near(line: Line, size: int) -> Iterator[list[int]]:
    """The runs that share most of a line: one flaw leaves its start or its end whole."""
    places = line.places
    gaps = {line.order.gap(x, y) for x, y in (*pairwise(places[:4]), *pairwise(places[-2:]))}
    for step in sorted((gaps | {1, -1}) - {0}):
        for first in (places[0], places[-1] - (size - 1) * step):
            yield list(range(first, first + size * step, step))


def _one_edit_apart(x: list[int], y: list[int]) -> bool:
    shared = next((at for at, (p, q) in enumerate(zip(x, y, strict=False)) if p != q), min(len(x), len(y)))
    return x != y and x[shared + (len(x) >= len(y)) :] == y[shared + (len(y) >= len(x)) :]


def _wrapped(line: Line, places: list[int]) -> list[int]:
    return [line.order.gap(0, place) for place in places] if line.order.sort in ("name", "given") else places


def _without_repeats(places: list[int]) -> list[int]:
    return [place for place, _ in groupby(places)]


def _gap_bits(line: Line, gap: int) -> float:
    return line.symbol_bits - 0.7 - 2 * log2(abs(gap))


def _end_change(count: int, end: str) -> str:
    return f"{'gains' if count > 0 else 'loses'} {abs(count)} at its {end}" if count else ""
