import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from quartum.search.rows import Rows, best_columns, multiply
from quartum.search.spellings import WITHIN, Spellings

WORDS = st.lists(st.text("abc", min_size=2, max_size=7), min_size=1, max_size=12, unique=True)


def matrices(height, width):
    return arrays(np.float32, (height, width), elements=st.sampled_from([0, 0, 1, 2, 3]))


def rows_of(dense):
    sparse = csr_array(dense)
    return Rows.of(sparse.indptr, sparse.indices, sparse.data)


def pairs_of(words):
    return Spellings.build(words).pairs(words, np.arange(len(words)))


@given(matrices(3, 5), matrices(5, 12), st.integers(1, 14))
def test_products_and_their_best_columns_equal_dense_ones(weights, postings, top):
    product, dense = (rows_of(weights), rows_of(postings)), weights @ postings
    assert (multiply(*product, 12).to_sparse(12).toarray() == dense).all()
    best = best_columns([product, product], 12, top)
    for row, start, end in zip(dense, best.starts, best.starts[1:], strict=False):
        expected = [column for column in np.argsort(-row, kind="stable") if row[column]][:top]
        assert best.columns[start:end].tolist() == expected
        assert best.values[start:end].tolist() == (2 * row[expected]).tolist()


@pytest.mark.parametrize(
    "postings", [([0, 1], [2], [1]), ([0, 1], [-1], [1]), ([0, 2], [0], [1]), ([-1, 1], [0], [1]), ([0], [], [])]
)
def test_postings_that_point_outside_are_refused(postings):
    with pytest.raises(IndexError):
        best_columns([(Rows.from_lists([[0]]), Rows.of(*postings))], 2, 1)


@given(WORDS)
def test_relatives_include_all_that_a_naive_search_finds(words):
    found = {(words[pair["query"]], words[pair["word"]]): pair["stem"] for pair in pairs_of(words)}
    for a in words:
        for b in set(words) - {a}:
            stem = max(end - start for end in range(len(a) + 1) for start in range(end + 1) if a[start:end] in b)
            if stem >= 5 or (stem >= 3 and 4 * stem >= len(a) + len(b)):
                assert found[a, b] >= stem


@given(WORDS)
def test_pairs_with_one_alternation_are_an_analogy_by_their_letters(words):
    differences = {}
    for pair in pairs_of(words):
        a, b = words[pair["query"]], words[pair["word"]]
        difference = [a.count(letter) - b.count(letter) for letter in "abc"]
        assert differences.setdefault(pair["alternation"], difference) == difference
        assert (pair["stem"] + pair["removed"], pair["stem"] + pair["added"]) == (len(a), len(b))


def test_an_alternation_within_a_word_is_negated_on_the_way_back():
    pairs = pairs_of(["ran", "run", "began", "begun"])
    assert pairs[["query", "word"]].tolist() == [(0, 1), (1, 0), (2, 3), (3, 2)]
    assert (pairs["alternation"] // pairs["alternation"][0]).tolist() == [1, -1, 1, -1]
    assert set(pairs["sides"]) == {WITHIN}
