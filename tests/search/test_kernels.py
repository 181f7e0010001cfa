import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from quartum.search.rows import Rows, best_columns, multiply


def matrices(height, width):
    return arrays(np.float32, (height, width), elements=st.sampled_from([0, 0, 1, 2, 3]))


def rows_of(dense):
    sparse = csr_array(dense)
    return Rows.of(sparse.indptr, sparse.indices, sparse.data)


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
    with pytest.raises(ValueError, match="posting"):
        best_columns([(Rows.from_lists([[0]]), Rows.of(*postings))], 2, 1)
