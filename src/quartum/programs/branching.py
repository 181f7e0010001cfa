"""Where no one program gives every example: group the examples by program, and tell the groups apart by tests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

from quartum.programs import costs, limits
from quartum.programs.conditions import AtLeast, Choice, Condition, Fits, OnColumn, OneOf
from quartum.programs.evidence import Witnesses
from quartum.programs.examples import Example, Row
from quartum.programs.lattice import Budget
from quartum.programs.program import Join, Program, Ranked
from quartum.programs.proposing.tests import one_of, tests_of_content, tests_of_form
from quartum.programs.search import search
from quartum.programs.shapes import likeness, shape

MOST_COMPARED = 8
"""Examples of a group that a row is compared with."""
MOST_JOINED = 4
"""The largest groups, which a new example may join."""
RIVAL_CONDITIONS = 4
MANY = 3

Branch = tuple[float, Condition | None, Program]
"""With its cost. The last one may need no condition."""


@dataclass
class Group:
    examples: list[Example]
    programs: list[Ranked]

    @property
    def program(self) -> Program:
        return self.programs[0].program


def grouped(examples: Sequence[Example], budget: Budget) -> list[Group]:
    """Groups that one program each serves, the largest first. Past the limits, some examples are left out."""
    groups: list[Group] = []
    for example in examples:
        if served := next((group for group in groups if group.program.run(example.row) == example.result), None):
            served.examples.append(example)
        elif len(groups) < limits.BRANCHES and (alone := search([example], [], budget)):
            joined = [(search([example, *group.examples], [], budget), group) for group in groups[:MOST_JOINED]]
            extra = [(found[0].cost - group.programs[0].cost, found, group) for found, group in joined if found]
            cost, found, group = min(extra, key=itemgetter(0), default=(0.0, [], None))
            if group and cost < min(alone[0].cost, costs.SIMPLE) + costs.BRANCH:
                group.examples, group.programs = [example, *group.examples], found
            else:
                groups.append(Group([example], alone))
        groups.sort(key=lambda group: -len(group.examples))
    return groups


def choices(groups: list[Group], others: list[Row], budget: Budget) -> list[Ranked]:
    """Programs with a branch for each group, cheapest first, or none if no tests tell the groups apart."""
    if all(map(_is_by_rote, groups)):
        return []
    witnesses = Witnesses(others)
    weighed = zip(witnesses.rows, witnesses.weights, strict=True)
    votes = [(row, weight, nearest) for row, weight in weighed if (nearest := _nearest(row, groups))]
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
    options: list[list[Branch]] = []
    listed = next((found[0][1] for _, found in decided if _lists_inputs(found[0][1])), None)
    for group, conditions in [*decided, (left[0], _last_condition(left[0], groups, listed))]:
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
    overhead = costs.BRANCH * (len(groups) - 1) - _shared_cost([program for _, _, program in firsts])
    ranked = (Ranked(overhead + sum(map(itemgetter(0), ways)), _choice(ways)) for ways in (firsts, *rivals))
    return sorted(ranked, key=itemgetter(0))[: limits.RIVALS]


def _choice(ways: list[Branch]) -> Choice:
    branches = tuple((condition, program) for _, condition, program in ways if condition)
    return Choice(branches, None if ways[-1][1] else ways[-1][2])


def _shared_cost(programs: list[Program]) -> float:
    """What is saved by paying once for a part that several programs have."""
    parts = Counter(part for one in programs if isinstance(one, Join) for part in dict.fromkeys(one.parts))
    return sum(
        (count - 1) * (costs.constant(part) if isinstance(part, str) else costs.PART) for part, count in parts.items()
    )


def _is_by_rote(group: Group) -> bool:
    """Whether it is one example, whose program is hardly shorter than its result, and so no rule for other rows."""
    result = group.examples[0].result
    saving = costs.constant(result) - group.programs[0].cost
    return len(group.examples) == 1 and bool(result) and saving < costs.LEAST_SAVING


def _lists_inputs(condition: Condition) -> bool:
    return isinstance(condition, OnColumn) and isinstance(condition.test, OneOf) and len(condition.test.texts) > 1


def _last_condition(
    group: Group, groups: list[Group], listed: Condition | None
) -> Sequence[tuple[float, Condition | None]]:
    """None, so that the last group takes all other rows; but a list of labels does not say that there are no more.

    Nor does a label that another's inputs had to be `listed` for: that says nothing of new ones.
    """
    if isinstance(listed, OnColumn) and not group.program.columns:
        return [(0.0, OnColumn(listed.column, one_of([row[listed.column] for row, _ in group.examples])))]
    are_codes = all(len(one_of(["".join(row) for row, _ in one.examples]).texts) == 1 for one in groups)
    if (len(groups) == 2 and not are_codes) or any(one.program.columns for one in groups):
        return [(0.0, None)]
    return _conditions(group, groups, []) or [(0.0, OnColumn(0, one_of([row[0] for row, _ in group.examples])))]


def _nearest(row: Row, groups: list[Group]) -> Group | None:
    """The group with the example most like the row, in its input and in its result's shape; None for a tie."""

    def closeness(group: Group) -> float:
        results = {shape(text) for _, program in group.programs if (text := program.run(row)) is not None}
        return max(
            sum(map(likeness, row, example.row)) / len(row)
            + 0.1 * bool(results)
            + 0.2 * (shape(example.result) in results)
            for example in group.examples[:MOST_COMPARED]
        )

    (best, group), (second, _), *_ = sorted(((closeness(one), one) for one in groups), key=itemgetter(0), reverse=True)
    return group if best > second else None


def _conditions(
    group: Group, groups: list[Group], votes: list[tuple[Row, float, Group]]
) -> list[tuple[float, Condition]]:
    """The cheapest conditions that hold for all of a group's examples, and for none of the other groups'."""
    inside = [row for row, _ in group.examples]
    outside = [row for one in groups if one is not group for row, _ in one.examples]
    # Among many examples, some word or length always sets one apart, so only its form may.
    by_form_only = min(len(inside), len(outside)) == 1 and len(inside) + len(outside) > MANY
    # A lone result that follows no rule is the exception. It must not get all that a rule's examples do not spell.
    has_exception = not _is_by_rote(group) and any(map(_is_by_rote, groups))
    candidates: list[tuple[float, Condition]] = [
        (costs.TESTS["fits"] + cost - group.programs[0].cost, Fits(program)) for cost, program in group.programs
    ]
    for column in range(len(inside[0])):
        cells = [row[column] for row in inside], [row[column] for row in outside]
        of_content = () if by_form_only else tests_of_content(*cells)
        allowed = (pair for pair in of_content if not has_exception or isinstance(pair[1], AtLeast))
        tests = chain(tests_of_form(*cells), allowed)
        candidates += [(cost, OnColumn(column, test)) for cost, test in tests]
    found = []
    for cost, condition in candidates:
        if not any(map(condition.holds, outside)) and all(map(condition.holds, inside)):
            unlike = sum(weight for row, weight, nearest in votes if condition.holds(row) != (nearest is group))
            found.append((cost + costs.UNLIKE_BRANCH * unlike, condition))
    return sorted(found, key=itemgetter(0))[:RIVAL_CONDITIONS]
