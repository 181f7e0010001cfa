"""How a term lays out its symbols: in groups, interleaved, and with or without something between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from string import punctuation
from typing import NamedTuple

from quartum.series.orders import Orders, is_number
from quartum.text.symbols import MAX_SYMBOLS

MAX_PERIOD = 12
"""Enough for two interleaved groups of three, with spaces."""
_LONG, _SHAPES_IF_LONG = 200, 3
_BRACKETS = frozenset(punctuation) - {"-"}

Strand = tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """All of a term but its strands. `aax bbx ccx` has the strand a, b, c in the block 0, 0, "x", " "."""

    block: tuple[int | str, ...]
    """What recurs: the number of a strand stands for its next symbol, and text for itself."""
    cut: int = 0
    """How much of the last block is left out."""
    counts: tuple[int, ...] = ()
    """How often each block is repeated, where the groups are large or differ in size."""
    frame: tuple[str, str] = ("", "")
    capitalised: bool = False

    def extended(self, size: int) -> "Layout":
        """With more blocks at the end, whose groups go on growing as the others do."""
        growths = {after - before for before, after in pairwise(self.counts)}
        if len(growths) != 1 or size <= len(self.counts):
            return self
        (growth,) = growths
        counts = tuple(self.counts[0] + at * growth for at in range(size))
        return replace(self, counts=counts) if counts[-1] > 0 and sum(counts) <= MAX_SYMBOLS else self

    def write(self, strands: Sequence[Sequence[str]]) -> str | None:
        """The term with these strands, or None if they do not fit."""
        counts = self.counts or (1,) * len(strands[0])
        if any(len(strand) != len(counts) for strand in strands):
            return None
        tokens = [
            part if isinstance(part, str) else strands[part][at]
            for at, count in enumerate(counts)
            for part in self.block * count
        ]
        text = "".join(tokens[: len(tokens) - self.cut])
        return (text[:1].upper() + text[1:] if self.capitalised else text).join(self.frame)


class Shape(NamedTuple):
    strands: tuple[Strand, ...]
    """The one or two sequences of symbols that may be runs."""
    layout: Layout
    by_character: bool


def shapes(term: str, orders: Orders) -> list[Shape]:
    """The ways to see a term as strands in a layout. Of a long term, only the simplest, to bound the time."""
    found = list(_all_shapes(term, orders))
    return found if len(term) < _LONG else sorted(found, key=lambda shape: len(shape.strands[0]))[:_SHAPES_IF_LONG]


def count_groups(symbols: Sequence[str]) -> tuple[Strand, tuple[int, ...]]:
    """The symbol and the size of each group: `aab` gives a, b and 2, 1."""
    strand, counts = zip(*((one, len(list(group))) for one, group in groupby(symbols)), strict=True)
    return strand, counts


def _all_shapes(term: str, orders: Orders) -> Iterator[Shape]:
    brackets = "".join(mark for mark in _BRACKETS.intersection(term) if not orders.is_symbol(mark))
    core = term.strip(brackets)
    if not core:
        return
    before, _, after = term.partition(core)
    capitalised = core[0].isupper() and core[1:].islower() and not (orders.given and core[0] in orders.given.symbols)
    characters, words = orders.characters(core[0].lower() + core[1:] if capitalised else core), orders.words(core)
    has_numbers = len(words) > 1 and any(is_number(word) and len(word) > 1 for word in words)
    for tokens in [words] if has_numbers else [characters] if words == characters else [characters, words]:
        for period in range(1, min(MAX_PERIOD, max(1, len(tokens) - 1)) + 1):
            if found := _in_blocks(tokens, period, orders):
                strands, layout = found
                by_character = tokens is characters
                layout = replace(layout, frame=(before, after), capitalised=capitalised and by_character)
                yield Shape(strands, layout, by_character)
                symbols, counts = count_groups(strands[0])
                are_uneven_or_large = len(set(counts)) > 1 or (len(counts) > 1 and counts[0] > 3)
                if len(strands) == 1 and are_uneven_or_large:
                    yield Shape((symbols,), replace(layout, counts=counts), by_character)


def _in_blocks(tokens: list[str], period: int, orders: Orders) -> tuple[tuple[Strand, ...], Layout] | None:
    if len(list(islice(groupby(filter(orders.is_symbol, tokens[:period])), 3))) > 2:  # As below, but sooner.
        return None
    columns = [tuple(tokens[start::period]) for start in range(period)]
    groups = [column for column, _ in groupby(column for column in columns if orders.is_symbol(column[0]))]
    if not 1 <= len(groups) <= 2 or any(len(set(column)) > 1 for column in columns if column not in groups):
        return None
    strands = tuple(groups if len(groups) == 1 else (column for column in groups if len(set(column)) > 1))
    blocks = len(columns[0])
    # Any four letters are two strands of two, so it takes more to show interleaving.
    too_short = len(groups) == 2 and min(map(len, groups)) < 2 + (len(strands) == 2 and "".join(tokens).isalpha())
    if not strands or too_short or any(len(strand) != blocks for strand in strands):
        return None
    block = tuple(strands.index(column) if column in strands else column[0] for column in columns)
    return strands, Layout(block, cut=blocks * period - len(tokens))
