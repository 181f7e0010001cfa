"""What holds of every equation."""

import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quartum import Solver, solve, solve_many, verify
from quartum.text.spelling import well_formed

SCRIPTS = ["ab", "abc ", "eé\u0301\u0323x", "가각나ᄀ", "किा्ष", "بَُّت", "👨👩🏽\u200d🍳🇫🇷"]


@st.composite
def analogies(draw, alphabet="abcd"):
    stretch = st.text(alphabet, max_size=3)
    pieces = draw(st.lists(st.tuples(stretch, stretch), min_size=1, max_size=4))
    rows = [(x, x, y, y) if i % 2 else (x, y, x, y) for i, (x, y) in enumerate(pieces)]
    return tuple(map("".join, zip(*rows, strict=True)))


def equations_in(alphabet):
    return st.tuples(*[st.text(alphabet, max_size=8)] * 3) | analogies(alphabet).map(lambda terms: terms[:3])


equations = st.sampled_from(SCRIPTS).flatmap(equations_in)
any_equations = equations | st.tuples(st.text(), st.text(), st.text())


def summary(answer):
    return answer and (answer.text, answer.confidence, answer.kind)


@given(analogies())
def test_an_analogy_holds_in_all_eight_orders_and_backwards(analogy):
    a, b, c, d = analogy
    orders = ["abcd", "acbd", "badc", "bdac", "cadb", "cdab", "dbca", "dcba"]
    terms = {"a": a, "b": b, "c": c, "d": d}
    verdicts = {verify(*(terms[name] for name in order)) for order in orders}
    assert len(verdicts) == 1
    (verdict,) = verdicts
    assert verdict.counts
    assert "commutation" in verdict.kinds
    assert verify(a[::-1], b[::-1], c[::-1], d[::-1]).degree == verdict.degree


@given(analogies())
def test_a_solvable_equation_gets_an_exact_answer(analogy):
    assert solve(*analogy[:3], exact=True).exact


@given(equations)
def test_exchanging_the_means_changes_nothing_by_form(equation):
    a, b, c = equation
    assert summary(solve(a, b, c, method="form")) == summary(solve(a, c, b, method="form"))


@given(equations_in("abcd"))
def test_only_equality_of_symbols_matters(equation):
    greek = str.maketrans("abcd", "αβγδ")
    answer, translated = (solve(*(term.translate(to) for term in equation), method="form") for to in ({}, greek))
    assert summary(translated) == (answer and (answer.text.translate(greek), answer.confidence, answer.kind))


@given(any_equations)
def test_the_normal_form_of_the_terms_does_not_matter(equation):
    assert summary(solve(*equation)) == summary(solve(*(unicodedata.normalize("NFD", term) for term in equation)))


@given(any_equations, st.sampled_from(["form", "lepage"]))
def test_answers_are_well_formed_ranked_and_explained(equation, method):
    if answer := solve(*equation, top=6, method=method):
        ranked = (answer, *answer.alternatives)
        confidences = [one.confidence for one in ranked]
        assert confidences == sorted(confidences, reverse=True)
        assert confidences[-1] >= 0
        assert sum(confidences) <= 1.0001
        assert len({one.text for one in ranked}) == len(ranked)
        for one in ranked:
            assert unicodedata.is_normalized("NFC", one.text)
            assert well_formed(one.text, equation)
            assert one.reason
            for name, term in zip("abcd", (*map(str.strip, equation), one.text), strict=True):
                joined = "".join(getattr(piece, name) for piece in one.pieces)
                assert unicodedata.normalize("NFC", joined) == unicodedata.normalize("NFC", term)


@given(equations_in("abc "))
def test_verify_confirms_the_kind_of_each_answer(equation):
    if answer := solve(*equation, top=4):
        for one in (one for one in (answer, *answer.alternatives) if one.text == one.text.strip()):
            kinds = verify(*equation, one.text).kinds
            assert one.kind in kinds if one.exact else "commutation" not in kinds


@given(equations)
def test_asking_for_alternatives_keeps_the_first_answer(equation):
    assert summary(solve(*equation, top=5)) == summary(solve(*equation))


@given(equations, st.sampled_from(["commutation", "repetition", "reduplication", "mirror"]))
def test_a_chosen_kind_is_the_only_one_given(equation, kind):
    if answer := solve(*equation, kind=kind, top=4):
        assert {one.kind for one in (answer, *answer.alternatives)} == {kind}


def assert_alike(found, expected):
    """The same answers. Products of word vectors are rounded by the shape of their batch, and so are confidences."""
    for one, other in zip(found, expected, strict=True):
        assert (one is None) == (other is None)
        if one is not None:
            assert one.confidence == pytest.approx(other.confidence, abs=1e-5)
            assert replace(one, confidence=other.confidence, alternatives=other.alternatives) == other
            assert_alike(one.alternatives, other.alternatives)


@pytest.mark.parametrize("top", [1, 2])
@given(batch=st.lists(equations, max_size=40))
@example(batch=[("a", "aa", "aa"), ("", "", ""), ("walk", "walked", "go"), ("e\u0301", "e\u0301t", "가")] * 3)
def test_a_batch_gives_what_single_calls_give(batch, top):
    solver = pickle.loads(pickle.dumps(Solver(top=top)))
    expected = [solver.solve(*equation) for equation in batch]
    assert_alike(solve_many(iter(batch), workers=3, top=top), expected)
    assert_alike(solver.solve_many(map(list, batch)), expected)
    with ThreadPoolExecutor(2) as executor:
        assert_alike(pickle.loads(pickle.dumps(solver.solve_many(batch, executor=executor))), expected)
