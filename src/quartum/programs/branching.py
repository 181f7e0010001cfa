"""Where no one program gives every example: group the examples by program, and tell the groups apart by tests."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from quartum.programs import costs, limits
from quartum.programs.conditions import AtLeast, Choice, Condition, Edge, Has, Longer, OneOf, Test
from quartum.programs.evidence import Witnesses
from quartum.programs.examples import Example, Row
from quartum.programs.lattice import Budget
from quartum.programs.program import Program, Ranked
from quartum.programs.search import search
from quartum.programs.shapes import classes, likeness, shape
from quartum.programs.steps import tokens
from quartum.programs.steps.numbers import read_number

MOST_COMPARED = 8
"""Examples of a group that a row is compared with."""
MOST_WORDS = 12
RIVAL_CONDITIONS = 4


@dataclass
class Group:
    examples: list[Example]
    programs: list[Ranked]

    @property
    def program(self) -> Program:
        return self.programs[0].program


def grouped(examples: Sequence[Example], budget: Budget) -> list[Group] | None:
    """Groups that one program each serves, the largest first; None if it takes too many, or too much work."""
    groups: list[Group] = []
    for example in examples:
        if served := next((group for group in groups if group.program.run(example.row) == example.result), None):
            served.examples.append(example)
            continue
        if not (alone := search([example], [], budget)):
            return None
        joined = [(search([example, *group.examples], [], budget), group) for group in groups]
        extra = [(found[0].cost - group.programs[0].cost, found, group) for found, group in joined if found]
        cost, found, group = min(extra, key=itemgetter(0), default=(0.0, [], None))
        if group and cost < alone[0].cost + costs.BRANCH:
            group.examples, group.programs = [example, *group.examples], found
        elif len(groups) < limits.BRANCHES:
            groups.append(Group([example], alone))
        else:
            return None
    return sorted(groups, key=lambda group: -len(group.examples))


def choices(groups: list[Group], others: list[Row], budget: Budget) -> list[Ranked]:
    """Programs with a branch for each group, cheapest first, or none if no tests tell the groups apart."""
    witnesses = Witnesses(others)
    nearest = [_nearest(row, groups) for row in witnesses.rows]
    votes = list(zip(witnesses.rows, witnesses.weights, nearest, strict=True))
    left = list(groups)
    decided: list[tuple[Group, list[tuple[float, Condition]]]] = []
    while len(left) > 1:
        separable = [(group, found) for group in left if (found := _conditions(group, left, votes))]
        if not separable:
            return []
        group, found = min(separable, key=lambda pair: pair[1][0][0])
        decided.append((group, found))
        left = [one for one in left if one is not group]
        votes = [vote for vote in votes if not found[0][1].holds(vote[0])]

    # Each branch is learned again, with the rows that it will get as its evidence.
    options: list[list[tuple[float, Condition | None, Program]]] = []
    for group, conditions in [*decided, (left[0], _last_condition(left[0], groups))]:
        best = conditions[0][1]
        own = [row for row in others if best is None or best.holds(row)]
        others = [row for row in others if best is not None and not best.holds(row)]
        programs = (own and search(group.examples, own, budget)) or group.programs
        options.append(
            [(cost + programs[0].cost, condition, programs[0].program) for cost, condition in conditions]
            + [(conditions[0][0] + cost, best, program) for cost, program in programs[1 : limits.RIVALS // 2]]
        )
    firsts = [ways[0] for ways in options]
    rivals = ([*firsts[:at], way, *firsts[at + 1 :]] for at, ways in enumerate(options) for way in ways[1:])
    return sorted(map(_choice, (firsts, *rivals)), key=itemgetter(0))[: limits.RIVALS]


def _choice(ways: list[tuple[float, Condition | None, Program]]) -> Ranked:
    branches = tuple((condition, program) for _, condition, program in ways if condition)
    otherwise = None if ways[-1][1] else ways[-1][2]
    return Ranked(sum(map(itemgetter(0), ways)) + costs.BRANCH * (len(ways) - 1), Choice(branches, otherwise))


def _last_condition(group: Group, groups: list[Group]) -> Sequence[tuple[float, Condition | None]]:
    """None, so that the last group takes all other rows; but a table of codes says nothing of a code that it lacks."""
    rows = [row for one in groups for row, _ in one.examples]
    is_table = not any(one.program.columns for one in groups) and len({shape("".join(row)) for row in rows}) == 1
    if is_table and len(rows) == len(groups) and len(rows[0]) == 1:
        return [(0.0, Condition(0, OneOf(frozenset([group.examples[0].row[0].strip().casefold()]))))]
    return [(0.0, None)]


def _nearest(row: Row, groups: list[Group]) -> Group:
    """The group with the example most like the row, in its input and in the shape of the result that it would get."""

    def closeness(group: Group) -> float:
        results = {shape(text) for _, program in group.programs if (text := program.run(row)) is not None}
        return max(
            sum(map(likeness, row, example.row)) / len(row)
            + 0.1 * bool(results)
            + 0.2 * (shape(example.result) in results)
            for example in group.examples[:MOST_COMPARED]
        )

    return max(groups, key=closeness)


def _conditions(
    group: Group, groups: list[Group], votes: list[tuple[Row, float, Group]]
) -> list[tuple[float, Condition]]:
    """The cheapest conditions that hold for all of a group's examples, and for none of the other groups'."""
    inside = [row for row, _ in group.examples]
    outside = [row for one in groups if one is not group for row, _ in one.examples]
    found = []
    for column in range(len(inside[0])):
        for cost, test in _tests([row[column] for row in inside], [row[column] for row in outside]):
            condition = Condition(column, test)
            if all(map(condition.holds, inside)) and not any(map(condition.holds, outside)):
                unlike = sum(weight for row, weight, nearest in votes if condition.holds(row) != (nearest is group))
                found.append((cost + costs.UNLIKE_BRANCH * unlike, condition))
    return sorted(found, key=itemgetter(0))[:RIVAL_CONDITIONS]


def _tests(inside: list[str], outside: list[str]) -> Iterator[tuple[float, Test]]:
    text, cost = inside[0].strip(), costs.TESTS
    yield (
        cost["equal"] * len(set(inside)) if text else cost["blank"],
        OneOf(frozenset(one.strip().casefold() for one in inside)),
    )
    marks = [tokens.literal(mark) for mark in dict.fromkeys(re.findall(r"[\W_]", text))]
    for kind in (*marks, tokens.WORD, tokens.DIGITS, tokens.LETTERS, tokens.CAPITAL, tokens.SMALL):
        if count := min(len(kind.spans(one)) for one in inside):
            least = 1 + max(len(kind.spans(one)) for one in outside)
            yield cost["count" if least > 1 else "delimiter" if kind in marks else "kind"], Has(kind, least)
            yield cost["size"], Has(kind, count, exactly=True)
    for word in islice(dict.fromkeys(re.findall(r"[^\W\d_]+|\d+", text)), MOST_WORDS):
        yield cost["word"] + cost["word"] * word.isdigit(), Has(tokens.literal(word))
    for at_end in (False, True) if text else ():
        if (kind_of_edge := classes(text[-at_end])) in "Aa9":
            yield cost["edge"], Edge(kind_of_edge, at_end, is_class=True)
        for length in range(1, 5):
            edge = text[-length:] if at_end else text[:length]
            yield cost["edge"] + cost["edge"] * edge.isalnum() + 0.1 * length, Edge(edge, at_end)
    yield cost["size"], Longer(max(len(one.strip()) for one in outside))
    yield cost["size"] - 0.2, Longer(max(sum(map(str.isdecimal, one)) for one in outside), of_digits=True)
    values = [value for one in inside if (value := read_number(one)) is not None]
    if len(values) == len(inside):
        yield cost["size"], AtLeast(min(values))
