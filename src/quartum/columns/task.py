"""One column to complete: its sources, its examples and its gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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

Input = str | tuple[str, ...]
_COMPARED_EXAMPLES = 30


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

    def telling(self, read: Sequence[int]) -> list[int]:
        """The sources that tell inputs apart: all but those that number the rows and are not `read`."""
        return [column for column in self.sources if column in read or not self.is_identifier(column)]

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


def examples_and_gaps(survey: Survey, extent: Extent, column: int) -> tuple[list[Record], list[Record]]:
    """Formulas and merged cells are examples only if no others are."""
    texts = [(one, one.text(column)) for one in survey.records if one.line in extent.lines]
    examples = [one for one in survey.records if is_example(one, extent, column)]
    gaps = [one for one, text in texts if not text and (one.line, column) not in survey.fixed]
    typed = [one for one in examples if (one.line, column) not in survey.fixed]
    return typed or examples, gaps


def is_example(record: Record, extent: Extent, column: int) -> bool:
    """An error such as `#N/A` is none, nor a `?`. Nor is a header that recurs, as where files were joined."""
    text = record.text(column)
    return bool(text.strip("?")) and text not in ERRORS and record.line in extent.lines and not extent.is_header(record)


def quoted(text: str, longest: int = 40) -> str:
    """A cell as a message shows it. Spaces are kept, as two results may differ in nothing else."""
    text = " ".join(text.splitlines()).replace("\t", " ")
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
