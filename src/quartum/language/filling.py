"""Fill the gaps of a table."""

from collections.abc import Container, Iterable

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.language.attested import with_text_of
from quartum.language.entries import Entry, Inflection, checked
from quartum.language.inflecting import inflect_all
from quartum.language.model import Language, grammar_of


def fill(
    entries: Iterable[Entry],
    *,
    language: Language | None = None,
    attested: Container[str] | None = None,
    min_confidence: float = 0.0,
    progress: Progress = silent,
) -> list[Inflection | None]:
    """One result for each entry, learned from the entries themselves and from `language`.

    It is None for a given form, and for a gap where nothing supports a form with at least `min_confidence`.
    Forms in `attested`, such as a set of words or `Vectors`, are favoured, and so are those of a language's text.
    """
    if not 0 <= min_confidence <= 1:
        raise QuartumError(f"min_confidence is {min_confidence}, but it must be from 0 to 1.")
    rows = list(checked(entries))
    gaps = [number for number, entry in enumerate(rows) if not entry.form.strip()]
    filled: list[Inflection | None] = [None] * len(rows)
    if gaps:
        attested = with_text_of(language, attested)
        found = inflect_all(grammar_of(language, rows), [rows[gap] for gap in gaps], attested, progress)
        for gap, inflection in zip(gaps, found, strict=True):
            if inflection and inflection.confidence >= min_confidence:
                filled[gap] = inflection
    return filled
