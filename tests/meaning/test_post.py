from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Autoencoder, Dictionary, QuartumError, distance, embed

PETS = Path(__file__).parents[2] / "examples/pets.txt"
ROWS = np.random.default_rng(0).integers(2, size=(6, 4)).astype(float)
ACTIVATIONS = [names for names in product(["linear", "logistic", "tanh"], repeat=3) if set(names) != {"linear"}]


def test_sentence_vectors_score_as_in_the_post():
    dictionary = Dictionary(["the", "cat", "dog", "my", "ran"])
    query = dictionary.sentence_vector("My cat ran")
    assert query.tolist() == [0, 1, 0, 1, 1]
    assert [query @ dictionary.sentence_vector(text) for text in ("My dog ran", "The dog ran")] == [2, 1]
    assert dictionary[dictionary.index("Dog")] == "dog"


@given(st.lists(st.sampled_from("abcdefg"), max_size=12))
def test_windows_leave_out_no_word_and_have_no_empty_row(words):
    dictionary, text = Dictionary("abcdefg"), " ".join(words)
    windows = dictionary.windows(text)
    assert len(windows) == (max(len(words) - 4, 1) if words else 0)
    assert windows.any(axis=1).all()
    assert windows.any(axis=0).tolist() == dictionary.sentence_vector(text).astype(bool).tolist()


@pytest.mark.parametrize("activations", ACTIVATIONS)
def test_gradients_match_finite_differences(activations):
    autoencoder = Autoencoder(4, hidden=3, activations=activations)
    for parameter, gradient in zip(autoencoder.parameters, autoencoder.gradients(ROWS), strict=True):
        for place in np.ndindex(parameter.shape):
            errors = []
            for step in (1e-6, -2e-6, 1e-6):
                parameter[place] += step
                errors.append(autoencoder.error(ROWS))
            assert gradient[place] == pytest.approx((errors[0] - errors[1]) / 2e-6, abs=1e-7)


def test_momentum_carries_the_last_step_on():
    plain, carried, once = (Autoencoder(4) for _ in range(3))
    first_step = -0.02 * once.gradients(ROWS[0])[0]
    plain.train(ROWS[0], iterations=2)
    carried.train(ROWS[0], iterations=2, momentum=0.5)
    assert carried.parameters[0] - plain.parameters[0] == pytest.approx(0.5 * first_step)


def test_training_stops_at_the_threshold_or_the_limit():
    assert len(Autoencoder(4).train(ROWS, iterations=50)) == 50
    errors = Autoencoder(4).train(ROWS, rate=0.5, error_threshold=0.1)
    assert errors[-1] < 0.1 <= min(errors[:-1])


def test_linear_layers_alone_and_divergence_are_refused():
    with pytest.raises(QuartumError, match="logistic or tanh"):
        Autoencoder(4, activations=("linear",) * 3)
    with pytest.raises(QuartumError, match="lower rate"):
        Autoencoder(4).train(ROWS, rate=1e6)


def test_distances():
    assert [distance([3, 0], [0, 4], metric=metric) for metric in ("squared", "l1", "cosine")] == [25, 7, 1]
    assert distance([0, 0], [1, 2]) == 1


def test_the_preset_is_the_pieces_put_together():
    vectors = embed(PETS, preset="post", epochs=20)
    dictionary = Dictionary(vectors.words)
    windows = np.vstack([dictionary.windows(line) for line in PETS.read_text().splitlines()])
    autoencoder = Autoencoder(len(dictionary))
    autoencoder.train(windows, iterations=20 * -(-len(windows) // 10))
    for text in ("cat", "hungry cat"):
        assert vectors.vector(text) == pytest.approx(autoencoder.encode(dictionary.sentence_vector(text)), abs=1e-5)


def test_cat_is_nearer_to_dog_than_dog_to_computer():
    vectors = embed(PETS, preset="post")
    assert vectors.distance("cat", "dog", metric="squared") < vectors.distance("dog", "computer", metric="squared")


def test_the_preset_refuses_a_long_text(tmp_path):
    (tmp_path / "long.txt").write_text("word " * 10_000)
    with pytest.raises(QuartumError, match="30,000 characters"):
        embed(tmp_path / "long.txt", preset="post")
