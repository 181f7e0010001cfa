"""Forms that are known to exist, though not of which word."""

from collections.abc import Container

from quartum.formats.strings import PackedStrings
from quartum.language.model import Language
from quartum.text.tokens import fold

ARRAY = "attested"
"""Among a language's `text_arrays`, the folded forms of its text."""


class AnyCase:
    """The words of running text were folded, so a form must be too. Those of `others` count as they are."""

    def __init__(self, folded: Container[str], others: Container[str] | None = None) -> None:
        self._folded, self._others = folded, others

    def __contains__(self, form: object) -> bool:
        return fold(str(form)) in self._folded or (self._others is not None and form in self._others)


def with_text_of(language: Language | None, attested: Container[str] | None) -> Container[str] | None:
    """The attested forms, and those of the text that the language was learned from, if there was one."""
    if language is None or ARRAY not in language.text_arrays:
        return attested
    return AnyCase(set(PackedStrings.from_arrays(language.text_arrays, ARRAY)), attested)
