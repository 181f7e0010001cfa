"""Learn a language from a table."""

from collections.abc import Iterable

from quartum.language.entries import Entry
from quartum.language.model import Language
from quartum.progress import Progress, silent


def learn(entries: Iterable[Entry], *, progress: Progress = silent) -> Language:
    return Language(entries)
