"""Rows and examples as the learner holds them, checked and in one Unicode form."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.programs import limits

Input = str | Sequence[str]
"""A text, or one for each of several columns."""
Row = tuple[str, ...]

Columns = int | tuple[int, ...]
"""The index of a column, or of several that are read as one text."""

BETWEEN_CELLS = "\x1f"
"""Parts the cells of such a text. It is ASCII's unit separator, which counts as white space."""


class Example(NamedTuple):
    row: Row
    result: str


class ConflictError(QuartumError):
    """One input with two results. `first` and `second` are the indexes of the two examples."""

    first = second = 0


def cell(row: Row, column: Columns) -> str:
    return row[column] if isinstance(column, int) else BETWEEN_CELLS.join([row[one] for one in column])


def indexes(column: Columns) -> tuple[int, ...]:
    return (column,) if isinstance(column, int) else column


def composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def as_row(given: object, width: int | None = None) -> Row:
    cells = (given,) if isinstance(given, str) else given
    if not isinstance(cells, tuple | list) or not cells or not all(isinstance(one, str) for one in cells):
        raise QuartumError(f"an input is {given!r:.80}. Give a text, or a tuple of texts for several columns.")
    if width is not None and len(cells) != width:
        raise QuartumError(
            f"the input {given!r:.80} has {len(cells)} column(s), and the first example has {width}. Give all the same."
        )
    return tuple(map(composed, cells))


def checked(given: Iterable[tuple[Input, str]]) -> list[Example]:
    """The distinct examples, in their order."""
    seen: dict[Row, tuple[int, str]] = {}
    width = None
    for index, pair in enumerate(given):
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not isinstance(pair[1], str):
            raise QuartumError(f"example {index + 1} is {pair!r:.80}. Give an input and its result, as text.")
        row, result = as_row(pair[0], width), composed(pair[1])
        width = len(row)
        _check_size(index, row, result)
        first, earlier = seen.setdefault(row, (index, result))
        if earlier != result:
            error = ConflictError(
                f"examples {first + 1} and {index + 1} give {pair[0]!r:.80} two results, {earlier!r:.80} and "
                f"{result!r:.80}. Correct or remove one."
            )
            error.first, error.second = first, index
            raise error
        if len(seen) > limits.EXAMPLES:
            raise QuartumError(f"there are more than {limits.EXAMPLES:,} examples, which is the limit. Give fewer.")
    if not seen:
        raise QuartumError("there are no examples. Give at least one input with its result.")
    return [Example(row, result) for row, (_, result) in seen.items()]


def _check_size(index: int, row: Row, result: str) -> None:
    if len(row) > limits.COLUMNS:
        raise QuartumError(f"the examples have {len(row):,} columns, and the limit is {limits.COLUMNS}. Give fewer.")
    if (length := max(sum(map(len, row)), len(result))) > limits.LENGTH:
        raise QuartumError(
            f"example {index + 1} has {length:,} characters, and the limit is {limits.LENGTH:,}. "
            "Give a shorter one, or only the columns that matter."
        )
