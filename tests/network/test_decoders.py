"""The decoders and the lattice's kernels, against the enumeration of every path or placing."""

from collections import Counter
from itertools import permutations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from quartum.network import _native
from quartum.network.confidence import Calibration
from quartum.network.decoders import DECODERS, assignment, greedy, lattice, obeys_count_rule
from quartum.network.matrices import alignment_matrix
from quartum.network.prediction import Prediction
from quartum.solving.options import Decoder

short = st.text("abc", max_size=4)
equations = st.tuples(short, short, short).filter(obeys_count_rule)
seeds = st.integers(0, 1000)


def every_path(equation, moves, i=0, j=0, k=0):
    """Each path as its answer, its score, and the rows of B and C that it copies."""
    a, b, c = equation
    if (j, k) == (len(b), len(c)):
        return [("", 0.0, ())] if i == len(a) else []
    paths = []
    for move, (symbol, row) in enumerate(2 * [(b[j : j + 1], j), (c[k : k + 1], len(b) + k)]):
        cancels, from_c = divmod(move, 2)
        if symbol and (not cancels or symbol == a[i : i + 1]):
            gain = float(moves[0][move, j, i] + moves[1][move, k, i] + moves[2][move, j, k])
            for text, score, rows in every_path(equation, moves, i + cancels, j + 1 - from_c, k + from_c):
                paths.append((text, gain + score, rows) if cancels else (symbol + text, gain + score, (row, *rows)))
    return paths


def random_scores(equation, seed):
    random = np.random.default_rng(seed)
    a, b, c = (len(term) + 1 for term in equation)
    moves = tuple(random.standard_normal((4, *shape), np.float32) for shape in ((b, a), (c, a), (b, c)))
    return moves, random.standard_normal((b + c - 2, b + c - a - 1), np.float32)


def random_outputs(batch, seed):
    _, terms, _, runs, _ = batch.inputs()
    shapes = (len(terms), _native.PLACE_OUTPUTS), (len(runs), _native.MATCH_OUTPUTS)
    return [0.4 * np.random.default_rng(seed).standard_normal(shape, np.float32) for shape in shapes]


@given(equations, seeds, st.integers(1, 5))
def test_the_best_paths_are_the_best_of_all(equation, seed, limit):
    moves, copies = random_scores(equation, seed)
    best = {}
    for text, score, rows in every_path(equation, moves):
        best[text] = max(best.get(text, -np.inf), score + sum(copies[row, at] for at, row in enumerate(rows)))
    found = _native.best_paths(equation, moves, copies, limit)
    assert [text for text, _ in found] == sorted(best, key=best.get, reverse=True)[:limit]
    assert_allclose([score for _, score in found], [best[text] for text, _ in found], atol=1e-4)


@given(equations)
def test_the_lattice_has_no_preference_of_its_own(equation):
    _, copies = random_scores(equation, 0)
    assert {score for _, score in lattice(Prediction(equation, 0 * copies), 100)} <= {0}


@given(equations, seeds)
def test_expected_copies_average_over_all_paths(equation, seed):
    moves, copies = random_scores(equation, seed)
    paths, expected = every_path(equation, moves), np.zeros_like(copies)
    total = sum(np.exp(score) for _, score, _ in paths)
    for _, score, rows in paths:
        expected[list(rows), range(len(rows))] += np.exp(score) / total
    assert_allclose(_native.expected_copies(equation, moves), expected, atol=1e-4)


@given(equations, seeds)
def test_the_loss_is_the_answers_share_of_the_paths_and_the_gradient_is_its_slope(equation, seed):
    batch = _native.Matches([equation])
    outputs, direction = random_outputs(batch, seed), random_outputs(batch, seed + 1)
    paths = every_path(equation, batch.move_scores(0, *outputs))
    answer = paths[0][0] if paths else "a" * (len(equation[1] + equation[2]) - len(equation[0]))
    (loss,), *gradient = batch.losses([answer], *outputs)
    if not paths:
        assert np.isnan(loss)
        return
    wanted = logsumexp([score for text, score, _ in paths if text == answer])
    assert loss == pytest.approx(logsumexp([score for _, score, _ in paths]) - wanted, abs=1e-4)
    moved = ([x + step * dx for x, dx in zip(outputs, direction, strict=True)] for step in (0.01, -0.01))
    ahead, behind = (batch.losses([answer], *there)[0][0] for there in moved)
    slope = sum((part * dx).sum() for part, dx in zip(gradient, direction, strict=True))
    assert (ahead - behind) / 0.02 == pytest.approx(slope, abs=0.01)


