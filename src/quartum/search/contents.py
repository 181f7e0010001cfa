"""All that an index holds, and how it is learned from documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.formats.documents import Document
from quartum.meaning.distances import unit
from quartum.search.collection import Collection, collect
from quartum.search.compression import PASSAGE_LENGTH, compress
from quartum.search.concepts import FORM_WEIGHT, SYNONYM_WEIGHT, concept_vectors, join_concepts
from quartum.search.forms import Forms
from quartum.search.postings import Postings
from quartum.search.rows import Rows
from quartum.search.synonyms import Synonyms


@dataclass(frozen=True)
class Contents:
    collection: Collection
    postings: Postings
    forms: Forms
    encoder: NDArray[np.float32]
    """A compressed vector for each common term."""
    document_vectors: NDArray[np.float32]
    """A unit row for each document; zeros for one with no common term."""
    synonyms: Synonyms | None = None

    @classmethod
    def learn(cls, documents: Iterable[Document], progress: Progress) -> Self:
        collection, tokens = collect(documents, progress)
        progress("Weighing terms", 0, None)
        postings = Postings.build(tokens)
        progress("Compressing", 0, None)
        encoder, contexts = compress(tokens.passages(PASSAGE_LENGTH).counts())
        forms = Forms.learn(collection.vocabulary, contexts, postings.frequencies, progress)
        concepts = join_concepts(np.arange(len(encoder), dtype=np.int32), [(FORM_WEIGHT, forms.table)], postings)
        counts = tokens.counts()[:, : len(encoder)].log1p()
        vectors = unit(counts @ concept_vectors(concepts, encoder, tokens.vocabulary_size))
        return cls(collection, postings, forms, encoder, vectors)

    def numbers(self, terms: Sequence[str]) -> NDArray[np.int32]:
        """Each term's number, or -1 if no document has it."""
        numbers = self.collection.numbers
        return np.array([numbers.get(term, -1) for term in terms], np.int32)

    def concepts(self, terms: Sequence[str]) -> Rows:
        numbers = self.numbers(terms)
        others = [(FORM_WEIGHT, self.forms.of(terms, numbers))]
        if self.synonyms:
            others.append((SYNONYM_WEIGHT, self.synonyms.of(terms)))
        return join_concepts(numbers, others, self.postings)

    def vectors(self, concepts: Rows) -> NDArray[np.float32]:
        return concept_vectors(concepts, self.encoder, len(self.collection.vocabulary))
