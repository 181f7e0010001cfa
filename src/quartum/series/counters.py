"""Equations in which a number, a name or a lone letter moves, alone or inside text: `page 9 : page 10 :: img09.png`."""

import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import log2
from typing import NamedTuple

from quartum.series.edits import MAX_STEP
from quartum.series.orders import NUMBERS, Order, Orders, digit_order, is_number, padding
from quartum.series.reading import OPPOSITE, OVERRUN_FIT, Reading, case_of, moves

# The odds of each rule against chance. They are a judgement of what people mean, and were not fitted.
_NEXT, _PLAIN, _ROUGH, _REMOTE = map(log2, (30, 6, 1.5, 0.25))
_TIMES, _POWER = log2(8), log2(10)
_IN_TEXT = 2.0
"""What a product or a power loses inside text, where numbers mostly count things off."""
_MAX_CHANGES = 12


class Move(NamedTuple):
    """A token of C, moved by one rule."""

    rule: str
    reading: Reading


class Setting(NamedTuple):
    is_bare: bool
    """Whether A and C are one token each."""
    has_letters: bool
    exchanged: bool


def read_counters(a: str, b: str, c: str, orders: Orders, *, exchanged: bool) -> Iterator[Reading]:
    """The readings in which A and B are the same text but for some counters, and C's counters move likewise."""
    old, new, target = orders.words(a), orders.words(b), orders.words(c)
    if len(old) != len(new) or _rearranges(old, target if exchanged else new):
        return
    changed = [at for at in range(len(old)) if old[at] != new[at]]
    is_bare = len(old) == len(target) == 1
    setting = Setting(is_bare, any(map(str.isalpha, a)), exchanged)
    if len(changed) > _MAX_CHANGES:
        return
    old_sorts, target_sorts = ([_sort_of(token, orders) for token in tokens] for tokens in (old, target))
    letters_count = len(old) == 1 or "number" in old_sorts
    replaced, choices = list(target), {}
    for at in changed:
        is_counter = old_sorts[at] and (old_sorts[at] != "letter" or letters_count)
        place, fit = (0, 1.0) if is_bare else _counterpart(at, old, target, old_sorts, target_sorts, exchanged)
        found = list(_moves(old[at], new[at], target[place], orders, setting)) if is_counter and fit else []
        if found and place not in choices:
            choices[place] = [Move(rule, reading._replace(fit=reading.fit * fit)) for rule, reading in found]
        elif len(old) == len(target) and old[at] == target[at]:
            replaced[at] = new[at]
        else:
            return
    for rule in dict.fromkeys(move.rule for found in choices.values() for move in found):
        chosen = [next((move.reading for move in found if move.rule == rule), None) for found in choices.values()]
        readings = list(filter(None, chosen))
        if len(readings) == len(choices):
            texts = dict(zip(choices, (reading.text for reading in readings), strict=True))
            reasons = dict.fromkeys(reading.reason for reading in readings)
            reason = ", and ".join(reasons)
            yield Reading(
                "".join(texts.get(at, token) for at, token in enumerate(replaced)),
                min(reading.bits for reading in readings) - (len(reasons) - 1),
                f"{reason[0].upper()}{reason[1:]}.",
                min(reading.fit for reading in readings),
            )


def _sort_of(token: str, orders: Orders) -> str:
    found = orders.holding([token]) if orders.is_symbol(token) else []
    return found[0][0].sort if found else ""


def _rearranges(old: list[str], new: list[str]) -> bool:
    """Whether numbers change places, as in two ways to write a date."""
    before, after = ([NUMBERS.place(token) for token in tokens if is_number(token)] for tokens in (old, new))
    pairs, known = [(x, y) for x, y in zip(before, after, strict=False) if x != y], set(before)
    by_one_rule = len({y - x for x, y in pairs}) < 2 or all(x * pairs[0][1] == y * pairs[0][0] for x, y in pairs)
    return not by_one_rule and any(y in known for _, y in pairs)


def _counterpart(
    at: int, old: list[str], target: list[str], old_sorts: list[str], target_sorts: list[str], exchanged: bool
) -> tuple[int, float]:
    """Which token of C answers to one of A, and how surely."""
    own, theirs = ([i for i, sort in enumerate(sorts) if sort == old_sorts[at]] for sorts in (old_sorts, target_sorts))
    if len(own) == len(theirs):
        return theirs[own.index(at)], 1.0
    if exchanged or not theirs:
        return 0, 0.0
    same_label = [i for i in theirs if at and target[max(0, i - 2) : i] == old[max(0, at - 2) : at]]
    if len(same_label) == 1 or len(theirs) == 1:
        return (same_label or theirs)[0], 0.9
    from_end = len(own) - own.index(at)
    return (theirs[-from_end], 0.6) if from_end <= len(theirs) else (0, 0.0)


