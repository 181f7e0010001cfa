"""The candidates for cells, with what the kernels measure of each.

For each question, `native/language/predictor.cpp` takes these steps, with the counts of `settings.py`:

1. It takes as bases the word's forms in the cells most like the target, and its lemma.
2. The transducer, if there is one, proposes its likeliest forms, once from each end of the lemma.
3. Each route votes. The examples that look most like a base each make their change to it, an edit going where the base
   has the most similar context, and vote for the result. An example whose word differs in a telling attribute counts
   for less (`attributes.hpp`). A base's votes count by the fourth power of its reliability.
4. The candidates with the most votes and the transducer's best are kept.
5. Each is measured, as `evidence.py` lists.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quartum.base.ranking import Floats
from quartum.language._native import Predictor, Transducer
from quartum.language.evidence import MEASURES
from quartum.language.paradigms import LEMMA, NONE, Cell, Paradigms
from quartum.language.settings import SETTINGS

BATCH = 250


class Question(NamedTuple):
    """Which form a word has in a cell. Whatever the table holds for it there is hidden. Texts are in symbols."""

    target: Cell
    word: int = NONE
    known: str = ""
    """A form of the word that the table lacks."""
    known_cell: int = LEMMA
    given: tuple[str, ...] = ()
    """Forms under audit. They are the first candidates; but there are none at all if they are plainly regular."""
    attributes: tuple[int, ...] = ()
    """Of a word that the table lacks: for each attribute, the number of its value, or NONE."""


@dataclass(frozen=True)
class Pools:
    """The candidates for some questions, end to end."""

    questions: list[int]
    sizes: list[int]
    texts: list[str]
    measures: Floats
    """A row for each candidate, and a column for each of MEASURES."""
    reasons: list[str]
    """A, B and C of the equation that speaks most for each, with BETWEEN_TERMS; or else a similar example's A and B."""
    reason_kinds: list[int]
    """Places in REASON_KINDS."""

    def spans(self) -> Iterator[tuple[int, range]]:
        """The number of each question, and the places of its candidates."""
        start = 0
        for question, size in zip(self.questions, self.sizes, strict=True):
            yield question, range(start, start + size)
            start += size


def gather(paradigms: Paradigms, questions: Sequence[Question], transducer: Transducer | None) -> Iterator[Pools]:
    """The candidates for the questions, in batches. They go cell by cell, as most of the work serves a whole cell."""
    by_target = defaultdict(list)
    for number, question in enumerate(questions):
        by_target[question.target].append(number)
    order = [number for numbers in by_target.values() for number in numbers]
    predictor = Predictor(paradigms.table, SETTINGS, transducer)
    for start in range(0, len(order), BATCH):
        batch = order[start : start + BATCH]
        sizes, texts, measures, reasons, kinds = predictor.predict([questions[number] for number in batch])
        yield Pools(batch, sizes, texts, measures.reshape(-1, len(MEASURES)), reasons, kinds)
