import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from quartum import QuartumError
from quartum.network.dense import Dense
from quartum.network.filters import diagonal_filter, morphology_filter
from quartum.network.flows import sixteen_flows
from quartum.network.matrices import RESAMPLERS, alignment_matrix, resample, resampled_alignments

terms = st.text("ab\0😀", max_size=9)


def test_an_alignment_matrix_marks_equal_symbols():
    assert_array_equal(alignment_matrix("aba", "ba"), [[0, 1], [1, 0], [0, 1]])
    assert alignment_matrix("", "ab").shape == (0, 2)


def test_overlap_shares_a_cell_by_area():
    # Each of two cells covers one and a half of three.
    assert_allclose(resample(np.eye(2), 3), [[1, 1 / 2, 0], [1 / 2, 1 / 2, 1 / 2], [0, 1 / 2, 1]])
    # Each of two cells holds a whole source cell, 2/3 wide, and half of the middle one, 1/3 wide.
    assert_allclose(resample(np.eye(3), 2), [[5 / 9, 1 / 9], [1 / 9, 5 / 9]], rtol=1e-6)


@pytest.mark.parametrize(
    ("resampler", "expected"),
    [
        # The four centres fall at -1/4, 1/4, 3/4 and 5/4 of the way from the first cell to the second.
        ("nearest", [0, 0, 1, 1]),
        ("bilinear", [0, 1 / 4, 3 / 4, 1]),
        # Keys's kernel at 1/4, 3/4, 5/4 and 7/4 is 111, 29, -9 and -3 in 128.
        ("bicubic", [-9 / 128, (29 - 3) / 128, (111 - 9) / 128, (29 + 111 - 3) / 128]),
    ],
)
def test_interpolation_of_a_step(resampler, expected):
    assert_allclose(resample([[0, 1]], (1, 4), resampler=resampler), [expected], atol=1e-6)
    assert_allclose(resample([[0], [1]], (4, 1), resampler=resampler).T, [expected], atol=1e-6)


@pytest.mark.parametrize("resampler", RESAMPLERS)
@given(rows=st.integers(1, 20), columns=st.integers(1, 20), size=st.integers(1, 20))
def test_resampling_keeps_a_constant_and_a_matrix_of_the_same_size(resampler, rows, columns, size):
    assert_allclose(resample(np.ones((rows, columns)), size, resampler=resampler), 1, rtol=1e-5)
    matrix = np.arange(rows * columns).reshape(rows, columns)
    assert_allclose(resample(matrix, matrix.shape, resampler=resampler), matrix, atol=1e-4)


@given(st.lists(st.tuples(terms, terms), min_size=1, max_size=4), st.sampled_from(list(RESAMPLERS)))
def test_a_batch_is_resampled_as_each_pair_is(pairs, resampler):
    each = [resample(alignment_matrix(*pair), 5, resampler=resampler) for pair in pairs]
    assert_allclose(resampled_alignments(*zip(*pairs, strict=True), 5, resampler), each, atol=1e-5)


def test_an_unknown_resampler_is_refused():
    with pytest.raises(QuartumError, match="overlap, nearest"):
        resample([[1]], 2, resampler="lanczos")


def test_morphology_keeps_only_diagonal_runs():
    assert_array_equal(morphology_filter([[1, 0, 1], [0, 1, 0], [1, 0, 0]]), [[1, 0, 0], [0, 1, 0], [0, 0, 0]])
    assert_array_equal(morphology_filter([[0.5, 0, 0], [0, 1, 0], [0, 0, 0.25]]), np.diag([0.5, 0.5, 0.25]))


def test_morphology_agrees_with_scipys_erosion():
    matrix = np.random.default_rng(0).random((7, 7), np.float32)
    footprints = np.diag([1, 1, 0]), np.diag([0, 1, 1])
    erosions = [ndimage.grey_erosion(matrix, footprint=footprint, mode="constant") for footprint in footprints]
    assert_array_equal(morphology_filter(matrix), np.maximum(*erosions))


def test_the_diagonal_weight_falls_with_distance():
    assert_allclose(4 * diagonal_filter(np.ones((4, 4))), [[4, 3, 2, 1], [3, 4, 3, 2], [2, 3, 4, 3], [1, 2, 3, 4]])


def test_the_sixteen_flows():
    flows = sixteen_flows("ab", "abx", "cd", "cdx")
    assert len(set(flows)) == 16
    assert {("ab", "cd", "abx", "cdx"), ("cdx", "abx", "cd", "ab"), ("xba", "ba", "xdc", "dc")} <= set(flows)
    assert all(sorted(a + d) == sorted(b + c) for a, b, c, d in flows)


@given(st.tuples(terms, terms, terms, terms), st.sampled_from(["overlap", "bilinear", "bicubic"]))
def test_turning_four_matrices_gives_those_of_every_flow(analogy, resampler):
    design = Dense(size=4, resampler=resampler)

    def matrix(rows, columns):
        return resample(alignment_matrix(rows, columns), 4, resampler=resampler)

    for inputs, target, (a, b, c, d) in zip(*design.examples([analogy]), sixteen_flows(*analogy), strict=True):
        assert_allclose(inputs.reshape(2, 4, 4), design.filtered(np.stack([matrix(a, b), matrix(a, c)])), atol=1e-5)
        assert_allclose(target.reshape(4, 4), matrix(b, d), atol=1e-5)