def test_sums_over_paths_stay_in_range_on_long_terms():
    equation = ("ab" * 60, "ab" * 60 + "x", "ba" * 60)
    moves, _ = random_scores(equation, 0)
    assert_allclose(_native.expected_copies(equation, tuple(plane + 9 for plane in moves)).sum(axis=0), 1, atol=0.01)


def test_the_kernels_check_what_they_are_given():
    moves, copies = random_scores(("a", "ab", "ac"), 0)
    batch = _native.Matches([("a", "ab", "ac")])
    places, matches = random_outputs(batch, 0)
    for call in (
        lambda: _native.best_paths(("a", "abb", "ac"), moves, copies, 1),
        lambda: _native.best_paths(("a", "ab", "ac"), moves, copies[1:], 1),
        lambda: _native.Matches([("abc", "a", "b")]),
        lambda: batch.move_scores(1, places, matches),
        lambda: batch.move_scores(0, places[1:], matches),
        lambda: batch.losses(["toolong"], places, matches),
    ):
        with pytest.raises(ValueError):
            call()


@pytest.mark.parametrize("decoder", DECODERS.values())
def test_true_matrices_decode_to_the_answer(decoder):
    a, b, c, d = "relate", "unrelated", "modulate", "unmodulated"
    assert decoder(Prediction((a, b, c), alignment_matrix(b + c, d)), 1)[0][0] == d


def test_the_options_name_every_decoder():
    assert get_args(Decoder) == tuple(DECODERS)


def test_the_three_decoders_differ_as_they_should():
    # Greedy takes x for the first place and pays for it in the second.
    prediction = Prediction(("", "x", "y"), np.array([[0.6, 0.9], [0.5, 0.1]], np.float32))
    assert (greedy(prediction, 1)[0][0], assignment(prediction, 1)[0][0]) == ("xy", "yx")
    # No analogy turns B's xy around.
    prediction = Prediction(("", "xy", ""), np.array([[0, 1], [1, 0]], np.float32))
    assert (assignment(prediction, 1)[0][0], lattice(prediction, 1)[0][0]) == ("yx", "xy")


@given(equations.filter(lambda terms: len(terms[1] + terms[2]) - len(terms[0]) <= 5), seeds)
def test_assignment_is_optimal_and_every_decoder_keeps_the_counts(equation, seed):
    a, b, c = equation
    prediction = Prediction(equation, random_scores(equation, seed)[1])
    likelihoods, symbols = prediction.likelihoods(), Counter(b + c) - Counter(a)
    totals = (
        sum(likelihoods[(b + c).index(symbol), at] for at, symbol in enumerate(order))
        for order in permutations(symbols.elements())
    )
    assert assignment(prediction, 1)[0][1] == pytest.approx(max(totals), abs=1e-4)
    for decoder in DECODERS.values():
        found = decoder(prediction, 4)
        assert len(dict(found)) == len(found) <= 4
        assert all(Counter(text) == symbols for text, _ in found)


def test_calibration_recovers_how_often_the_first_answer_is_right():
    decoded = 1000 * [[("ab", 0.0), ("ba", -1.0)]] + 1000 * [[("ab", 0.0)]]
    equation, answers = ("", "a", "b"), 810 * ["ab"] + 190 * ["ba"] + 900 * ["ab"] + 100 * ["ba"]
    fitted = Calibration.fit(decoded, [(*equation, d) for d in answers])
    assert fitted.probabilities(equation, decoded[0]) == pytest.approx([0.81, 0.09], abs=0.01)
    assert fitted.probabilities(equation, decoded[-1]) == pytest.approx([0.9], abs=0.01)


def test_calibration_learns_which_equations_a_language_breaks():
    alike, unlike = ("walk", "walked", "talk"), ("walk", "walked", "go")
    analogies = 450 * [(*alike, "talked")] + 50 * [(*alike, "x")] + 200 * [(*unlike, "goed")] + 300 * [(*unlike, "x")]
    decoded = [[(c + "ed", 0.0)] for _, _, c, _ in analogies]
    fitted = Calibration.fit(decoded, analogies)
    found = fitted.probabilities(alike, decoded[0]) + fitted.probabilities(unlike, decoded[-1])
    assert found == pytest.approx([0.9, 0.4], abs=0.02)
