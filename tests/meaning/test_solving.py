import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import QuartumError, Solver, Vectors, solve
from quartum.formats.manifest import SHIPPED
from quartum.meaning import source

ROYALS = {"man": [1, 0, 0, 2], "woman": [0, 1, 0, 2], "king": [1, 0, 2, 0], "queen": [0, 1, 2, 0]}
WORDS = ["man", "King", "walk", "WALKED", "go", "İzmir", "ß", "ice cream", "", " ", "_", "猫", "e\u0301", "ﬁt", "-s"]
TERMS = st.sampled_from(WORDS) | st.text("abAB é", max_size=4)


@pytest.fixture(scope="module")
def english():
    return Solver(vectors="en", top=5)


@pytest.mark.parametrize(
    ("analogy", "evidence"),
    [
        ("man king woman queen", "By meaning"),
        ("france paris japan tokyo", "By meaning"),
        ("walk walked go went", "By meaning"),
        ("happy unhappy possible impossible", "By meaning"),
        ("city cities spy spies", "By form and meaning"),
        ("known unknown lucky unlucky", "By form and meaning"),
        ("walk walked google googled", "By frequency"),
        ("walk walked blorf blorfed", "By form alone"),
        ("café cafés the\u0301 thés", "By form alone"),
        ("orang orang-orang anak anak-anak", "By form"),
        ("abc wxyz cba zyxw", "By form"),
        ("parler parlons chanter chantons", "By form alone"),
    ],
)
def test_the_answer_and_what_decided_it(english, analogy, evidence):
    *terms, wanted = analogy.split()
    answer = english.solve(*terms)
    assert (answer.text, answer.reason.partition(":")[0].replace(" and frequency", "")) == (wanted, evidence)


@pytest.mark.parametrize(
    "analogy",
    [
        "man king Woman Queen",
        "MAN KING WOMAN QUEEN",
        "France Paris japan tokyo",
        "cat cats iPhone iPhones",
        "walk walked WALK WALKED",
    ],
)
def test_letter_case_follows_c(english, analogy):
    *terms, wanted = analogy.split()
    assert english.solve(*terms).text == wanted


@pytest.mark.parametrize(
    "analogy",
    [
        "walk walked plan planned",
        "run running read reading",
        "big bigger small smaller",
        "cat cats mouse mice",
        "book books child children",
        "car cars tooth teeth",
        "play played buy bought",
        "tall tallest good best",
        "go went cook cooked",
        "Paris France Rome Italy",
        "care careless hope hopeless",
        "cat bat car bar",
        "read reread write rewrite",
        "relate unrelated modulate unmodulated",
        "runs ran sings sang",
        "laid over-laid taken over-taken",
        "coroner coroner's week week's",
    ],
)
def test_english_needs_no_option(analogy):
    *terms, wanted = analogy.split()
    assert solve(*terms).text == wanted


def test_an_added_word_keeps_its_capital():
    assert solve("walk", "I walk", "talk").text == "I talk"


def test_b_and_c_may_be_exchanged(english):
    for a, b, c in [("man", "king", "woman"), ("walk", "walked", "go"), ("france", "paris", "japan")]:
        one, other = english.solve(a, b, c), english.solve(a, c, b)
        assert (one.text, one.confidence) == (other.text, pytest.approx(other.confidence, abs=0.1))


@pytest.mark.parametrize(
    "analogy", [("cat", "cat", "dog", "dog"), ("cat", "dog", "cat", "dog"), ("aaa", "aa", "a", "")]
)
def test_meaning_does_not_spoil_a_trivial_answer(english, analogy):
    assert english.solve(*analogy[:3]).text == analogy[3]


def test_nonsense_gets_little_confidence(english):
    assert english.solve("purple", "treaty", "spoon").confidence < 0.3 < english.solve("cat", "cats", "dog").confidence


def test_exact_leaves_out_answers_by_meaning():
    assert solve("walk", "walked", "go", vectors="en", exact=True).text == "goed"


@settings(max_examples=200)
@given(TERMS, TERMS, TERMS)
def test_answers_are_distinct_ranked_and_share_one_probability(english, a, b, c):
    if answer := english.solve(a, b, c):
        answers = [answer, *answer.alternatives]
        confidences = [one.confidence for one in answers]
        assert confidences == sorted(confidences, reverse=True)
        assert confidences[-1] >= 0
        assert sum(confidences) <= 1 + 1e-6
        assert len({one.text for one in answers}) == len(answers)
        assert all(one.reason for one in answers)


def test_a_batch_on_threads_gives_the_answers_of_single_calls(english):
    equations = [("man", "king", "woman"), ("walk", "walked", "blorf"), ("cat", "cat", "dog"), ("go", "went", "talk")]
    texts = [answer.text for answer in english.solve_many(equations, workers=2)]
    assert texts == [english.solve(*equation).text for equation in equations]


def test_a_few_vectors_of_ones_own_solve_and_pickle():
    vectors = Vectors([*ROYALS, "stone", "nothing"], [*ROYALS.values(), [-1, -1, 0, 0], [0, 0, 0, 0]])
    solver = pickle.loads(pickle.dumps(Solver(vectors=vectors)))
    assert solver.solve("man", "king", "woman").text == "queen"
    assert np.isfinite(solver.solve("nothing", "king", "woman").confidence)


def test_the_command_takes_a_vector_file_with_capitals(run, tmp_path):
    lines = [f"{word.title()} {' '.join(map(str, row))}\n" for word, row in ROYALS.items()]
    (tmp_path / "glove.txt").write_text("".join(lines))
    assert run("solve", "man", "king", "woman", "--vectors", tmp_path / "glove.txt").stdout == "queen\n"


def test_a_combiner_fitted_on_other_evidence_is_refused(english, tmp_path, monkeypatch):
    manifest = json.loads((source.COMBINER / "quartum.json").read_text())
    names, layers = manifest["settings"]["evidence"], manifest["settings"]["layers"]
    assert len(set(names)) == len(layers[0][0])
    names[0], names[1] = names[1], names[0]
    (tmp_path / "quartum.json").write_text(json.dumps(manifest))
    monkeypatch.setattr(source, "COMBINER", tmp_path)
    source._combiner.cache_clear()
    with pytest.raises(QuartumError, match="fitted on 'nearness_ratio' where it is now given 'fit'"):
        english.solve("man", "king", "woman")


def test_the_english_vectors_fit_in_ten_megabytes():
    assert sum(path.stat().st_size for path in (SHIPPED / "en").iterdir()) <= 10_000_000
