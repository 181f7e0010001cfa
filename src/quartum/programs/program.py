"""A program joins parts. A part is a constant, or a column that is cut and then edited."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from quartum.programs.examples import BETWEEN_CELLS, Columns, Row, cell, indexes
from quartum.programs.steps.dates import Date, DateRange
from quartum.programs.steps.numbers import Number, NumberRange
from quartum.programs.steps.step import INPUT, Step, quoted
from quartum.programs.steps.tokens import WORD, Kind

_KINDS = {Date: "date", DateRange: "date", Number: "number", NumberRange: "number"}

Names = Sequence[str]
"""What each column is called in a description."""


class Program(Protocol):
    @property
    def columns(self) -> frozenset[int]:
        """The columns that it reads."""

    def run(self, row: Row) -> str | None:
        """The result, or None where the program does not fit the row."""

    def describe(self, names: Names) -> str:
        """A noun phrase for its result."""


class Ranked(NamedTuple):
    cost: float
    program: Program


@dataclass(frozen=True, slots=True)
class Chain:
    column: Columns
    cuts: tuple[Step, ...] = ()
    edits: tuple[Step, ...] = ()
    may_be_empty: bool = False

    @property
    def kind(self) -> str:
        """What it takes its text for: "text", "number" or "date"."""
        return _KINDS.get(type(self.edits[-1]), "text") if self.edits else "text"

    def compile(self) -> Callable[[str], str | None]:
        """A function from the column's text to the part."""
        runs = [step.run for step in (*self.cuts, *self.edits)]
        if len(runs) == 1:
            return runs[0]

        def run_all(text: str) -> str | None:
            for run in runs:
                if (after := run(text)) is None:
                    return None
                text = after
            return text

        return run_all

    def describe(self, names: Names) -> str:
        phrase = BETWEEN_CELLS.join(names[one] for one in indexes(self.column))
        for step in (*self.cuts, *self.edits):
            phrase = step.describe(phrase)
        return phrase.replace(BETWEEN_CELLS, " and ")


class Need(NamedTuple):
    """A column must have so many tokens, or else parts that count from its two ends would take the same one."""

    column: int
    kind: Kind
    least: int


class Join:
    """Constants and chains, one after another."""

    def __init__(self, parts: Sequence[str | Chain], needs: Sequence[Need] = ()) -> None:
        self.parts, self.needs = tuple(parts), tuple(needs)
        self.chains = [part for part in parts if isinstance(part, Chain)]
        self.columns = frozenset(one for chain in self.chains for one in indexes(chain.column))
        self.run = self._compile()

    def __reduce__(self) -> tuple[type["Join"], tuple[object, ...]]:
        return Join, (self.parts, self.needs)

    def describe(self, names: Names) -> str:
        phrases = [quoted(part) if isinstance(part, str) else part.describe(names) for part in self.parts]
        return ", then ".join(phrases) or "nothing"

    def _compile(self) -> Callable[[Row], str | None]:
        constants = [""]
        for part in self.parts:
            if isinstance(part, str):
                constants[-1] += part
            else:
                constants.append("")
        lead = constants[0]
        links = [
            (chain.column, chain.compile(), chain.may_be_empty, after)
            for chain, after in zip(self.chains, constants[1:], strict=True)
        ]
        needs = [(column, str.split if kind is WORD else kind.pattern.findall, n) for column, kind, n in self.needs]

        def run(row: Row) -> str | None:
            for index, tokens, least in needs:
                if len(tokens(row[index])) < least:
                    return None
            result = lead
            for column, part_of, may_be_empty, after in links:
                part = part_of(row[column] if type(column) is int else cell(row, column))
                if part:
                    result = f"{result}{part}{after}"
                elif may_be_empty and part is not None:
                    result += after
                else:
                    return None
            return result

        return run


def default_names(width: int) -> Names:
    return [INPUT] if width == 1 else [f"column {number}" for number in range(1, width + 1)]
