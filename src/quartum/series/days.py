"""Dates whose month has a name, and whose days carry into it: `March 1 : March 2 :: March 31`."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from quartum.series.orders import NUMBERS, Order, Orders
from quartum.series.quantities import DAYS_REASON, SURE_BITS
from quartum.series.reading import Reading

_COMMON_YEAR = 2001


class NamedDate(NamedTuple):
    """A text with one month, one day and at most one year."""

    tokens: list[str]
    places: list[int]
    """Of the month, the day and any year, among the tokens."""
    months: Order
    value: date

    def rewritten(self, value: date) -> str:
        tokens = list(self.tokens)
        month, *numbers = self.places
        tokens[month] = self.months.spell(value.month - 1, tokens[month]) or ""
        for place, number in zip(numbers, (value.day, value.year), strict=False):
            tokens[place] = NUMBERS.spell(number, tokens[place])
        return "".join(tokens)


def read_days(a: str, b: str, c: str, orders: Orders) -> Iterator[Reading]:
    """C moved by the days between A and B, which must be written alike."""
    terms = [orders.words(term) for term in (a, b, c)]
    names = {token for tokens in terms for token in tokens if _is_month(token, orders)}
    first, second, third = (_named_date(tokens, names, orders) for tokens in terms)
    if first and second and third and first.value.day != second.value.day and first.rewritten(second.value) == b:
        days = (second.value - first.value).days
        has_year = len(first.places) == 3
        nearer_way_round = (days + 182) % 365 - 182
        with suppress(OverflowError):
            moved = third.value + timedelta(days if has_year else nearer_way_round)
            yield Reading(third.rewritten(moved), SURE_BITS, DAYS_REASON)


def _is_month(token: str, orders: Orders) -> bool:
    return token.isalpha() and any(order.title == "the months" for order, _ in orders.holding([token])[:1])


def _named_date(tokens: list[str], names: set[str], orders: Orders) -> NamedDate | None:
    """`names` has the months of all three terms, which together tell the language."""
    months = [at for at, token in enumerate(tokens) if token in names]
    days = [at for at, token in enumerate(tokens) if token.isdecimal() and len(token) <= 2]
    years = [at for at, token in enumerate(tokens) if token.isdecimal() and len(token) == 4]
    if len(months) != 1 or len(days) != 1 or len(years) > 1:
        return None
    name, day = tokens[months[0]], int(tokens[days[0]])
    order, _ = orders.holding([name], names)[0]
    try:
        value = date(int(tokens[years[0]]) if years else _COMMON_YEAR, order.place(name) + 1, day)
    except ValueError:
        return None
    return NamedDate(tokens, months + days + years, order, value)
