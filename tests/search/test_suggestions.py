import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from quartum import Index, Vectors
from quartum.search.suggestions import Speller

TEXTS = ["The tomatoes need water.", "Call os.path.join in Łódź, version 3.14", "water wafer baked brake", "ネコがいる"]


@pytest.fixture(scope="module")
def index():
    return Index.build(TEXTS)


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("wtaer", "water"),
        ("waqer", "water"),
        ("The tmoatose, +nede", "The tomatoes, +need"),
        ('"teh tomatoes"', '"the tomatoes"'),
        ("os.path.jion", "os.path.join"),
        ("fresh-wtaer", "fresh-water"),
        ("water", None),
        ("lodz", None),
        ("baking", None),
        ("xylophone", None),
        ("3.15", None),
        ("ネゴがいる", None),
        ("wate*", None),
        ("", None),
    ],
)
def test_did_you_mean(index, query, meant):
    assert index.suggest(query) == meant


def test_a_prefix_that_has_words_is_no_slip():
    assert Index.build(["a king and a kingfisher"]).suggest("kingf*") is None


def test_a_word_that_outside_vectors_know_is_no_slip():
    texts, vectors = ["bake bread", "a bicycle"], Vectors(["bike", "bicycle"], np.array([[1, 0.1], [1, 0]], np.float32))
    assert (Index.build(texts).suggest("bike"), Index.build(texts, vectors=vectors).suggest("bike")) == ("bake", None)


def test_a_word_that_an_update_removed_is_not_suggested():
    kept = {str(number): "water the tomatoes daily" for number in range(30)}
    before = Index.build(kept | {"gone": "zither"})
    after = Index.build(kept, previous=before)
    assert not after.changes.learned
    assert (before.suggest("ztiher"), after.suggest("ztiher")) == ("zither", None)


@settings(max_examples=30)
@given(st.lists(st.text("abcá", min_size=1, max_size=6), min_size=1, max_size=20), st.text("abcá", max_size=6))
def test_no_near_term_is_out_of_reach(words, typed):
    contents = Index.build(words)._contents
    for slips in (1, 2):
        near = {at for at, term in enumerate(contents.vocabulary.terms) if OSA.distance(typed, term) <= slips}
        assert near <= set(Speller(contents)._within_reach(typed, slips).tolist())


def test_the_command_says_what_was_meant(run, index, tmp_path):
    index.save(tmp_path)
    done = run("search", tmp_path, "wtaer")
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "No document matches. Did you mean: water\n")
    done = run("search", tmp_path, "wtaer", "tomatoes", "--json")
    assert (done.returncode, done.stderr) == (0, "Did you mean: water tomatoes\n")
