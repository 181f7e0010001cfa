"""How one column follows from others: learned from the rows that have it, with the rest as evidence."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean
from typing import Self

from rapidfuzz.distance import Indel

from quartum.base.errors import QuartumError
from quartum.columns.extent import Extent
from quartum.columns.survey import Record, Survey
from quartum.formats.table_sheet import ERRORS
from quartum.programs import limits
from quartum.programs.examples import composed
from quartum.programs.learning import Learned, learn
from quartum.solving.transformation import Transformation

Input = str | tuple[str, ...]

LEAST_LIKENESS = 0.4
"""Words that share less of their letters are no forms of each other."""
CLEAR_SAVING, LEAST_SAVING = 1.0, -3.0
"""In nats: how much simpler than its results a program is if it clearly explains them, and if it may."""
_COMPARED_EXAMPLES = 30
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Task:
    """A column to complete, with those of its rows that the survey kept."""

    extent: Extent
    target: int
    sources: tuple[int, ...]
    examples: list[Record]
    gaps: list[Record]
    passed_over: Sequence[int] = ()
    """The other columns that are partly filled."""

    @classmethod
    def of(cls, survey: Survey, extent: Extent, target: int, sources: Sequence[int] = ()) -> Self:
        """Without `sources`, each column is one that has a text beside both an example and a gap."""
        examples, gaps = examples_and_gaps(survey, extent, target)
        others = [column for column in range(len(survey.filled)) if column != target]
        return cls(extent, target, (), examples, gaps).reading(sources or _usable(others, examples, gaps or examples))

    def reading(self, sources: Sequence[int]) -> Self:
        """The task with these sources, and the rows that have any."""
        examples, gaps = ([one for one in rows if any(map(one.text, sources))] for rows in (self.examples, self.gaps))
        return replace(self, sources=tuple(sources), examples=examples, gaps=gaps)

    def first(self, count: int) -> Self:
        """The task with only its first examples."""
        return replace(self, examples=self.examples[:count])

    def input_of(self, record: Record) -> Input:
        texts = tuple(map(record.text, self.sources))
        return texts if len(texts) > 1 else texts[0]

    def likeness(self, column: int) -> float:
        """From 0 to 1, how much the results are spelled like the texts of a column."""
        pairs = (
            (one.text(column).lower(), one.text(self.target).lower()) for one in self.examples[:_COMPARED_EXAMPLES]
        )
        return mean(Indel.normalized_similarity(*pair) for pair in pairs)

    def is_identifier(self, column: int) -> bool:
        """Whether a column numbers the rows."""
        texts = [one.text(column) for one in (*self.examples, *self.gaps)]
        return len(set(texts)) == len(texts) and all(any(map(str.isdigit, text)) for text in texts)

    def refuse_conflicts(self, columns: Sequence[int]) -> None:
        """Refuse two examples that are the same in these columns, and differ in their results."""
        seen: dict[tuple[str, ...], Record] = {}
        for one in self.examples:
            texts = tuple(composed(one.text(column)) for column in columns)
            first = seen.setdefault(texts, one)
            if any(texts) and composed(first.text(self.target)) != composed(one.text(self.target)):
                given = ", ".join(map(quoted, texts))
                results = " and ".join(quoted(example.text(self.target)) for example in (first, one))
                cause = f"lines {first.line} and {one.line} give two results for {given}: {results}."
                raise QuartumError(f"{cause} Correct one of them, or empty it.")

    def learn(self) -> Learned:
        if len(self.sources) > limits.COLUMNS:
            raise QuartumError(f"a result may come from {limits.COLUMNS} columns at most. Name them with --from.")
        for one in self.examples:
            if max(_length(one, self.sources), _length(one, [self.target])) > limits.LENGTH:
                cause = (
                    f"an example may have {limits.LENGTH:,} characters at most, and that on line {one.line} has more."
                )
                raise QuartumError(f"{cause} Give a shorter one.")
        self.refuse_conflicts(self.sources)
        pairs = [(self.input_of(one), one.text(self.target)) for one in self.examples]
        return learn(pairs, list(map(self.input_of, self.gaps)), list(map(self.extent.name, self.sources)))


class Plan:
    def __init__(self, task: Task) -> None:
        self.task, self.learned = task, task.learn()
        self.transformation = Transformation(self.learned)

    @classmethod
    def best(cls, task: Task) -> "Plan":
        """From all the sources, unless those of no use hide something: that the examples are words, or a conflict."""
        plan = cls(task)
        if len(task.sources) == 1:
            return plan
        if len(task.examples) > 1 and not plan.follows_plainly:
            read = cls(task.first(1)).read_columns
            telling = [column for column in task.sources if column in read or not task.is_identifier(column)]
            task.refuse_conflicts(telling if plan.follows or not read else read)
        nearest = max(task.sources, key=task.likeness)
        if len(task.examples) > 1 and (not plan.follows_plainly or plan.read_columns == [nearest]):
            with suppress(QuartumError):
                if (narrow := cls(task.reading([nearest]))).follows and "words" in narrow.learned.kinds:
                    return narrow
        with_input = [one for one in task.gaps if any(map(one.text, plan.read_columns or task.sources))]
        return plan if len(with_input) == len(task.gaps) else cls(replace(task, gaps=with_input))

    @property
    def read_columns(self) -> list[int]:
        """Those of the sources that the results come from."""
        return [self.task.sources[index] for index in self.transformation.columns]

    @property
    def follows(self) -> bool:
        """Whether the results clearly come from the sources."""
        return self._saves(CLEAR_SAVING)

    @property
    def follows_plainly(self) -> bool:
        """Whether one program gives every example, with no condition."""
        is_one_program = self.follows and self.learned.kinds.isdisjoint({"condition", "words"})
        return is_one_program and all(map(self.gives, self.task.examples))

    @cached_property
    def is_usable(self) -> bool:
        """False if the examples owe no more to their inputs than remarks do."""
        if "words" in self.learned.kinds or not self.read_columns:
            return self.follows
        first = self.task.examples[0]
        given = {word for column in self.read_columns for word in _WORD.findall(first.text(column).lower())}
        copies_a_word = not given.isdisjoint(_WORD.findall(first.text(self.task.target).lower()))
        return copies_a_word or self._saves(LEAST_SAVING) or "condition" in self.learned.kinds

    def gives(self, example: Record) -> bool:
        return self.transformation.text(self.task.input_of(example)) == composed(example.text(self.task.target))

    def doubtful(self, top: int = 3) -> list[Record]:
        """The gaps whose results would settle the most doubt."""
        gaps = self.task.gaps[:: 1 + len(self.task.gaps) // limits.SAMPLE]
        return [gaps[index] for index in self.transformation.doubts(list(map(self.task.input_of, gaps)), top)]

    def _saves(self, nats: float) -> bool:
        if "words" in self.learned.kinds:
            return self.task.likeness(self.read_columns[0]) >= LEAST_LIKENESS
        return bool(self.read_columns) and self.learned.saving >= nats


def examples_and_gaps(survey: Survey, extent: Extent, column: int) -> tuple[list[Record], list[Record]]:
    """An error such as `#N/A` is neither. Nor is a header that recurs, as where files were joined.

    Formulas and merged cells are examples only if no others are.
    """
    texts = [(one, one.text(column)) for one in survey.records if one.line in extent.lines]
    examples = [one for one, text in texts if text and text not in ERRORS]
    gaps = [one for one, text in texts if not text and (one.line, column) not in survey.fixed]
    typed = [one for one in examples if (one.line, column) not in survey.fixed]
    return [one for one in typed or examples if not extent.is_header(one)], gaps


def quoted(text: str, longest: int = 40) -> str:
    """A cell as a message shows it."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= longest else f'"{text[:longest]}..."'


def _usable(columns: Sequence[int], examples: Sequence[Record], gaps: Sequence[Record]) -> list[int]:
    """Those with a text beside an example and beside a gap. Long remarks are left out if they pass the limit."""
    usable = [column for column in columns if all(any(one.text(column) for one in rows) for rows in (examples, gaps))]
    for one in (one for one in examples if sum(map(len, one.cells)) > limits.LENGTH):
        while len(usable) > 1 and _length(one, usable) > limits.LENGTH:
            usable.remove(max((len(one.text(column)), column) for column in usable)[1])
    return usable


def _length(record: Record, columns: Sequence[int]) -> int:
    return sum(len(record.text(column)) for column in columns)
