"""The three ways to rank documents. Each takes queries as lists of terms, and gives a row of scores for each.

The default, by concept:

1. Each term of the query, with its forms weighted by their probability, counts as one word in BM25. A little plain
   BM25 is added, so that the exact word wins a tie.
2. In place of stop words, a term counts for more if it is long, and if it tends to recur in a document that has it.
3. The best documents gain by their cosine with the query in the compressed dimensions, and again by their cosine with
   the documents that then lead.
4. If too few documents match a word, those very near the query follow them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.distances import unit
from quartum.search.contents import Contents
from quartum.search.postings import BURSTINESS, Postings, saturated, term_weights
from quartum.search.rows import Rows, best_columns, multiply
from quartum.search.terms import length_weight

Mode = Literal["concept", "bm25", "dot"]
Queries = Sequence[Sequence[str]]

POOL = 100
"""How many of the best documents by words are ranked again by their vectors."""
LEAST_COSINE = 0.5
"""How near to the query a document must be, to be a hit with no word that matches."""
_CONCEPT_K1 = 1.4
_FEEDBACK_TEMPERATURE = 0.1
_COMMON_SHARE, _COMMON_DOCUMENTS = 0.2, 5000


class Blend(NamedTuple):
    """How much each part of the default ranking counts, beside BM25 over concepts."""

    exact: float = 0.15
    burstiness: float = BURSTINESS
    length: float = 1.0
    vectors: float = 0.5
    feedback: float = 1.0


DEFAULT_BLEND = Blend()


def rank_by_dot(contents: Contents, queries: Queries, top: int) -> Rows:
    """The dot product of sentence vectors: how many different terms a document shares with the query."""
    present = _known_terms(contents, [list(dict.fromkeys(query)) for query in queries])
    return best_columns([(present, contents.postings.presence)], contents.postings.size, top)


def rank_by_bm25(contents: Contents, queries: Queries, top: int) -> Rows:
    return best_columns([(_known_terms(contents, queries), contents.postings.bm25_rows)], contents.postings.size, top)


def rank_by_concept(contents: Contents, queries: Queries, top: int, blend: Blend = DEFAULT_BLEND) -> Rows:
    places: defaultdict[str, int] = defaultdict(count().__next__)
    query_terms = Rows.from_lists([[places[term] for term in query] for query in queries])
    terms, postings = list(places), contents.postings
    length_weights = np.array([length_weight(term) for term in terms], np.float32) ** blend.length
    query_terms = query_terms._replace(values=length_weights[query_terms.columns])
    numbers, concepts = contents.numbers(terms), contents.concepts(terms)
    # Merging the postings of a term like "the" would take most of a query's time, so it is scored as it stands.
    very_common = postings.frequencies_of(numbers) > max(_COMMON_SHARE * postings.size, _COMMON_DOCUMENTS)
    scores, weights = _score_concepts(concepts.without_rows(very_common), postings, blend.burstiness)
    by_concept = query_terms._replace(values=query_terms.values * weights[query_terms.columns]), scores
    known = np.flatnonzero(numbers >= 0)
    own = Rows.from_entries(known, numbers[known], blend.exact + very_common[known], len(terms))
    by_term = multiply(query_terms, own, postings.counts.height), postings.bm25_rows
    by_words = best_columns([by_concept, by_term], postings.size, max(top, POOL))
    directions = unit(query_terms.to_sparse(len(terms)) @ contents.vectors(concepts))
    ranked = [
        _rank_again(by_words.columns[start:end], by_words.values[start:end], direction, contents, top, blend)
        for start, end, direction in zip(by_words.starts[:-1], by_words.starts[1:], directions, strict=True)
    ]
    documents, totals = zip(*ranked, strict=True)
    return Rows.of(np.cumsum([0, *map(len, documents)]), np.concatenate(documents), np.concatenate(totals))


RANKINGS: dict[Mode, Callable[[Contents, Queries, int], Rows]] = {
    "concept": rank_by_concept,
    "bm25": rank_by_bm25,
    "dot": rank_by_dot,
}


def _known_terms(contents: Contents, queries: Queries) -> Rows:
    numbers = contents.collection.numbers
    return Rows.from_lists([[numbers[term] for term in query if term in numbers] for query in queries])


def _score_concepts(concepts: Rows, postings: Postings, burstiness: float) -> tuple[Rows, NDArray[np.float32]]:
    """BM25's two factors, with each concept counted as if it were one word."""
    counts = multiply(concepts, postings.counts, postings.size)
    documents, occurrences = counts.sum_rows(np.minimum(counts.values, 1)), counts.sum_rows(counts.values)
    scores = counts._replace(values=saturated(counts, postings.relative_lengths, _CONCEPT_K1))
    return scores, term_weights(documents, occurrences, postings.size, burstiness)


def _rank_again(
    documents: NDArray[np.int32],
    scores: NDArray[np.float32],
    direction: NDArray[np.float32],
    contents: Contents,
    top: int,
    blend: Blend,
) -> tuple[NDArray[np.integer], NDArray[np.floating]]:
    """The top documents and scores, after adding cosines with the query and with the leaders (relevance feedback)."""
    if not len(documents):
        return documents, scores
    totals, vectors = scores / scores[0], contents.document_vectors[documents[:POOL]]
    pool = totals[:POOL]
    pool += blend.vectors * np.maximum(vectors @ direction, 0)
    # One clear leader gets all the weight and keeps its place, so feedback costs an exact question little.
    leaders = np.exp((pool - pool.max()) / _FEEDBACK_TEMPERATURE)
    pool += blend.feedback / leaders.sum() * np.maximum(vectors @ (leaders @ vectors), 0)
    order = np.argsort(-totals, kind="stable")[:top]
    if len(order) == top or not blend.vectors:
        return documents[order], totals[order]
    # Too few documents match a word, so those near the query follow them.
    cosines = contents.document_vectors @ direction
    cosines[documents] = 0
    near = np.flatnonzero(cosines >= LEAST_COSINE)
    near = near[np.argsort(-cosines[near], kind="stable")[: top - len(order)]]
    return np.append(documents[order], near), np.append(totals[order], totals.min() * np.minimum(cosines[near], 1))
