"""Equations from a file, a line each: TSV, CSV, JSON lines, the colon notation, or words between spaces."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from quartum.errors import QuartumError
from quartum.formats.delimited import SEPARATORS, split_rows
from quartum.formats.text import PathName, open_text

Splitter = Callable[[str], list[str]]

_SAMPLE = 50
_NAMES = ("a", "b", "c")
_NUMBERED_NAME = re.compile(r"(?:word|term)[ _]?([1-4])")
_FOURTH_NAMES = ("d", "answer", "expected", "solution", "gold", "target")
_COMMENT = re.compile(r"#|:\s")  # The second is how the Google analogy set heads its sections.
_DIVIDERS = (re.compile(r"(?<!\S)::?(?!\S)"), re.compile("::?"), re.compile("[:：]{1,2}"))


class Row(NamedTuple):
    line: int
    terms: tuple[str, ...]
    """A, B and C, and D where it is given; nothing on a bad line."""
    error: QuartumError | None = None


def read_equations(path: PathName, *, encoding: str = "utf-8") -> Iterator[Row]:
    """A row for each line but blank ones, comments, and a header with whatever stands above it."""
    with open_text(path, encoding) as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if line.strip(" \t\n,;|\xa0"))
        sample = list(islice(lines, _SAMPLE))
        split = _choose_splitter([line for _, line in sample])
        columns, body = _find_header(sample, split)
        for number, line in chain(body, lines):
            try:
                yield Row(number, _to_terms(split(line), columns))
            except QuartumError as error:
                if not _COMMENT.match(line):
                    yield Row(number, (), QuartumError(str(error), path=path, line=number))


def parse_notation(text: str) -> tuple[str, ...]:
    """The terms of `A : B :: C : D`, where D may be `?` or left out."""
    return _to_terms(_split_colons(text), None)


def _choose_splitter(sample: Sequence[str]) -> Splitter:
    """The notation in which most of the sample has three cells or more; of equals, the least likely by chance."""
    tabs, *others = (partial(_split_cells, separator=separator) for separator in SEPARATORS)
    splitters: list[Splitter] = [_split_json, tabs, _split_colons, *others]

    def fit(split: Splitter) -> int:
        return sum(len(_try(split, line)) >= 3 for line in sample)

    best = max(splitters, key=fit)
    return best if fit(best) else tabs if any("\t" in line for line in sample) else _split_words


def _try(split: Splitter, line: str) -> list[str]:
    with suppress(QuartumError):
        return split(line)
    return []


def _find_header(sample: list[tuple[int, str]], split: Splitter) -> tuple[list[int] | None, list[tuple[int, str]]]:
    """The columns that a header calls A, B, C and D, and the lines below it."""
    for index, (_, line) in enumerate(sample[:-1]):
        names = [_NUMBERED_NAME.sub(lambda name: " abcd"[int(name[1])], cell.casefold()) for cell in _try(split, line)]
        if split not in (_split_json, _split_colons) and set(_NAMES) <= set(names):
            fourth = [names.index(name) for name in _FOURTH_NAMES if name in names]
            return [*map(names.index, _NAMES), *fourth[:1]], sample[index + 1 :]
        if sum(map(bool, names)) >= 3:
            break
    return None, sample


def _to_terms(cells: list[str], columns: list[int] | None) -> tuple[str, ...]:
    if columns:
        if len(cells) <= max(columns[:3]):
            raise QuartumError(f"it has {len(cells)} of the header's columns. Give A, B and C.")
        cells = [cells[column] for column in columns if column < len(cells)]
    while len(cells) > 3 and cells[-1] in ("", "?", "？"):
        cells.pop()
    if len(cells) < 3:
        raise QuartumError(f"it has {len(cells)} of an equation's three terms. Give A, B and C.")
    if len(cells) > 4:
        raise QuartumError(f"it has {len(cells)} cells. Give A, B, C and perhaps D, or name them so in a header.")
    return tuple(cells)


def _split_cells(line: str, separator: str) -> list[str]:
    cells = next(split_rows([line], separator))[1] if '"' in line else line.split(separator)
    return [cell.strip() for cell in cells]


def _split_words(line: str) -> list[str]:
    return [] if _COMMENT.match(line) else line.split()


def _split_colons(line: str) -> list[str]:
    """Colons between spaces divide the terms, which may then hold others; failing that, every colon does."""
    for divider in _DIVIDERS:
        if [len(colons) for colons in divider.findall(line)] in ([1, 2], [1, 2, 1]):
            return [term.strip() for term in divider.split(line)]
    raise QuartumError('this is not "A : B :: C : ?". Where a term has a colon, put spaces around the other colons.')


def _split_json(line: str) -> list[str]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, dict):
        named = {key.casefold(): term for key, term in value.items()}
        fourth = [named[name] for name in _FOURTH_NAMES if named.get(name) is not None]
        value = [*map(named.get, _NAMES), *fourth[:1]]
    if not isinstance(value, list) or not all(isinstance(term, str) for term in value):
        raise QuartumError('this is not a JSON equation. Write ["A", "B", "C"] or {"a": "A", "b": "B", "c": "C"}.')
    return value
