"""Programs that choose a branch by a test of the row."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Protocol

from quartum.programs.examples import Row
from quartum.programs.program import Names, Program
from quartum.programs.shapes import classes
from quartum.programs.steps.numbers import plain, read_number
from quartum.programs.steps.step import quoted
from quartum.programs.steps.tokens import Kind

_CLASS_NAMES = {"A": "a capital", "a": "a small letter", "9": "a digit"}


class Test(Protocol):
    def holds(self, text: str) -> bool: ...

    def describe(self) -> str:
        """A verb phrase, such as `has a digit`."""


@dataclass(frozen=True, slots=True)
class Has:
    kind: Kind
    count: int = 1
    exactly: bool = False

    def holds(self, text: str) -> bool:
        count = len(self.kind.pattern.findall(text))
        return count == self.count if self.exactly else count >= self.count

    def describe(self) -> str:
        if self.count == 1 and not self.exactly:
            return f"has {'' if self.kind.name[0] == '“' else 'a '}{self.kind.name}"
        return f"has {'exactly' if self.exactly else 'at least'} {self.count} × {self.kind.name}"


@dataclass(frozen=True, slots=True)
class Edge:
    """The text starts or ends with a given text, or with a class of characters."""

    text: str
    at_end: bool
    is_class: bool = False

    def holds(self, text: str) -> bool:
        text = classes(text.strip()) if self.is_class else text.strip()
        return text.endswith(self.text) if self.at_end else text.startswith(self.text)

    def describe(self) -> str:
        what = _CLASS_NAMES[self.text] if self.is_class else quoted(self.text)
        return f"{'ends' if self.at_end else 'starts'} with {what}"


@dataclass(frozen=True, slots=True)
class OneOf:
    texts: frozenset[str]

    def holds(self, text: str) -> bool:
        return text.strip().casefold() in self.texts

    def describe(self) -> str:
        listed = " or ".join(quoted(text) if text else "empty" for text in sorted(self.texts)[:3])
        return f"is {listed}" + " or the like" * (len(self.texts) > 3)


@dataclass(frozen=True, slots=True)
class Longer:
    length: int
    of_digits: bool = False

    def holds(self, text: str) -> bool:
        return len(re.findall(r"\d", text) if self.of_digits else text.strip()) > self.length

    def describe(self) -> str:
        return f"has more than {self.length} {'digits' if self.of_digits else 'characters'}"


@dataclass(frozen=True, slots=True)
class AtLeast:
    least: Decimal

    def holds(self, text: str) -> bool:
        return (value := read_number(text)) is not None and value >= self.least

    def describe(self) -> str:
        return f"is at least {plain(self.least)}"


class Condition(Protocol):
    @property
    def columns(self) -> frozenset[int]: ...

    def holds(self, row: Row) -> bool: ...

    def describe(self, names: Names) -> str: ...


class OnColumn(NamedTuple):
    column: int
    test: Test

    @property
    def columns(self) -> frozenset[int]:
        return frozenset([self.column])

    def holds(self, row: Row) -> bool:
        return self.test.holds(row[self.column])

    def describe(self, names: Names) -> str:
        return f"where {names[self.column]} {self.test.describe()}"


class Fits(NamedTuple):
    """The rows that a program of the branch has a result for."""

    program: Program

    @property
    def columns(self) -> frozenset[int]:
        return self.program.columns

    def holds(self, row: Row) -> bool:
        return self.program.run(row) is not None

    def describe(self, names: Names) -> str:
        return "where the row has that"


@dataclass(frozen=True, slots=True)
class Choice:
    """The first branch whose condition holds, or else the last resort, if there is one."""

    branches: tuple[tuple[Condition, Program], ...]
    otherwise: Program | None

    @property
    def columns(self) -> frozenset[int]:
        read = [part.columns for branch in self.branches for part in branch]
        return frozenset().union(*read, self.otherwise.columns if self.otherwise else ())

    def run(self, row: Row) -> str | None:
        for condition, program in self.branches:
            if condition.holds(row):
                return program.run(row)
        return self.otherwise.run(row) if self.otherwise else None

    def describe(self, names: Names) -> str:
        phrases = [f"{program.describe(names)}, {condition.describe(names)}" for condition, program in self.branches]
        if self.otherwise:
            phrases.append(self.otherwise.describe(names))
        return "; else ".join(phrases)
