"""Put questions to the kernels, a cell at a time, and get candidates with the evidence on each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quartum.base.ranking import Floats
from quartum.language._native import COLUMNS, Predictor, Transducer
from quartum.language.paradigms import LEMMA, NONE, Cell, Paradigms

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


@dataclass(frozen=True)
class Pools:
    """The candidates for some questions, end to end."""

    questions: list[int]
    sizes: list[int]
    texts: list[str]
    evidence: Floats
    reasons: list[str]
    """A, B and C of the equation that speaks most for each, with BETWEEN_TERMS; or else a like example's A and B."""
    grounds: list[int]
    """The same as `Grounds` in native/language/evidence.hpp."""

    def spans(self) -> Iterator[tuple[int, range]]:
        start = 0
        for question, size in zip(self.questions, self.sizes, strict=True):
            yield question, range(start, start + size)
            start += size


def gather(paradigms: Paradigms, questions: Sequence[Question], transducer: Transducer | None) -> Iterator[Pools]:
    by_target = defaultdict(list)
    for number, question in enumerate(questions):
        by_target[question.target].append(number)
    for target, numbers in by_target.items():
        predictor = Predictor(paradigms.table, *target)
        for start in range(0, len(numbers), BATCH):
            batch = numbers[start : start + BATCH]
            asked = [(one.word, one.known_cell, one.known, one.given) for one in map(questions.__getitem__, batch)]
            sizes, texts, evidence, reasons, grounds = predictor.predict(asked, transducer)
            yield Pools(batch, sizes, texts, evidence.reshape(-1, COLUMNS), reasons, grounds)
