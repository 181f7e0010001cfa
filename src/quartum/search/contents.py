"""All that an index holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from quartum.search.collection import Collection
from quartum.search.concepts import as_completions, as_forms, as_synonyms, join_concepts
from quartum.search.forms import Forms
from quartum.search.lemmas import Lemmas
from quartum.search.postings import Postings
from quartum.search.queries import WILDCARD
from quartum.search.rows import GradedRows, Rows, sum_vectors
from quartum.search.synonyms import Synonyms
from quartum.search.tokens import Tokens
from quartum.search.vocabulary import Vocabulary


@dataclass(frozen=True)
class Contents:
    collection: Collection
    vocabulary: Vocabulary
    tokens: Tokens
    postings: Postings
    learned_counts: NDArray[np.int64]
    """How often each term occurred when the forms and the encoder were learned."""
    forms: Forms
    encoder: NDArray[np.float32]
    """A compressed vector for each common term."""
    section_vectors: NDArray[np.float32]
    """A unit row for each section; zeros for one with no common term."""
    synonyms: Synonyms | None = None
    lemmas: Lemmas | None = None

    def concepts(self, terms: Sequence[str], *, literal: bool = False) -> GradedRows:
        """A row for each term or prefix. If `literal`, without variants, forms and synonyms."""
        numbers = self.vocabulary.numbers(terms)
        relatives = [] if literal else [as_forms(self.forms_of(terms, numbers))]
        if self.synonyms and not literal:
            relatives.append(as_synonyms(self.synonyms.of(terms)))
        if WILDCARD in "".join(terms):
            relatives.insert(0, as_completions(self.completions(terms)))
        return join_concepts(numbers, relatives, self.postings)

    def forms_of(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The probability of each term's forms, whether learned or listed by a language."""
        learned = self.forms.of(terms, numbers)
        return self.lemmas.added_to(learned, terms, numbers) if self.lemmas else learned

    def completions(self, terms: Sequence[str]) -> Rows:
        """A row for each term, which is empty unless it is a prefix."""
        complete = self.vocabulary.completions
        return Rows.from_lists([complete(term[:-1]).tolist() if term.endswith(WILDCARD) else [] for term in terms])

    def spellings(self, term: str) -> list[int]:
        """The numbers of a term and of its variants."""
        return self.forms.variants(term)

    def vectors(self, concepts: Rows) -> NDArray[np.float32]:
        """Each concept's compressed vector, from those of its words that have one."""
        return sum_vectors(concepts.at_unit_length(), self.encoder)