def _moves(a: str, b: str, c: str, orders: Orders, setting: Setting) -> Iterator[Move]:
    pairs = product(orders.holding({a, b}, [c])[:1], orders.holding([c], {a, b}))
    for rival, ((order, _), (target_order, rank)) in enumerate(pairs):
        if order is target_order is NUMBERS:
            yield from _calculate(a, b, c, setting)
        elif reading := _step(a, b, c, order, target_order, setting):
            yield Move(f"rival {rival}" if rival else "sum", reading._replace(bits=reading.bits + rank))


def _step(a: str, b: str, c: str, order: Order, target_order: Order, setting: Setting) -> Reading | None:
    """C moved along its order as far as A was along its own."""
    start, end, place = order.place(a), order.place(b), target_order.place(c)
    # As in `March : 3 :: July` and `Monday : Montag :: Friday`.
    translates = setting.exchanged and start - (order is NUMBERS) == place - (target_order is NUMBERS)
    gap = end - start if translates else order.gap(start, end)
    adds_a_mark = order.sort == "letter" and len({unicodedata.normalize("NFD", one)[0] for one in (a, b)}) == 1
    if not gap or adds_a_mark:
        return None
    if translates and order != target_order:
        bits = _NEXT + 2
    elif order == target_order and order.sort != "letter":
        bits = _NEXT
    elif abs(gap) == 1 or abs(end - start) <= MAX_STEP:
        bits = _NEXT if abs(gap) == 1 else _PLAIN
    elif order == target_order:
        bits = _ROUGH
    else:
        return None
    if order == target_order and order.sort == "letter" and gap == -1 and end == order.opposite(start) > start:
        return Reading(order.spell(order.opposite(place), c) or c, _PLAIN, OPPOSITE, OVERRUN_FIT)
    is_recased = order.sort == target_order.sort != "given" and case_of(a) != case_of(b)
    text = target_order.spell(place + gap, b if is_recased else c)
    may_change_year = not setting.is_bare and target_order.title == "the months" and not 0 <= place + gap < 12
    fit = 0.45 if may_change_year else OVERRUN_FIT if target_order.overruns(place + gap) else 1.0
    return Reading(text, bits, f"{_brief(c)} moves {moves(gap)} in {target_order.title}", fit) if text else None


def _calculate(a: str, b: str, c: str, setting: Setting) -> Iterator[Move]:
    """C with the same sum, product or power as made B of A."""
    x, y, z = map(NUMBERS.place, (a, b, c))
    gap = y - x
    reason = f"the number goes {'up' if gap > 0 else 'down'} by {_brief(abs(gap))}"
    rules = [("sum", z + gap, sum_bits(gap, setting.is_bare and len(a) == len(b)) + (z - y == gap), reason)]
    if not gap:
        rules = [("sum", z, _NEXT, "the number is written as in B")]
    elif x and y and not any(map(padding, (a, b, c))):
        ratio, loss = Fraction(y, x), _IN_TEXT * setting.has_letters
        size = max(abs(ratio.numerator), ratio.denominator)
        is_whole = 1 in (abs(ratio.numerator), ratio.denominator)
        if (z * ratio).denominator == 1 and (is_whole or size < 10):
            bits = (_TIMES if size <= 12 or _significant(size) == 1 else _ROUGH) - (not is_whole) * 1.5
            factor = _brief(ratio.numerator) + f"/{_brief(ratio.denominator)}" * (ratio.denominator > 1)
            rules.append(("product", int(z * ratio), bits - loss, f"the number is multiplied by {factor}"))
        for power, name in ((2, "squared"), (3, "cubed")):
            if x**power == y:
                is_also_plain = x in (2, 10)
                rules.append((name, z**power, _POWER - 2 * is_also_plain - loss, f"the number is {name}"))
    keeps_width = len(a) == len(b) == len(c) and (padding(a) or padding(b))
    width = len(b) if keeps_width or (len(a) != len(b) and padding(b)) else 0
    drops_padding = padding(a) and len(b) < len(a)
    like = b if drops_padding or digit_order(a[-1]) != digit_order(b[-1]) else c
    for rule, value, bits, reason in rules:
        if value >= 0 or setting.is_bare or min(x, y, z) < 0:
            yield Move(rule, Reading(NUMBERS.spell(value, like, width), bits, reason))


def sum_bits(gap: int, are_alike: bool = False) -> float:
    """How likely a difference is to be meant. A small or round one is, and one between numbers of the same length."""
    if abs(gap) <= 1:
        return _NEXT
    digits = _significant(abs(gap))
    return _PLAIN if digits < 10 else _ROUGH if digits < 100 or are_alike else _REMOTE


def _significant(number: int) -> int:
    """A positive number without the zeros at its end."""
    return NUMBERS.place(NUMBERS.spell(number, "1").rstrip("0"))


def _brief(value: int | str) -> str:
    text = f'"{value}"' if isinstance(value, str) else NUMBERS.spell(value, "1")
    return text if len(text) <= 24 else f"{text[:12]}…"
