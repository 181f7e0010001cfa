"""All that is known of a language: its forms, and a transducer that pools which edits occur in which contexts.

The transducer rewrites a lemma one symbol at a time, from either end: it keeps, drops or adds a symbol, or stops. A
log-linear classifier, trained by AdaGrad, picks each step from the symbols around it, alone and joined with the cell's
features. So it can spell a cell that no word has. `native/language/contexts.cpp` lists what it looks at.
"""

import random
from collections.abc import Iterable
from itertools import chain

from quartum.base.progress import Progress, silent
from quartum.language._native import Trainer, Transducer
from quartum.language.entries import Entry
from quartum.language.paradigms import LEMMA, Paradigms
from quartum.language.settings import SETTINGS

RETRAINING_SHARE = 0.15
"""Added forms train the transducer again only if they are more than this share of the known ones."""
MOST_TRAINING_FORMS = 30_000
FORMS_PER_WORD, FORMS_PER_CELL = 3, 10
"""In a full table most forms repeat what others teach, so this many for each word and each cell are enough."""
LEAST_EPOCHS, MOST_EPOCHS = 3, 10
FIRST_RATE, LAST_RATE = 2.0, 0.3
"""The learning rate falls evenly from the one to the other."""
_PAIRS_PER_REPORT = 200


class Grammar:
    """The transducer is trained when it is first needed, since a full table seldom needs it."""

    def __init__(self, entries: Iterable[Entry], transducer: Transducer | None = None) -> None:
        self.paradigms = Paradigms(entries)
        self._transducer = transducer
        self._is_trained = transducer is not None

    def transducer(self, progress: Progress = silent) -> Transducer | None:
        """The trained transducer, or None where most forms are unlike their lemmas, as when those are identifiers."""
        if not self._is_trained:
            self._transducer, self._is_trained = _train(self.paradigms, progress), True
        return self._transducer

    def extended(self, entries: Iterable[Entry]) -> "Grammar":
        """A grammar with these forms too. It keeps the transducer if they are few and their features known."""
        paradigms = self.paradigms
        new = [entry for entry in entries if entry.form.strip() and not paradigms.has(entry)]
        if not new:
            return self
        are_few = len(new) <= RETRAINING_SHARE * len(paradigms.rows)
        extended = Grammar(chain(paradigms.entries(), new))
        keeps_numbers = extended.paradigms.attributes[: len(paradigms.words)] == paradigms.attributes
        if self._transducer and are_few and keeps_numbers and all(paradigms.cell(entry.features) for entry in new):
            extended._transducer, extended._is_trained = self._transducer, True
        return extended


def _train(paradigms: Paradigms, progress: Progress) -> Transducer | None:
    rows = _sample(paradigms)
    trainer = Trainer(paradigms.table, rows, SETTINGS.most_added)
    usable_forms = trainer.pairs / 2  # Each is read from both ends.
    if usable_forms <= len(rows) / 2:
        return None
    epochs = round(min(MOST_EPOCHS, max(LEAST_EPOCHS, 150 / len(paradigms.rows) ** 0.5)))
    total = epochs * trainer.pairs
    for done in range(0, total, _PAIRS_PER_REPORT):
        progress("Learning", done, total)
        trainer.train(min(_PAIRS_PER_REPORT, total - done), FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / total)
    progress("Learning", total, total)
    return trainer.finish()


def _sample(paradigms: Paradigms) -> list[int]:
    """The rows to train on."""
    rows = [number for number, row in enumerate(paradigms.rows) if row.cell != LEMMA]
    enough = min(MOST_TRAINING_FORMS, FORMS_PER_WORD * len(paradigms.words) + FORMS_PER_CELL * len(paradigms.cells))
    return rows if len(rows) <= enough else sorted(random.Random(0).sample(rows, enough))
