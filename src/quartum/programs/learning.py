"""Learn from examples: one program if there is one, else branches, else a vote."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from quartum.base.errors import QuartumError
from quartum.programs import costs, limits
from quartum.programs.branching import Group, choices, grouped
from quartum.programs.examples import Example, Input, Row, as_row, checked, composed
from quartum.programs.lattice import Budget
from quartum.programs.program import Join, Names, Program, default_names
from quartum.programs.results import Result
from quartum.programs.rivals import Rivals
from quartum.programs.search import search
from quartum.programs.words import Vote, adds_letters, are_words


@dataclass
class Learned:
    """What some examples teach. It pickles."""

    examples: list[Example]
    model: Rivals | Vote | None

    @property
    def width(self) -> int:
        return len(self.examples[0].row)

    @property
    def program(self) -> Program | None:
        return self.model.programs[0] if isinstance(self.model, Rivals) else None

    @property
    def description(self) -> str:
        if isinstance(self.model, Vote):
            return f"Each word changes as the most similar of the {len(self.examples):,} examples do."
        if self.model is None:
            return "No program gives these results from these inputs."
        exceptions = round(len(self.examples) * (1 - self.model.share))
        note = f" {exceptions:,} of the examples {'does' if exceptions == 1 else 'do'} not follow this."
        return self.model.reasons[0] + note * bool(exceptions)

    @property
    def columns(self) -> tuple[int, ...]:
        """Those that the results come from."""
        read = self.program.columns if self.program else {0} if self.model else set()
        return tuple(sorted(read))

    @property
    def cost(self) -> float:
        """Of the best program, in nats."""
        return self.model.cost if isinstance(self.model, Rivals) else float("inf")

    @property
    def saving(self) -> float:
        """In nats, how much less the best program costs than its results would as constants."""
        return sum(map(costs.constant, {result for _, result in self.examples})) - self.cost

    @property
    def constants(self) -> list[str]:
        """Those of the best program, if it has no condition."""
        return [part for part in self.program.parts if isinstance(part, str)] if isinstance(self.program, Join) else []

    @property
    def kinds(self) -> frozenset[str]:
        """Of "text", "date", "number", "words" and "condition", those that the results come by."""
        if isinstance(self.program, Join):
            return frozenset(chain.kind for chain in self.program.chains)
        return frozenset(["condition" if self.program else "words"] if self.model else [])

    def results(self, given: Input) -> list[Result]:
        """The results for a row, best first; none where nothing fits it."""
        row = as_row(given, self.width)
        if row in self._given:
            return [Result(self._given[row], 1.0, "It is one of the examples.")]
        return self.model.results(row) if self.model else []

    def text_function(self) -> Callable[[Input], str | None]:
        """A function from a row to its best result alone, at the least cost for each row."""
        model, width = self.model, self.width

        def by_results(given: Input) -> str | None:
            return next((result.text for result in self.results(given)), None)

        if not isinstance(model, Rivals) or model.share < 1:
            return by_results
        best = model.programs[0].run
        run = (lambda row: model.admitted(row, best(row))) if model.checks else best

        def by_program(given: Input) -> str | None:
            if width == 1 and type(given) is str:
                return run((given if given.isascii() else composed(given),))
            return run(as_row(given, width))

        return by_program

    @cached_property
    def _given(self) -> dict[Row, str]:
        return dict(self.examples)


def learn(examples: Iterable[tuple[Input, str]], others: Sequence[Input] = (), names: Names | None = None) -> Learned:
    """`others` are rows that have no result yet, and `names` what a description calls the columns."""
    shown = checked(examples)
    width = len(shown[0].row)
    if names is not None and len(names) != width:
        raise QuartumError(f"there are {len(names)} names for {width} column(s). Give one for each.")
    return Learned(shown, _model(shown, _sample(others, shown), names or default_names(width)))


def _sample(others: Sequence[Input], examples: list[Example]) -> list[Row]:
    """Distinct rows from all over the column, without the examples, empty rows and very long ones."""
    count = min(len(others), limits.SAMPLE)
    rows = dict.fromkeys(as_row(others[at * len(others) // count], len(examples[0].row)) for at in range(count))
    given = {row for row, _ in examples}
    return [row for row in rows if row not in given and 0 < len("".join(row).strip()) <= limits.LENGTH]


def _model(examples: list[Example], others: list[Row], names: Names) -> Rivals | Vote | None:
    budget = Budget()
    found = search(examples, others, budget)
    if len(examples) == 1:
        # One result that owes nothing to its input teaches nothing of the others.
        copying = [one for one in found if one.program.columns]
        is_rule = copying and copying[0].cost < found[0].cost + costs.ALL_CONSTANT
        return Rivals(copying, examples, names) if is_rule else None
    if (not found or _respells(found[0].program)) and are_words(examples):
        # Phrases may be fields that are cut up, with a slip among them.
        are_phrases = not found and all(" " in text for (text,), _ in examples)
        rivals = _by_majority(grouped(examples, budget), len(examples), others, names, budget) if are_phrases else None
        return rivals if rivals and not adds_letters(rivals.programs[0]) else Vote(examples)
    if found and found[0].cost < costs.DOUBTFUL:
        return Rivals(found, examples, names)
    groups = grouped(examples, budget)
    if len(groups) > 1 and sum(len(group.examples) for group in groups) == len(examples):
        found = sorted(found + choices(groups, others, budget), key=itemgetter(0))[: limits.RIVALS]
    if found:
        return Rivals(found, examples, names)
    return _by_majority(groups, len(examples), others, names, budget)


def _by_majority(groups: list[Group], count: int, others: list[Row], names: Names, budget: Budget) -> Rivals | None:
    """An example that is like no other may be a slip or an exception, so the others outvote it."""
    common = [group for group in groups if len(group.examples) > 1]
    for voters in (common, common[:1]):
        majority = [example for group in voters for example in group.examples]
        if 2 * len(majority) <= count:
            break
        if len(voters) == 1:
            return Rivals(
                search(majority, others, budget) or voters[0].programs, majority, names, len(majority) / count
            )
        if found := choices(voters, others, budget):
            return Rivals(found, majority, names, len(majority) / count)
    return None


def _respells(program: Program) -> bool:
    """Whether it cuts or rewrites a word and adds letters to it, which may be right for only some words."""
    is_changed = isinstance(program, Join) and any(chain.cuts or chain.edits for chain in program.chains)
    return is_changed and adds_letters(program)
