"""Tests that may hold for some texts, `inside`, and for none of the others, `outside`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from quartum.programs.conditions import AtLeast, Edge, Has, Longer, OneOf, Test
from quartum.programs.costs import TESTS
from quartum.programs.shapes import classes
from quartum.programs.steps import tokens
from quartum.programs.steps.numbers import ONE, Rounding, read_number

MOST_WORDS = 12


def tests_of_form(inside: list[str], outside: list[str]) -> Iterator[tuple[float, Test]]:
    """Those that see only punctuation and the kinds of characters."""
    text = inside[0].strip()
    if not text:
        yield TESTS["blank"], one_of([""])
    marks = [tokens.literal(mark) for mark in dict.fromkeys(re.findall(r"[\W_]", text))]
    for kind in (*marks, tokens.WORD, tokens.DIGITS, tokens.LETTERS, tokens.CAPITAL, tokens.SMALL):
        if count := min(len(kind.spans(one)) for one in inside):
            least = 1 + max(len(kind.spans(one)) for one in outside)
            yield TESTS["count" if least > 1 else "delimiter" if kind in marks else "kind"], Has(kind, least)
            yield TESTS["size"], Has(kind, count, exactly=True)
    for at_end in (False, True) if text else ():
        edge = classes(text[-at_end])
        yield TESTS["edge"], Edge(edge, at_end, is_class=edge in "Aa9")


def tests_of_content(inside: list[str], outside: list[str]) -> Iterator[tuple[float, Test]]:
    text = inside[0].strip()
    yield TESTS["equal"] * len(set(inside)), one_of(inside)
    for word in islice(dict.fromkeys(re.findall(r"[^\W\d_]+|\d+", text)), MOST_WORDS):
        yield TESTS["word"] * (1 + 2 * word.isdigit()), Has(tokens.whole_word(word))
    for length in range(1, min(5, len(text))):
        for edge, at_end in ((text[:length], False), (text[-length:], True)):
            yield TESTS["edge"] * (1 + edge.isalnum()) + TESTS["each character"] * length, Edge(edge, at_end)
    yield TESTS["size"], Longer(max(len(one.strip()) for one in outside))
    yield TESTS["digits"], Longer(max(sum(map(str.isdecimal, one)) for one in outside), of_digits=True)
    above, below = ([value for one in texts if (value := read_number(one)) is not None] for texts in (inside, outside))
    if above and below and max(below) < min(above):
        yield TESTS["amount"], AtLeast(_roundest(max(below), min(above)))


def one_of(texts: list[str]) -> OneOf:
    return OneOf(frozenset(text.strip().casefold() for text in texts))


def _roundest(low: Decimal, high: Decimal) -> Decimal:
    """The number above `low` and up to `high` that people would most likely draw a line at."""
    powers = range(max(low.adjusted(), high.adjusted()) + 1, int(high.as_tuple().exponent), -1)
    steps = (ONE.scaleb(power) / half for power in powers for half in (1, 2))
    return next((line for step in steps if (line := Rounding(step, "down").of(high)) > low), high)
