"""Fill the gaps of a table."""

from collections.abc import Container, Iterable

from quartum.language.entries import Entry, Inflection
from quartum.language.model import Language
from quartum.progress import Progress, silent


def fill(
    entries: Iterable[Entry],
    *,
    language: Language | None = None,
    attested: Container[str] | None = None,
    min_confidence: float = 0.0,
    progress: Progress = silent,
) -> list[Inflection | None]:
    rows = list(entries)
    both = Language([*rows, *(language.entries if language else ())])
    found = [None if form else both.inflect(lemma, features) for lemma, features, form in rows]
    return [one if one and one.confidence >= min_confidence else None for one in found]
