"""Find the typos of a table."""

from collections.abc import Iterable

from quartum.language.entries import Entry, Suspect
from quartum.language.model import Language
from quartum.progress import Progress, silent


def audit(entries: Iterable[Entry], *, language: Language | None = None, progress: Progress = silent) -> list[Suspect]:
    rows = [entry for entry in entries if entry.form]
    both = Language([*rows, *(language.entries if language else ())])
    suspects = [
        Suspect(*entry, found.form, found.confidence, found.reason)
        for entry in rows
        if (found := both.inflect(entry.lemma, entry.features)) and found.form != entry.form
    ]
    return sorted(suspects, key=lambda suspect: -suspect.suspicion)
