"""The three ways to rank sections. Each gives a row of sections and scores for each query.

The default, by concept:

1. Each term of the query, with its forms weighted by their probability, counts as one word in BM25.
2. In place of stop words, a term counts for more if it is long, and if it tends to recur in a section that has it.
3. A section gains for each word that was typed, by the grade of its best match: the word itself, a variant, a form, or
   a part of a name. The fewer the words, the more each was meant as typed. For one word, this gain outweighs all else.
4. The best sections gain if they have a short query's words side by side. They gain by their cosine with the query in
   the compressed dimensions, and again by their cosine with the sections that then lead.
5. If too few sections match a word, those very near the query follow them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.meaning.distances import unit
from quartum.search import _native
from quartum.search.contents import Contents
from quartum.search.postings import BURSTINESS, idf, term_weights
from quartum.search.queries import Query
from quartum.search.query_weights import find_typed, weigh_grades, without_commonest, without_letters
from quartum.search.rows import GradedRows, Rows, sum_vectors
from quartum.search.terms import length_weights, words
from quartum.search.topics import POOL, add_topics, append_near

Mode = Literal["concept", "bm25", "dot"]

_K1 = 1.5  # As in bm25s, whose scores `rank_by_bm25` gives.
_CONCEPT_K1 = 1.2
_LONGEST_PHRASE = 4
_PROSE_WHOLE = 0.2
"""The weight of `boundary-layer` or `dog's`. Its words count as well, and may be written without the sign."""


class Scope(NamedTuple):
    """Which sections are wanted."""

    top: int
    allowed: NDArray[np.bool_] = np.zeros(0, bool)
    """Empty if all are."""
    groups: NDArray[np.int64] = np.zeros(0, np.int64)
    """Where each run of sections starts of which only the best is wanted, and then their end. May be empty."""


class Blend(NamedTuple):
    """How much each part of the default ranking counts, beside BM25 over concepts."""

    exact: float = 10
    """For one word, and less by the square of their number. Grades differ by a quarter, and the rest adds up to 2.5."""
    burstiness: float = BURSTINESS
    length: float = 1.0
    in_order: float = 1.0
    vectors: float = 0.5
    feedback: float = 1.0


DEFAULT_BLEND = Blend()


def rank_by_dot(contents: Contents, queries: Sequence[Query], scope: Scope) -> Rows:
    """The dot product of sentence vectors: how many different terms a section shares with the query."""
    terms, asked = _number_terms([list(dict.fromkeys(query.terms)) for query in queries])
    present = contents.postings.find(contents.concepts(terms, literal=True), k1=0)
    return _best(contents, GradedRows(asked, np.zeros_like(asked.values)), present.scores, scope)


def rank_by_bm25(contents: Contents, queries: Sequence[Query], scope: Scope) -> Rows:
    terms, asked = _number_terms([query.terms for query in queries])
    found = contents.postings.find(contents.concepts(terms, literal=True), _K1)
    asked = asked.times(idf(found.frequencies, contents.postings.size))
    return _best(contents, GradedRows(asked, np.zeros_like(asked.values)), found.scores, scope)


def rank_by_concept(contents: Contents, queries: Sequence[Query], scope: Scope, blend: Blend = DEFAULT_BLEND) -> Rows:
    terms, asked = _number_terms([query.terms for query in queries])
    concepts, postings = contents.concepts(terms), contents.postings
    is_typed = find_typed(queries, asked)
    asked = without_commonest(without_letters(asked, terms, is_typed), concepts, postings)
    found = postings.find(concepts.only(asked.columns[asked.values > 0]), _CONCEPT_K1)
    lengths = length_weights(terms) ** blend.length
    shares = np.array([_PROSE_WHOLE if "-" in term or "'" in term else 1 for term in terms], np.float32)
    rarities = term_weights(found.frequencies, found.totals, postings.size, blend.burstiness) * (found.frequencies > 0)
    strictness = np.array([blend.exact / max(len({*query.typed}), 1) ** 2 for query in queries], np.float32)
    grade_weights = weigh_grades(asked.times(lengths * rarities), is_typed, strictness)
    weighted = GradedRows(asked.times(shares * lengths * rarities), grade_weights)
    by_words = _best(contents, weighted, found.scores, scope._replace(top=max(scope.top, POOL)))
    by_words = _in_units(by_words, 1 + strictness * (asked.sum_rows(grade_weights) > 0))
    _favour_phrases(contents, queries, by_words, blend.in_order)
    directions = unit(sum_vectors(asked.times(shares * lengths), contents.vectors(concepts.rows)))
    ranked = add_topics(by_words, directions, contents.section_vectors, (blend.vectors, blend.feedback), scope.top)
    ranked = _in_units(ranked, np.ones_like(strictness))
    return append_near(ranked, directions, contents.section_vectors, *scope) if blend.vectors else ranked


def list_allowed(contents: Contents, queries: Sequence[Query], scope: Scope) -> Rows:
    """For queries of nothing but filters: the first sections that they allow, each with the score 1."""
    everything = Rows.of([0, contents.postings.size], np.arange(contents.postings.size), scope.allowed)
    asked = Rows.from_lists([[0]] * len(queries))
    return _best(contents, GradedRows(asked, 0 * asked.values), GradedRows(everything, everything.values), scope)


RANKINGS: dict[Mode, Callable[[Contents, Sequence[Query], Scope], Rows]] = {
    "concept": rank_by_concept,
    "bm25": rank_by_bm25,
    "dot": rank_by_dot,
}


def _number_terms(queries: Sequence[Sequence[str]]) -> tuple[list[str], Rows]:
    """The distinct terms, and each query as places among them. So queries share the work on their common words."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    asked = Rows.from_lists([list(map(places.__getitem__, query)) for query in queries])
    return list(places), asked


def _in_units(ranked: Rows, best_scores: NDArray[np.float32]) -> Rows:
    """Each row scaled to its given best score. With 1 + strictness, the part of BM25 in that is at most about 1."""
    rows = ranked.row_numbers()
    return ranked._replace(values=ranked.values / ranked.values[ranked.starts[rows]] * best_scores[rows])


def _favour_phrases(contents: Contents, queries: Sequence[Query], ranked: Rows, gain: float) -> None:
    """Adds to the score of a section in which a query stands as a phrase, as `os.path` does in `os.path.join`."""
    for place, query in enumerate(queries):
        if len(query.typed) > _LONGEST_PHRASE or len(query.terms) < 2:
            continue
        phrase = contents.vocabulary.numbers(words(query.text)).tolist()
        start, end = ranked.starts[place : place + 2].tolist()
        if len(phrase) > 1 and min(phrase) >= 0 and start < end:
            found = contents.tokens.with_phrase([[number] for number in phrase], ranked.columns[start:end][:POOL])
            ranked.values[start + found] += gain


def _best(contents: Contents, queries: GradedRows, found: GradedRows, scope: Scope) -> Rows:
    size = contents.postings.size
    return Rows(*_native.best_sections(queries, found, size, min(scope.top, size), scope.allowed, scope.groups))
