"""How one column follows from others: learned from the rows that have it, with the rest as evidence."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from quartum.base.errors import QuartumError
from quartum.columns.survey import Record
from quartum.columns.task import Task
from quartum.programs import limits
from quartum.programs.examples import as_row, composed
from quartum.solving.transformation import Transformation

LEAST_LIKENESS = 0.4
"""Words that share less of their letters are no forms of each other."""
CLEAR_SAVING, LEAST_SAVING = 1.5, -3.0
"""In nats, how much simpler than a result a program is if it clearly explains it, and if it may."""
_WORD = re.compile(r"[^\W_]+")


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
            task.refuse_conflicts(task.telling(read) if plan.follows or not read else read)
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
        return self._saves(CLEAR_SAVING * min(len(self.task.examples), 3))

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
        """Whether the result of an example follows from what was learned, and is not just remembered."""
        row = as_row(self.task.input_of(example))
        text = self.learned.program.run(row) if self.learned.program else self.transformation.text(row)
        return text == composed(example.text(self.task.target))

    def fits_most_gaps(self) -> bool:
        texts = [self.transformation.text(self.task.input_of(one)) for one in self.task.gaps]
        return 2 * sum(map(bool, texts)) >= len(texts)

    def doubtful(self, top: int = 3) -> list[Record]:
        """The gaps whose results would settle the most doubt."""
        gaps = self.task.gaps[:: 1 + len(self.task.gaps) // limits.SAMPLE]
        return [gaps[index] for index in self.transformation.doubts(list(map(self.task.input_of, gaps)), top)]

    def _saves(self, nats: float) -> bool:
        if "words" in self.learned.kinds:
            return self.task.likeness(self.read_columns[0]) >= LEAST_LIKENESS
        return bool(self.read_columns) and self.learned.saving >= nats
