"""Equations whose terms are runs of symbols, or nearly: `abc : abd :: iijjkk`."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

from quartum.series.edits import Line, edits
from quartum.series.orders import Order, Orders, digit_order, padding
from quartum.series.reading import OVERRUN_FIT, Reading
from quartum.series.shapes import Shape, Strand, shapes

CHANCE_BITS = 10.0
"""Real words make coincidences of fewer bits than this."""
_GIVEN_CHANCE_BITS = 2.0
"""One who gives an alphabet means a series."""

Spelled = tuple[list[str], Reading]


class Shaped(NamedTuple):
    text: str
    shapes: list[Shape]

    @classmethod
    def of(cls, text: str, orders: Orders) -> Self:
        """Without the shapes whose one strand is in no order, as a whole word is."""
        found = shapes(text, orders)
        return cls(text, [one for one in found if len(one.strands) > 1 or orders.holding(set(one.strands[0]))])


def read_runs(a: Shaped, b: Shaped, c: Shaped, orders: Orders, *, exchanged: bool) -> Iterator[Reading]:
    """The readings in which C is changed as a run, in the way that A was."""
    examples = [
        (first, second) for first, second in product(a.shapes, b.shapes) if _are_comparable(first, second, orders)
    ]
    for (first, second), third in product(examples, c.shapes):
        keeps_layout = first.layout.extended(len(second.strands[0])) == second.layout
        if not (keeps_layout or first.layout == third.layout) or len(first.strands) > len(third.strands):
            continue
        if len(third.strands) > 1 and not all(is_run(strand, orders) for strand in third.strands):
            continue
        repeats = sum(count > 1 for count in third.layout.counts)
        layout = third.layout if keeps_layout else second.layout
        choices = [_read_strand(first, second, third, at, orders, exchanged) for at in range(len(third.strands))]
        for choice in product(*choices):
            strands, readings = zip(*choice, strict=True)
            grows_at_end = keeps_layout and strands[0][0] == third.strands[0][0]
            text = (layout.extended(len(strands[0])) if grows_at_end else layout).write(strands)
            best = max(readings, key=lambda reading: reading.bits)
            if text and text != c.text and best.bits > 0:
                yield Reading(
                    text, best.bits + 2 * (repeats > 1), best.reason, min(reading.fit for reading in readings)
                )


def _are_comparable(a: Shape, b: Shape, orders: Orders) -> bool:
    """Whether their strands answer to each other. Two strands, or two layouts, must be borne out by runs."""
    if len(a.strands) != len(b.strands):
        return False
    if len(a.strands) == 1 and a.layout == b.layout:
        return True
    b_is_run = len(b.strands) == 1 and is_run(b.strands[0], orders)
    return b_is_run or all(is_run(strand, orders) for strand in a.strands)


def is_run(symbols: Strand, orders: Orders) -> bool:
    return any(_line(symbols, order).is_plain_run for order, _ in orders.holding(set(symbols)))


def _read_strand(a: Shape, b: Shape, c: Shape, at: int, orders: Orders, exchanged: bool) -> list[Spelled]:
    """What one strand of C may become. Where A has one strand and C has two, both change alike."""
    old, new, target = a.strands[at % len(a.strands)], b.strands[at % len(a.strands)], c.strands[at]
    if old == new and len(a.strands) > 1:
        return [(list(target), Reading("", 0.0, ""))]
    found = []
    example_orders = _orders_of((*old, *new), target, a, orders)
    for (order, rank), (target_order, target_rank) in product(example_orders, _orders_of(target, old + new, c, orders)):
        first, second, third = _line(old, order), _line(new, order), _line(target, target_order)
        chance = _GIVEN_CHANCE_BITS if order.sort == "given" else CHANCE_BITS
        like = max(target, key=padding) if target_order.sort == "number" else target[-1]
        if order.sort == target_order.sort == "letter" and old[-1].isupper() != new[-1].isupper():
            like = new[-1]
        for edit in edits(first, second, third):
            spelling = {place: target_order.spell(place, like) for place in set(edit.places)}
            symbols = [spelling[place] for place in edit.places]
            # With the means exchanged, `abc : xabc :: ijk` would shift the x too.
            has_structure = third.bits or Line(edit.places, target_order).bits
            is_arithmetic = order.sort == target_order.sort == "digit" and _differ_in_value(old, new)
            if None not in symbols and (has_structure or not exchanged) and not is_arithmetic:
                fit = edit.fit * (OVERRUN_FIT if any(map(target_order.overruns, edit.places)) else 1.0)
                reading = Reading("", edit.bits + rank + target_rank - chance, edit.reason, fit)
                found.append((list(filter(None, symbols)), reading))
    return found


def _orders_of(symbols: Strand, others: Strand, shape: Shape, orders: Orders) -> list[tuple[Order, float]]:
    found = orders.holding(set(symbols), set(others))
    digits_touch = shape.by_character and all(isinstance(part, int) for part in shape.layout.block)
    if found and found[0][0].sort == "number" and digits_touch and len(shape.strands) == 1:
        order = digit_order(symbols[0][-1])
        return [(order, 0.0)] if order.holds(symbols) else []
    return found


def _line(symbols: Strand, order: Order) -> Line:
    places = {symbol: order.place(symbol) for symbol in set(symbols)}
    return Line([places[symbol] for symbol in symbols], order)


def _differ_in_value(old: Strand, new: Strand) -> bool:
    """Whether digits changed in place, as when 123 becomes 124, which is a sum and no run."""
    return len(old) == len(new) and sum(x != y for x, y in zip(old, new, strict=True)) == 1
