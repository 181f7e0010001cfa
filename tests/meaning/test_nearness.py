import json

import numpy as np
import pytest

from quartum import QuartumError, Vectors
from quartum.plots.word_map import _label_offsets

WORDS = {"cat": [1, 0, 0], "dog": [4, 1, 0], "Paris": [0, 1, 0], "café": [0, 2, 2], "New_York": [0, 1, 0.1]}
VECTORS = Vectors([*WORDS, "nothing"], [*WORDS.values(), [0, 0, 0]])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    VECTORS.save(target := tmp_path_factory.mktemp("vectors") / "small.vec")
    return target


def test_words_are_found_in_any_case_or_encoding():
    assert VECTORS.indices(["CAT", "paris", "cafe\u0301", "new york", "bird"]).tolist() == [0, 2, 3, 4, -1]


def test_a_phrase_is_the_mean_direction_and_not_its_own_neighbour():
    assert VECTORS.vector("Cat, Paris!").tolist() == [0.5, 0.5, 0]
    assert [near.word for near in VECTORS.neighbors("cat paris", top=99)] == ["dog", "New_York", "café", "nothing"]


def test_very_rare_words_do_not_crowd_out_the_neighbours_of_a_common_one():
    vectors = Vectors(
        ["king", "queen", "eadbald", "sigeric"], [[1, 0], [1, 1], [9, 1], [9, 2]], counts=[5000, 900, 3, 3]
    )
    assert [near.word for near in vectors.neighbors("king")] == ["queen"]
    assert vectors.neighbors("king", min_count=1)[0].word == vectors.neighbors("sigeric")[0].word == "eadbald"


def test_a_vector_of_zeros_has_finite_scores():
    assert {near.similarity for near in VECTORS.neighbors("nothing")} == {0}
    assert VECTORS.distance("nothing", "cat") == 1
    assert np.isfinite(VECTORS.project(["nothing"])).all()


def test_a_text_without_words_is_refused():
    with pytest.raises(QuartumError, match="no words"):
        VECTORS.neighbors(" ? ")


def test_a_map_keeps_the_distances_of_three_words():
    words = ["cat", "dog", "café"]
    points = VECTORS.project(words)
    for one, other in [(0, 1), (0, 2), (1, 2)]:
        squared = np.square(points[one] - points[other]).sum()
        assert squared == pytest.approx(2 * VECTORS.distance(words[one], words[other]), abs=1e-5)


def test_labels_of_one_point_go_to_different_places():
    assert len(set(_label_offsets(["word"] * 5, np.zeros((5, 2))))) == 5


def test_commands(run, path, tmp_path):
    assert run("neighbors", "cat", "--vectors", path, "--top", 1).stdout == "dog\t0.970\n"
    assert (
        json.loads(run("distance", "cat", "dog", "--vectors", path, "--metric", "l1", "--json").stdout)["distance"] == 4
    )
    assert run("convert", path, tmp_path / "store").returncode == 0
    assert len(run("map", "cat", "--neighbors", 2, "--vectors", tmp_path / "store").stdout.splitlines()) == 3


def test_the_map_is_drawn(run, path, tmp_path):
    pytest.importorskip("matplotlib")
    assert run("map", "cat", "dog", "café", "--vectors", path, "-o", tmp_path / "map.png").returncode == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("arguments", [("neighbors", "parsi"), ("distance", "cat", "dog parsi")])
def test_an_unknown_word_is_named_with_near_spellings(run, path, arguments):
    done = run(*arguments, "--vectors", path)
    assert done.returncode == 2
    assert "no word 'parsi'. Near spellings: Paris." in done.stderr
