"""All that is known of a language: its forms, and a transducer that is trained on them."""

from collections.abc import Iterable

from quartum.base.progress import Progress, silent
from quartum.language._native import Transducer
from quartum.language.entries import Entry
from quartum.language.paradigms import Paradigms
from quartum.language.transducer import train

RETRAINING_SHARE = 0.15
"""Added forms train the transducer again only if they are more than this share of the known ones."""


class Grammar:
    """The transducer is trained when it is first needed, since a full table seldom needs it."""

    def __init__(self, paradigms: Paradigms, transducer: Transducer | None = None) -> None:
        self.paradigms = paradigms
        self._transducer = transducer
        self._is_trained = transducer is not None

    def transducer(self, progress: Progress = silent) -> Transducer | None:
        """The trained transducer, or None where most forms are unlike their lemmas, as when those are identifiers."""
        if not self._is_trained:
            self._transducer, self._is_trained = train(self.paradigms, progress), True
        return self._transducer

    def extended(self, entries: Iterable[Entry]) -> "Grammar":
        """A grammar with these forms too. It keeps the transducer if they are few and their features known."""
        paradigms = self.paradigms
        new = [entry for entry in entries if entry.form.strip() and not paradigms.has(entry)]
        if not new:
            return self
        are_few = len(new) <= RETRAINING_SHARE * len(paradigms.rows)
        extended = Grammar(Paradigms(new, earlier=paradigms.known_forms()))
        keeps_numbers = extended.paradigms.attributes[: len(paradigms.words)] == paradigms.attributes
        if self._transducer and are_few and keeps_numbers and all(paradigms.cell(entry.features) for entry in new):
            extended._transducer, extended._is_trained = self._transducer, True
        return extended
