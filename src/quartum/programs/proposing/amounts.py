"""Numbers in the result that come from a number in a column: written anew, scaled, rounded, or put in a range."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal, localcontext
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from quartum.programs import costs
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.site import Site, Task, Way, cheapest, occurrences
from quartum.programs.steps import tokens
from quartum.programs.steps.numbers import EXACT, ONE, ZERO, Notation, Number, NumberRange, Rounding, plain, read_number

MOST_NUMBERS = 12
MOST_SOURCES = 24

_BETWEEN = re.compile(r"(?:[:.]0+)?\D{1,8}")


class Amount(NamedTuple):
    """A number as it stands in a text."""

    start: int
    end: int
    point: str
    value: Decimal
    cost: float
    """Of reading it so: a piece of a longer number, or a decimal comma, is less likely."""


def amounts(task: Task, column: int, cutter: Cutter) -> list[Site]:
    sites: list[Site] = []
    written = [(amount, notations_of(task.result, amount)) for amount in amounts_in(task.result)]
    with localcontext(EXACT):
        for source in amounts_in(cutter.text) if written else ():
            found: dict[tuple[int, int], list[Way]] = {}
            for target, notations in written:
                for start, ways in _rewritings(task, source, target, notations):
                    found.setdefault((start, target.end), []).extend(ways)
            ordinal = Number(source.point, Notation(is_ordinal=True))
            piece = ordinal.notation.write(source.value)
            for at in occurrences(piece, task.result) if piece[-1].isalpha() else ():
                found.setdefault((at, at + len(piece)), []).append((costs.NUMBER + costs.ORDINAL, (ordinal,)))
            for (low, notations), (high, _) in combinations(written, 2):
                found.setdefault((low.start, high.end), []).extend(_ranges(task.result, source, low, high, notations))
            cuts = partial(_sources, cutter, source)
            floor = 0.0 if source.end - source.start == len(cutter.text) else costs.WORD
            taken = source.start, source.end
            sites += [Site(*span, column, floor, cuts, ways, taken, True) for span, ways in found.items() if ways]
    return sites


def _places(value: Decimal) -> int:
    return max(0, -int(value.as_tuple().exponent))


def _sources(cutter: Cutter, source: Amount) -> list[Way]:
    return cheapest(cutter.cuts(source.start, source.end), MOST_SOURCES)


def amounts_in(text: str) -> list[Amount]:
    found: dict[tuple[int, int, Decimal], Amount] = {}
    readings = (
        (tokens.NUMBER, ".", 0.0),
        (tokens.COMMA_NUMBER, ",", costs.DECIMAL_COMMA),
        (tokens.DIGITS, ".", costs.PART_OF_A_NUMBER),
    )
    for kind, point, cost in readings:
        for start, end in kind.spans(text)[:MOST_NUMBERS]:
            if (value := read_number(text[start:end], point)) is not None:
                found.setdefault((start, end, value), Amount(start, end, point, value, cost))
                if value < 0:
                    found.setdefault(
                        (start + 1, end, -value), Amount(start + 1, end, point, -value, cost + costs.UNSIGNED)
                    )
    return sorted(found.values())


def notations_of(result: str, amount: Amount) -> list[tuple[float, Notation]]:
    """The notations that write a number of the result as it stands there."""
    text = result[amount.start : amount.end]
    whole, _, fraction = text.lstrip("-").partition(amount.point)
    group = re.search(r"\D|$", whole)
    base = Notation(len(fraction), amount.point, group[0] if group else "", bool(re.search(r"\D\d\d\D", whole)))
    widths = [(0.0, 1)]
    if len(whole) > 1 and not base.group:
        widths.append((0.0 if whole[0] == "0" else costs.UNSEEN_PADDING, len(whole)))
    notations = [
        (amount.cost + cost, replace(base, width=width, decimals=decimals))
        for cost, width in widths
        for decimals in (base.decimals, "needed", "given")
    ]
    return [(cost, notation) for cost, notation in notations if notation.write(amount.value) == text]


def _rewritings(
    task: Task, source: Amount, target: Amount, notations: list[tuple[float, Notation]]
) -> Iterator[tuple[int, list[Way]]]:
    """The ways from one number to another, after the place in the result where they start."""
    text = task.result[target.start : target.end]
    places = len(text.partition(target.point)[2])
    ways: list[tuple[float, Number]] = []
    for cost, factor, addend, rounding in _calculations(task, source.value, target.value, places):
        cost += costs.PERCENT * (factor == 100 and task.result[target.end :].lstrip().startswith("%"))
        is_rounded = source.value * factor + addend != target.value
        for notation_cost, notation in notations:
            # Decimals are likely fixed where some were rounded away or zeros added, and else left as they are.
            stays = not is_rounded and _places(source.value * factor) >= places
            drops_zeros = stays and _places(source.value * factor) > places
            unusual = notation.decimals != ("needed" if drops_zeros else "given" if stays else places)
            total = costs.NUMBER + source.cost + cost + notation_cost + costs.OTHER_DECIMALS * unusual
            step = Number(source.point, notation, factor, addend, rounding)
            value = source.value * factor + addend
            if notation.write(rounding.of(value) if rounding else value) == text:
                ways.append((total, step))
    yield target.start, [(cost, (step,)) for cost, step in ways]
    before = task.result[: target.start]
    spaces = len(before) - len(before.rstrip(" "))
    if spaces > 1 or (spaces and not before.strip()):
        width = spaces + len(text.partition(target.point)[0])
        aligned = [(cost, replace(step, notation=replace(step.notation, width=width, fill=" "))) for cost, step in ways]
        yield target.start - spaces, [(cost + costs.OTHER_DECIMALS, (step,)) for cost, step in aligned]


def _calculations(
    task: Task, value: Decimal, wanted: Decimal, places: int
) -> Iterator[tuple[float, Decimal, Decimal, Rounding | None]]:
    """The cost, factor, addend and rounding of each way to the wanted value."""
    unit = ONE.scaleb(-places)
    shift = wanted.adjusted() - value.adjusted() if value and wanted else 0
    for power in dict.fromkeys((0, shift, shift - 1)):
        factor, scaled = ONE.scaleb(power), value.scaleb(power)
        cost = costs.POWER_OF_TEN + costs.STEPS["1"] * (abs(power) not in (2, 3, 6, 9)) if power else 0.0
        if abs(scaled - wanted) <= unit / 2:
            yield cost + costs.COARSER_STEP * (scaled != wanted), factor, ZERO, None
        if scaled != wanted or len(task.examples) > 1:
            unseen = costs.COARSER_STEP * (scaled == wanted)
            for more, rounding in _roundings(scaled, wanted, places, coarse=not power):
                yield cost + more + unseen, factor, ZERO, rounding
    # One example would fit any factor, so a second must bear it out.
    if len(task.examples) > 1 and value != wanted:
        yield costs.ARITHMETIC, ONE, wanted - value, None
        for digits in range(5) if value and wanted else ():
            for factor in (round(wanted / value, digits), 1 / (round(value / wanted, digits) or ONE)):
                if abs(value * factor - wanted) <= unit / 2:
                    yield costs.ARITHMETIC + digits, factor, ZERO, None


def _roundings(value: Decimal, wanted: Decimal, places: int, *, coarse: bool) -> Iterator[tuple[float, Rounding]]:
    largest = max(wanted.adjusted(), value.adjusted() + (not wanted), -places) if coarse else -places
    for power, (digits, cost) in product(range(-places - 1, largest + 1), costs.STEPS.items()):
        step = Decimal(digits).scaleb(power)
        if abs(value - wanted) < step and not wanted % step and (power >= -places or digits in ("5", "25")):
            cost += costs.COARSER_STEP * abs(power + places)
            roundings = ((cost + more, Rounding(step, mode)) for mode, more in costs.ROUNDINGS.items())
            yield from (one for one in roundings if one[1].of(value) == wanted)


def _ranges(
    result: str, source: Amount, low: Amount, high: Amount, notations: list[tuple[float, Notation]]
) -> Iterator[Way]:
    between, width = result[low.end : high.start], high.value - low.value
    if not (_BETWEEN.fullmatch(between) and width > 0 and low.value <= source.value <= high.value):
        return
    unit = ONE.scaleb(-_places(high.value))
    # 10-20 may hold either of its ends; 10-19 and 11-20 hold both.
    shapes = ((width, "down", low.value), (width + unit, "down", low.value), (width, "up", high.value))
    for step, mode, anchor in (*shapes, (width + unit, "up", high.value)):
        rounding = Rounding(step, mode, anchor % step)
        cost = costs.NUMBER + costs.RANGE + source.cost + costs.RANGE_OFFSET * bool(rounding.offset)
        cost += costs.constant(between) + costs.OTHER_DECIMALS * (mode == "up")
        digits = plain(step).replace(".", "").strip("0")
        cost += costs.STEPS[digits] / 4 if digits in costs.STEPS else costs.CONSTANT_DIGIT * len(digits)
        for more, notation in notations:
            one = NumberRange(source.point, notation, rounding, low.value - anchor, high.value - anchor, between)
            if one.run(f"{source.value:f}".replace(".", source.point)) == result[low.start : high.end]:
                yield cost + more, (one,)
