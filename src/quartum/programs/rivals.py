"""The best program answers, and the agreement of its rivals says how sure that is."""

from collections.abc import Sequence
from functools import cached_property
from math import exp, log

from quartum.programs.examples import Example, Row
from quartum.programs.program import Names, Ranked
from quartum.programs.results import Result
from quartum.programs.shapes import shape
from quartum.programs.validity import Check, checks_for
from quartum.programs.words import adds_letters, are_words

CALIBRATION = {"bias": 4.5, "examples": 1.0, "new input": -0.7, "new result": -1.6, "cost": -0.7, "words": -1.8}
"""Weights of the logistic function that gives the chance that some rival is right. `recipes.transform` fits them."""


class Rivals:
    def __init__(self, ranked: Sequence[Ranked], examples: Sequence[Example], names: Names, share: float = 1.0) -> None:
        """`share` is the part of the examples that the programs give."""
        self.programs = [program for _, program in ranked]
        self.cost, self.names, self.share = ranked[0].cost, names, share
        weights = [exp(self.cost - cost) for cost, _ in ranked]
        self._weights = [weight / sum(weights) for weight in weights]
        self._signs = {
            "bias": 1.0,
            "examples": log(len(examples)),
            "cost": log(1 + self.cost),
            "words": adds_letters(self.programs[0]) and are_words(examples),
        }
        self._read = sorted(self.programs[0].columns)
        self._input_shapes = {self._shape(row) for row, _ in examples}
        self._result_shapes = {shape(result) for _, result in examples}
        self._examples = examples

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "checks"}

    @cached_property
    def checks(self) -> list[Check]:
        """Those that every example passes."""
        found = checks_for(self.programs[0], self._examples)
        return [check for check in found if all(check(*one) for one in self._examples if one.result)]

    def admitted(self, row: Row, text: str | None) -> str | None:
        """What a program gives for a row, or None if that cannot be its result."""
        return None if text and not all(check(row, text) for check in self.checks) else text

    @cached_property
    def reasons(self) -> list[str]:
        return [f"The result is {program.describe(self.names)}." for program in self.programs]

    def results(self, row: Row) -> list[Result]:
        """The best program's result, then the others that rivals give; nothing where the best does not fit."""
        shares = self.shares(row)
        if not shares:
            return []
        (text, (agreement, _)), *others = shares.items()
        trust = self.share / (1 + exp(-sum(CALIBRATION[name] * sign for name, sign in self.signs(row, text).items())))
        confidence = trust * agreement
        rest = (Result(other, min(confidence, trust * share), self.reasons[first]) for other, (share, first) in others)
        return [Result(text, confidence, self.reasons[0]), *sorted(rest, key=lambda result: -result.confidence)]

    def shares(self, row: Row) -> dict[str, tuple[float, int]]:
        """For each result, the weight of the programs that give it, and the first of them."""
        shares: dict[str, tuple[float, int]] = {}
        for number, (program, weight) in enumerate(zip(self.programs, self._weights, strict=True)):
            if (text := self.admitted(row, program.run(row))) is not None:
                share, first = shares.get(text, (0.0, number))
                shares[text] = share + weight, first
            elif number == 0:
                break
        return shares

    def signs(self, row: Row, text: str) -> dict[str, float]:
        """What speaks for or against all the rivals at once."""
        return self._signs | {
            "new input": self._shape(row) not in self._input_shapes,
            "new result": shape(text) not in self._result_shapes,
        }

    def _shape(self, row: Row) -> tuple[str, ...]:
        return tuple(shape(row[column]) for column in self._read)
