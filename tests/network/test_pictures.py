from xml.etree import ElementTree

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from quartum import QuartumError, matrix_stages
from quartum.network.dense import Dense
from quartum.network.matrices import alignment_matrix
from quartum.network.model import untrained
from quartum.plots.canvas import choose_fonts
from quartum.plots.matrices import plot_matrices


def test_the_stages_of_an_equation():
    stages = matrix_stages("walk", "walked", "talk")
    found = {(matrix.stage, matrix.name): matrix for matrix in stages.matrices}
    assert stages.answer == "talked" and len(found) == 8
    assert_array_equal(found["raw", "AC"].values, alignment_matrix("walk", "talk"))
    assert found["filtered", "AB"].values.shape == (16, 16)
    predicted = found["predicted", "BD"]
    assert (predicted.rows, predicted.columns) == (tuple("walked"), tuple("talked"))
    assert_allclose(predicted.values, alignment_matrix("walked", "talked"), atol=0.1)


def test_a_dense_network_shows_its_own_settings_and_words_label_the_axes():
    stages = matrix_stages("a cat", "a big cat", "a dog", model=untrained(Dense(size=5), 0), unit="word")
    assert [matrix.values.shape for matrix in stages.matrices[::2]] == [(2, 3), (5, 5), (5, 5), (3, 3)]
    assert stages.matrices[0].columns == ("a", "big", "cat")


def test_awkward_text_stays_text(tmp_path):
    plot_matrices(matrix_stages("", "$\\x{$ <&>\x01--", "ड़가\u200d"), tmp_path / "out.SVG")
    assert ElementTree.parse(tmp_path / "out.SVG").getroot().tag.endswith("svg")


def test_fonts_are_added_only_where_needed():
    assert choose_fonts(["abc", "где"]) == (["DejaVu Sans"], "")


def test_bad_requests_write_nothing(tmp_path):
    with pytest.raises(QuartumError, match="takes 300"):
        matrix_stages("x" * 301, "x", "x")
    with pytest.raises(QuartumError, match="svg"):
        plot_matrices(matrix_stages("a", "ab", "c"), tmp_path / "out.txt")
    assert not list(tmp_path.iterdir())


def test_without_an_answer_the_command_draws_the_inputs_and_says_why(run, tmp_path):
    done = run("plot", "go", "went", "see", "-o", tmp_path / "out.png")
    assert done.returncode == 1 and "count rule" in done.stderr
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
