import random

import numpy as np
import pytest

from quartum import Solver, Vectors
from quartum.meaning import space
from quartum.meaning.distances import unit
from quartum.meaning.space import Space, in_order_of_frequency


@pytest.fixture(scope="module")
def common():
    english = Vectors.load("en")
    return Vectors(english.words[:12_000], english.matrix[:12_000])


def rearranged(vectors, words):
    return Vectors(words, vectors.matrix[vectors.indices(words)])


def shuffled(words, seed=0):
    return random.Random(seed).sample(words, len(words))


@pytest.mark.parametrize("size", [1000, 12_000])
def test_only_the_order_of_frequency_is_taken_for_it(common, size):
    words = common.words[:size]
    assert in_order_of_frequency(words)
    others = [sorted(words), words[::-1], words[:3], *(shuffled(words, seed) for seed in range(20))]
    assert not any(map(in_order_of_frequency, others))


@pytest.mark.parametrize("arrange", [sorted, shuffled])
def test_vectors_in_another_order_solve_too(common, arrange):
    solver = Solver(vectors=rearranged(common, arrange(common.words)))
    for analogy in ("he his she her", "france paris japan tokyo", "cat cats city cities"):
        *terms, wanted = analogy.split()
        assert solver.solve(*terms).text == wanted


def test_no_word_is_cut_off_where_the_last_are_not_the_rarest(common, monkeypatch):
    monkeypatch.setattr(space, "MOST_WORDS", 5000)
    assert len(Space(common)) == 5000
    assert len(Space(rearranged(common, shuffled(common.words)))) == len(common)


def test_a_candidate_is_read_in_the_letter_case_that_suits_the_terms():
    cased = Space(Vectors(["turkey", "Turkey", "Ankara", "chicken"], np.eye(2)[[0, 1, 1, 0]]))
    assert [cased.nearest_row("turkey", cased.find(word)) for word in ("Ankara", "chicken")] == [1, 0]


def test_rarity_counts_for_less_where_rare_words_do_not_crowd_the_common(common):
    noise = np.random.default_rng(0).normal(0, 0.2, (9000, common.matrix.shape[1]))
    common_rows = unit(common.matrix[:3000])
    crowded, sound = (
        Space(Vectors(common.words, np.vstack([common_rows, rare])))
        for rare in (np.tile(common_rows, (3, 1)) + noise / 10, noise)
    )
    assert sound.intrusion < 0.7 < crowded.intrusion
    rare, terms = np.array([[11_000]]), np.array([[1, 2, 3]])
    assert 0 < sound.discounts(rare, terms) < crowded.discounts(rare, terms)


def test_whitening_evens_out_strong_directions(common):
    whole, few = Space(common), Space(Vectors(common.words[:50], common.matrix[:50]))
    rows = whole.vectors(np.arange(len(whole)))
    assert np.linalg.cond(rows @ whole.whitener) == pytest.approx(np.linalg.cond(rows) ** 0.5, rel=0.01)
    assert np.array_equal(few.whitener, np.eye(few.dimensions))
