"""The kernels that solving uses, each against plain NumPy or Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Vectors
from quartum.change.sorted_words import pack
from quartum.formats.strings import PackedStrings
from quartum.formats.vectors_store import load_codes
from quartum.meaning import _native
from quartum.meaning.distances import centred, unit
from quartum.meaning.space import Space

SEEDS, NO_LEVELS = st.integers(0, 99), np.zeros(0, np.float32)
ROUNDING = 0.03  # Of a cosine, at its worst.


def random_rows(seed, *shape):
    return np.random.default_rng(seed).normal(0.3, 1, shape).astype(np.float32)


def unit_rows(matrix):
    return _native.UnitRows(matrix.view(np.uint8), np.zeros(matrix.shape[1], np.float32), NO_LEVELS)


@pytest.mark.parametrize("dimensions", [1, 7, 16, 45])
def test_rows_are_centred_whether_floats_or_codes(dimensions, tmp_path):
    Vectors(map(str, range(40)), random_rows(0, 40, dimensions), counts=range(40)).save(tmp_path, quantise=True)
    stored = Vectors.load(tmp_path)
    wanted = np.vstack([centred(stored.matrix), np.zeros(dimensions)])
    for space in Space(stored), Space(load_codes(tmp_path)):
        assert space.vectors([*range(40), -1]) == pytest.approx(wanted, abs=1e-5)
        with pytest.raises(ValueError, match="outside"):
            space.vectors([40])


@given(SEEDS, st.integers(1, 150), st.sampled_from([1, 2, 5, 32, 301]), st.integers(1, 9), st.sampled_from([0, 0.2]))
def test_a_scan_finds_the_best_rows_at_every_register_width(seed, size, dimensions, count, weight):
    matrix, targets = random_rows(seed, size, dimensions), unit(random_rows(seed + 1, 70, dimensions))
    costs, allowances = np.arange(size, dtype=np.float32) // _native.SCANNED_TOGETHER, abs(targets[:, 0])
    scanner = _native.Scanner(unit_rows(matrix), costs)
    found, *others = (scanner.nearest(targets, allowances, weight, count, one) for one in _native.register_widths())
    assert all(np.array_equal(found, other) for other in others)
    assert (found[:, size:] == -1).all()
    assert all(len({*rows} - {-1}) == min(size, count) for rows in found.tolist())
    scores = targets @ unit(matrix).T - weight * np.maximum(costs - allowances[:, None], 0)
    best = -np.sort(-scores)[:, :count]
    assert np.take_along_axis(scores, found[:, :size], axis=1) == pytest.approx(best, abs=ROUNDING)


def test_a_target_of_zeros_finds_the_first_rows():
    scanner = _native.Scanner(unit_rows(random_rows(0, 99, 8)), np.zeros(99, np.float32))
    zeros = np.zeros((1, 8), np.float32)
    assert scanner.nearest(zeros, zeros[0, :1], 1, 3, _native.register_widths()[-1]).tolist() == [[0, 1, 2]]


@given(st.lists(st.text("abé猫🙂\0", max_size=3)), st.text("abé", max_size=2))
def test_numbered_words_are_a_list(words, other):
    for packed in pack(words), PackedStrings.pack(words).characters():
        numbered = _native.NumberedWords(*packed)
        assert (list(numbered), numbered.distinct()) == (words, len(set(words)))
        for word in [*words, other]:
            assert numbered.row(word) == (words.index(word) if word in words else -1)


@given(st.integers(0, 99), st.integers(1, 40), st.integers(0, 5))
def test_products_with_rows_are_those_of_numpy(seed, dimensions, count):
    matrix, vectors = random_rows(seed, 7, dimensions), random_rows(seed + 1, 3, dimensions)
    rows = np.random.default_rng(seed).integers(-1, 7, (3, count))
    wanted = np.einsum("qrd,qd->qr", matrix[rows], vectors) * (rows >= 0)
    assert _native.products_with_rows(matrix, rows, vectors) == pytest.approx(wanted, abs=1e-4)
    with pytest.raises(ValueError, match="outside"):
        _native.products_with_rows(matrix, np.full((3, 1), 7), vectors)
