"""All that is known of a language: its forms, and a transducer that pools which edits occur in which contexts."""

import random
from collections.abc import Iterable
from itertools import chain

from quartum.language._native import Trainer, Transducer
from quartum.language.entries import Entry
from quartum.language.paradigms import LEMMA, Paradigms
from quartum.progress import Progress, silent

MOST_LESSONS = 30_000
_SLIGHT = 0.15
_STEP = 200
_FIRST_PACE, _LAST_PACE = 2.0, 0.3


class Grammar:
    """The transducer is trained when it is first needed, since a full table seldom needs it."""

    def __init__(self, entries: Iterable[Entry], transducer: Transducer | None = None) -> None:
        self.paradigms = Paradigms(entries)
        self._transducer = transducer
        self._is_trained = transducer is not None

    def transducer(self, progress: Progress = silent) -> Transducer | None:
        """None where the lemmas are mere identifiers, which most forms keep nothing of."""
        if not self._is_trained:
            self._transducer, self._is_trained = _train(self.paradigms, progress), True
        return self._transducer

    def extended(self, entries: Iterable[Entry]) -> "Grammar":
        """With these forms too. If they are few and their features known, the transducer is not trained again."""
        paradigms = self.paradigms
        new = [entry for entry in entries if entry.form.strip() and not paradigms.has(entry)]
        if not new:
            return self
        is_slight = len(new) <= _SLIGHT * len(paradigms.rows) and all(paradigms.cell(one.features) for one in new)
        return Grammar(chain(paradigms.entries(), new), self._transducer if is_slight else None)


def _train(paradigms: Paradigms, progress: Progress) -> Transducer | None:
    rows = _sample(paradigms)
    trainer = Trainer(paradigms.table, rows)
    if trainer.lessons <= len(rows):  # Each usable form is two lessons.
        return None
    rounds = round(min(10, max(3, 150 / len(paradigms.rows) ** 0.5)))
    total = rounds * trainer.lessons
    for done in range(0, total, _STEP):
        progress("Learning", done, total)
        trainer.study(min(_STEP, total - done), _FIRST_PACE + (_LAST_PACE - _FIRST_PACE) * done / total)
    progress("Learning", total, total)
    return trainer.finish()


def _sample(paradigms: Paradigms) -> list[int]:
    """In a full table most forms repeat what others teach, so a few for each word and for each cell are enough."""
    rows = [number for number, row in enumerate(paradigms.rows) if row.cell != LEMMA]
    enough = min(MOST_LESSONS, 3 * len(paradigms.words) + 10 * len(paradigms.cells))
    return rows if len(rows) <= enough else sorted(random.Random(0).sample(rows, enough))
