"""The default method: who is asked, and when there is no answer."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Answer, Solver, solve, solve_many
from quartum.cli import answers


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("walk", "walked", "plan", "planned"),
        ("big", "bigger", "small", "smaller"),
        ("Paris", "France", "Rome", "Italy"),
        ("walk", "walked", "GO", "WENT"),
        ("walk", "walked", "eat", "ate"),
        ("I walk home.", "I walked home.", "They go to school.", "They went to school."),
    ],
)
def test_english_joins_unasked_but_not_with_the_method_form(a, b, c, d):
    assert solve(a, b, c).text == d
    assert str(solve(a, b, c, method="form")) != d


def test_the_source_and_the_reason_say_who_answered():
    by_meaning, by_form = solve("man", "king", "woman"), solve("sing", "sang", "ring")
    assert (by_meaning.source, by_meaning.reason[:10]) == ("vectors", "By meaning")
    assert (by_form.source, by_form.reason) == ("form", 'From A to B, and so from C to D: "i" becomes "a".')
    assert solve("a", "ab", "c").text == "cb"


def test_an_equation_that_no_other_source_knows_loads_none_of_them():
    code = "import sys, quartum; print(quartum.solve('machen', 'gemacht', 'sagen'), 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "gesagt False\n"


JUNK = ("Hund", "Katze", "Fenster")


@pytest.mark.parametrize("top", [1, 5])
def test_a_guess_that_is_almost_surely_wrong_is_no_answer(top):
    assert solve(*JUNK, top=top) is None
    assert solve_many([JUNK, ("evde", "ev", "okulda")], top=top, workers=2)[1].text == "okul"


def test_only_an_explanation_names_the_dropped_guesses(run):
    assert "were dropped" in Solver().why_not(*JUNK)
    assert Solver().why_not("evde", "ev", "okulda") == 'There is an answer: "okul".'
    plain, explained = run("solve", *JUNK, "--json"), run("solve", *JUNK, "--explain")
    assert (plain.returncode, json.loads(plain.stdout)["answer"]) == (1, None)
    assert "--vectors" in plain.stderr
    assert "were dropped" not in plain.stderr + plain.stdout
    assert (explained.returncode, explained.stdout, "were dropped" in explained.stderr) == (1, "", True)


@pytest.mark.parametrize(
    ("confidence", "words"), [(0.9, "90%, by form"), (0.3, "doubtful."), (0.05, "probably wrong.")]
)
def test_a_terminal_says_when_an_answer_is_doubtful(capsys, monkeypatch, confidence, words):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    answers.show(Answer("x", confidence, "guess", "form", JUNK), 1, False)
    assert capsys.readouterr().out.strip().endswith(words)


terms = st.text(st.sampled_from([*"aAbBäÄc _-.1かきカİıß", "\u0308"]), max_size=7)


@given(st.tuples(terms, terms, terms))
def test_the_kernels_way_and_the_long_way_give_one_answer(equation):
    quick, slow = (solve(*equation, method="form", top=top) for top in (1, 3))
    assert (quick and (quick.text, quick.confidence, quick.kind)) == (slow and (slow.text, slow.confidence, slow.kind))
