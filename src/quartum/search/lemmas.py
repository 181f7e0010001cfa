"""The forms that a table or a language lists, which need not be spelled alike: go, went."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Self, Union

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.search.forms import SUREST_FORM
from quartum.search.lookup import Lookup, fingerprints, spread
from quartum.search.rows import Rows
from quartum.search.spelling import as_term, loose_spelling
from quartum.search.vocabulary import Vocabulary

if TYPE_CHECKING:
    from quartum.language.entries import Entry
    from quartum.language.model import Language

GivenLanguage = Union["Language", PathName, Iterable["Entry"], None]
Paradigms = Mapping[str, Sequence[str]]
"""For each lemma, itself and then its other forms."""


@dataclass(frozen=True)
class Lemmas:
    """Those that have a form in the collection."""

    forms: PackedStrings
    """Lemma by lemma, with the lemma first, as they were written."""
    starts: NDArray[np.int64]
    """Where each lemma's forms start, and where the last end."""
    spellings: Lookup
    """The forms' loose spellings."""
    numbers: NDArray[np.int32]
    """Each form's number as a term, or -1."""

    @classmethod
    def build(cls, paradigms: Paradigms, vocabulary: Vocabulary) -> Self:
        numbered = ((forms, vocabulary.numbers(list(map(as_term, forms)))) for forms in paradigms.values())
        kept = [(forms, numbers) for forms, numbers in numbered if numbers.max() >= 0]
        if not kept:
            raise QuartumError("the language has no word of the documents. Give a table of their language.")
        forms = list(chain.from_iterable(forms for forms, _ in kept))
        return cls(
            PackedStrings.pack(forms),
            np.cumsum([0, *(len(forms) for forms, _ in kept)], dtype=np.int64),
            Lookup.of(loose_spelling(as_term(form)) for form in forms),
            np.concatenate([numbers for _, numbers in kept]),
        )

    def added_to(self, learned: Rows, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The learned forms of some terms, together with those of their lemmas."""
        asked, lemmas = self._lemmas(terms, numbers)
        owners, places = spread(self.starts[lemmas], self.starts[lemmas + 1])
        rows, columns = asked[owners], self.numbers[places]
        others = (columns >= 0) & (columns != numbers[rows])
        rows, columns = np.append(learned.row_numbers(), rows[others]), np.append(learned.columns, columns[others])
        values = np.append(learned.values, np.full(np.count_nonzero(others), SUREST_FORM))
        surest_first = np.argsort(-values, kind="stable")
        kept = surest_first[np.unique((rows << 32 | columns)[surest_first], return_index=True)[1]]
        return Rows.from_entries(rows[kept], columns[kept], values[kept], len(terms))

    def shared(self, term: str, number: int, form: int) -> str | None:
        """A lemma that has both a term and a form."""
        for lemma in self._lemmas([term], np.array([number], np.int32))[1].tolist():
            if form in self.numbers[self.starts[lemma] : self.starts[lemma + 1]]:
                return self.forms[self.starts[lemma]]
        return None

    def _lemmas(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Places in `terms`, each with a lemma that has that term. A word of no document may lack its accents."""
        asked, places = self.spellings.find(fingerprints(map(loose_spelling, terms)))
        fits = (numbers[asked] < 0) | (numbers[asked] == self.numbers[places])
        return asked[fits], np.searchsorted(self.starts, places[fits], "right") - 1


def read_paradigms(given: GivenLanguage) -> Paradigms | None:
    """The forms of a language, of its folder or of entries. Those with a space, as in "has gone", are left out."""
    if given is None:
        return None
    from quartum.language.entries import checked  # Here, so that a search does not pay for the imports.
    from quartum.language.model import Language, grammar_of

    language = Language.load(given) if isinstance(given, str | PathLike) else given
    if not isinstance(language, Language | Iterable):
        raise QuartumError(f"language must be a Language, its folder or a table's entries, not {type(given).__name__}.")
    known = (grammar_of(language) if isinstance(language, Language) else grammar_of(None, checked(language))).paradigms
    paradigms: dict[str, list[str]] = {}
    for word, lemma in enumerate(known.lemmas):
        if forms := [form for form in (lemma, *known.all_forms(word)) if len(form.split()) == 1]:
            paradigms[forms[0]] = list(dict.fromkeys([*paradigms.get(forms[0], ()), *forms]))
    return paradigms
