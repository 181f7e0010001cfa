"""From documents to the contents of an index, afresh or from a previous one.

An update tokenises only the documents that were read, copies the rest, and makes the postings again from the tokens.
It keeps the forms and the encoder until the counts of the terms have moved far enough from those that taught them.
"""

from array import array
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress
from quartum.formats.document import MOST_BYTES, Document, Unchanged, too_large
from quartum.formats.strings import PackedStrings
from quartum.meaning.distances import unit
from quartum.search.collecting import Collector, Packer
from quartum.search.collection import Collection
from quartum.search.compression import COMMON_WORDS, PASSAGE_LENGTH, compress
from quartum.search.contents import Contents
from quartum.search.forms import Forms
from quartum.search.postings import Postings
from quartum.search.rows import Rows, sum_vectors
from quartum.search.splicing import Splice
from quartum.search.tokenising import tokenise
from quartum.search.tokens import Tokens
from quartum.search.vocabulary import Vocabulary

MOST_DRIFT = 0.1
"""The occurrences that terms may gain and lose before they are learned again, as a share of all."""
_BLOCK = 8192


class Changes(NamedTuple):
    """How many documents differ from those of the previous index."""

    added: int
    changed: int
    removed: int
    unchanged: int
    learned: bool
    """Whether the forms and topics were learned anew."""


class _Reading(NamedTuple):
    new: Collection
    """The documents that were given in full."""
    stamps: PackedStrings
    """Of all."""
    splice: Splice
    changes: Changes


def build_contents(
    documents: Iterable[Document | Unchanged], previous: Contents | None, progress: Progress
) -> tuple[Contents, Changes]:
    reading = _read(documents, previous.collection.numbers if previous else {}, progress)
    tokens, terms = tokenise(reading.new, progress)
    if previous:
        return _update(previous, reading, tokens, terms, progress)
    vocabulary = Vocabulary.of(terms)
    del terms  # Learning needs the room.
    return _learn(reading.new, vocabulary, tokens, progress), reading.changes


def _read(documents: Iterable[Document | Unchanged], earlier: dict[str, int], progress: Progress) -> _Reading:
    collector, stamps, is_new, places, kept = Collector(), Packer(), array("b"), array("q"), 0
    for done, document in enumerate(documents):
        if done % 64 == 0:
            progress("Reading documents", done, None)
        stamps.add(document.stamp)
        is_new.append(isinstance(document, Document))
        kept += document.id in earlier
        if isinstance(document, Document):
            places.append(len(collector))
            collector.add(document)
        elif document.id in earlier:
            places.append(earlier[document.id])
        else:
            raise QuartumError(f"{document.id!r} is given as unchanged, but no previous index has it.")
        if collector.text_bytes > MOST_BYTES:
            raise too_large()
    if not places:
        raise QuartumError("there are no documents to index.")
    unchanged = len(places) - len(collector)
    changes = Changes(len(places) - kept, kept - unchanged, len(earlier) - kept, unchanged, learned=True)
    return _Reading(
        collector.collection(), stamps.packed(), Splice.of(np.array(is_new, bool), np.array(places)), changes
    )


def _update(
    previous: Contents, reading: _Reading, new_tokens: Tokens, terms: list[str], progress: Progress
) -> tuple[Contents, Changes]:
    collection = previous.collection.spliced(reading.new, reading.splice, reading.stamps)
    if len(collection.titles.data) + len(collection.sections.texts.data) > MOST_BYTES:
        raise too_large()
    sections = reading.splice.within(previous.collection.firsts, reading.new.firsts)
    vocabulary = previous.vocabulary.extended(terms)
    new_tokens.renumber(vocabulary.numbers(terms))
    tokens = previous.tokens.spliced(new_tokens, sections)
    counts, learned = tokens.occurrences(len(vocabulary)), previous.learned_counts
    drift = np.abs(counts[: len(learned)] - learned).sum() + counts[len(learned) :].sum()
    if drift > MOST_DRIFT * learned.sum():
        return _learn(collection, vocabulary, tokens, progress), reading.changes
    postings, forms = Postings.build(tokens, len(vocabulary)), previous.forms.with_words(vocabulary.terms)
    if (gone := counts == 0).any():  # A file may have been taken out because of what it said.
        vocabulary, forms = vocabulary.without(gone), forms.without(gone)
    parts = learned, forms, previous.encoder, previous.section_vectors
    contents = Contents(collection, vocabulary, tokens, postings, *parts)
    vectors = sections.items(previous.section_vectors, _section_vectors(contents, new_tokens))
    return replace(contents, section_vectors=vectors), reading.changes._replace(learned=False)


def _learn(collection: Collection, vocabulary: Vocabulary, tokens: Tokens, progress: Progress) -> Contents:
    """Numbers the terms by frequency, in `tokens` too, and learns their forms and topics."""
    vocabulary, numbers = vocabulary.by_frequency(tokens.occurrences(len(vocabulary)))
    tokens.renumber(numbers)
    progress("Compressing", 0, None)
    common = min(len(vocabulary), COMMON_WORDS)
    encoder, contexts = compress(tokens.passages(PASSAGE_LENGTH).counts(common).to_sparse(common))
    # Postings are quick to make, and learning needs their room.
    forms = Forms.learn(vocabulary.terms, contexts, Postings.build(tokens, len(vocabulary)).frequencies, progress)
    del contexts
    postings, counts = Postings.build(tokens, len(vocabulary)), tokens.occurrences(len(vocabulary))
    contents = Contents(collection, vocabulary, tokens, postings, counts, forms, encoder, encoder[:0])
    return replace(contents, section_vectors=_section_vectors(contents, tokens))


def _section_vectors(contents: Contents, tokens: Tokens) -> NDArray[np.float32]:
    common, width = contents.encoder.shape
    used = np.flatnonzero(tokens.occurrences(len(contents.vocabulary))[:common])
    term_vectors = np.empty((len(used), width), np.float32)
    for start in range(0, len(used), _BLOCK):
        terms = contents.vocabulary.terms.take(used[start : start + _BLOCK])
        term_vectors[start : start + _BLOCK] = contents.vectors(contents.concepts(terms).rows)
    places, vectors = np.zeros(common, np.int32), np.empty((len(tokens), width), np.float32)
    places[used] = np.arange(len(used))
    for start in range(0, len(tokens), _BLOCK):
        starts, columns, counts = tokens.between(start, start + _BLOCK).counts(common)
        weights = Rows(starts, places[columns], np.log1p(counts))
        vectors[start : start + _BLOCK] = unit(sum_vectors(weights, term_vectors))
    return vectors
