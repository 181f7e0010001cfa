"""Each kernel of search against dense arithmetic or plain Python."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from quartum.search import _native
from quartum.search.postings import PART_GRADE, Postings
from quartum.search.rows import GradedRows, Rows, dot_products, sum_vectors
from quartum.search.tokens import BREAK, EXTRA, Tokens
from quartum.search.vocabulary import Vocabulary

TERMS = 4
SECTIONS = st.lists(st.lists(st.integers(BREAK, 8 * TERMS - 1), max_size=8), min_size=1, max_size=5)
few = settings(max_examples=40)


def matrices(height, width):
    return arrays(np.float32, (height, width), elements=st.sampled_from([0, 0, 1, 2, 3]))


def rows_of(dense):
    sparse = csr_array(dense)
    return Rows.of(sparse.indptr, sparse.indices, sparse.data)


def graded(dense):
    """Each grade is a tenth of its value's square."""
    rows = rows_of(dense)
    return GradedRows(rows, rows.values**2 / 10)


def tokens_of(sections):
    rows = Rows.from_lists(sections)
    return Tokens(rows.columns, rows.starts)


@few
@given(matrices(3, 5), matrices(5, 7))
def test_a_sum_of_vectors_is_a_dense_product(left, right):
    assert (sum_vectors(rows_of(left), right[:4]) == left[:, :4] @ right[:4]).all()


@few
@given(matrices(3, 5), matrices(3, 37), matrices(5, 37))
def test_dot_products_are_those_of_the_chosen_pairs(pairs, left, right):
    assert dot_products(rows_of(pairs), left, right).tolist() == (left @ right.T)[pairs > 0].tolist()


@few
@given(matrices(3, 5), matrices(5, 12), st.integers(1, 14), arrays(bool, 12), st.sets(st.integers(1, 11)))
def test_the_best_sections_are_the_best_allowed_one_of_each_group(queries, found, top, allowed, cuts):
    groups, (asked, scores) = np.array([0, *sorted(cuts), 12]), (rows_of(queries), rows_of(found))
    best = Rows(*_native.best_sections((asked, asked.values**2), (scores, scores.values**2), 12, top, allowed, groups))
    for row, ends in zip((queries @ found + queries**2 @ found**2) * allowed, pairwise(best.starts), strict=True):
        leaders = [start + row[start:end].argmax() for start, end in pairwise(groups)]
        expected = sorted((section for section in leaders if row[section]), key=lambda section: -row[section])[:top]
        assert best.columns[slice(*ends)].tolist() == expected
        assert best.values[slice(*ends)].tolist() == row[expected].tolist()


@few
@given(SECTIONS, matrices(3, TERMS))
def test_postings_and_concepts_count_the_tokens(sections, concepts):
    counts, standing = np.zeros((2, TERMS, len(sections)))
    for section, tokens in enumerate(sections):
        for token in set(tokens) - {BREAK}:
            counts[token // 8, section] += Counter(tokens)[token]
            standing[token // 8, section] = max(standing[token // 8, section], 1 if token % 4 else PART_GRADE)
    assert (tokens_of(sections).counts(3).to_sparse(3).toarray() == counts[:3].T).all()
    assert (tokens_of(sections).occurrences(TERMS) == counts.sum(axis=1)).all()
    postings = Postings.build(tokens_of(sections), TERMS)
    lengths = np.array([sum(token != BREAK and not token & EXTRA for token in tokens) for tokens in sections])
    ((scores, grades), frequencies, totals), weighted = postings.find(graded(concepts / 2), 2), concepts / 2 @ counts
    damping = 2 * (0.25 + 0.75 * lengths / (lengths.mean() or 1))
    assert scores.to_sparse(len(sections)).toarray() == pytest.approx(weighted / (weighted + damping))
    best_grades = ((concepts[:, :, None] / 2) ** 2 / 10 * standing).max(axis=1)
    assert scores._replace(values=grades).to_sparse(len(sections)).toarray() == pytest.approx(best_grades)
    assert (frequencies.tolist(), totals.tolist()) == ([*np.minimum(weighted, 1).sum(1)], [*weighted.sum(1)])


def test_a_count_stops_at_the_most_that_it_can_hold():
    assert Postings.build(tokens_of([[0, 3, 1] * 9000]), 1).counts.tolist() == [0xFFFF]


@given(SECTIONS, st.lists(st.lists(st.integers(0, TERMS - 1), max_size=3), min_size=1, max_size=3))
def test_a_phrase_is_found_where_its_words_follow_each_other(sections, phrase):
    placed = [
        (at, token) for at, tokens in enumerate(sections) for token in tokens if token == BREAK or not token & EXTRA
    ]
    expected = {
        placed[start][0]
        for start in range(len(placed) - len(phrase) + 1)
        if all(token // 8 in allowed for (_, token), allowed in zip(placed[start:], phrase, strict=False))
    }
    assert tokens_of(sections).with_phrase(phrase).tolist() == sorted(expected)


@few
@given(*[st.lists(st.text("aé猫\U0001f600", min_size=1, max_size=3), unique=True, max_size=8)] * 3)
def test_a_vocabulary_finds_its_terms_and_their_starts(first, later, asked):
    vocabulary = Vocabulary.of(first).extended(later)
    terms = list(vocabulary.terms)
    assert (terms[: len(first)], sorted(terms)) == (first, sorted({*first, *later}))
    assert vocabulary.numbers(asked + later).tolist() == [terms.index(t) if t in terms else -1 for t in asked + later]
    for start in asked:
        assert vocabulary.terms.take(vocabulary.completions(start)) == sorted(t for t in terms if t.startswith(start))


@pytest.mark.parametrize(
    ("starts", "sections"), [([0, 1], [2]), ([0, 1], [-1]), ([0, 2], [0]), ([-1, 1], [0]), ([0], [])]
)
def test_postings_that_point_outside_are_refused(starts, sections):
    counts, lengths = np.full(len(sections), 3, np.uint16), np.ones(2, np.int32)
    with pytest.raises(ValueError, match=r"row|posting"):
        Postings(np.array(starts), np.array(sections, np.int32), counts, lengths).find(graded(np.ones((1, 1))), 1)
