"""Guesses between unrelated words, exact solutions beside guesses, and how sure a phrase is."""

import random
from itertools import islice
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError, Solver, verify
from quartum.form.cascade import BEST, Cascade, Exact, Guesses, WordByWord
from quartum.form.engine import compile_cascade
from quartum.solving.junk import LEAST_GUESS

FORM, EXACT, LEPAGE = Solver(method="form"), Solver(method="form", exact=True), Solver(method="lepage")
words = st.text("abcde", min_size=1, max_size=7)
phrases = st.integers(2, 3).flatmap(lambda n: st.tuples(*[st.lists(words, min_size=n, max_size=n).map(" ".join)] * 3))
equations = st.tuples(words, words, words) | phrases


@pytest.mark.parametrize(
    "terms", ["Hund Katze Fenster", "kissa vene puu", "собака окно лес", "θάλασσα βιβλίο πόρτα", "mesa perro ventana"]
)
def test_unrelated_words_get_no_answer(terms):
    assert FORM.solve(*terms.split()) is None


@pytest.mark.parametrize("letters", ["abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуя", "אבגדהוזחטיכלמנסעפצקרשת"])
def test_random_strings_seldom_get_a_guess(letters):
    rng = random.Random(0)
    triples = [tuple("".join(rng.choices(letters, k=rng.randint(4, 9))) for _ in range(3)) for _ in range(3000)]
    assert sum(answer is not None and not answer.exact for answer in FORM.solve_many(triples)) <= 60


def test_a_guess_between_related_words_stays():
    assert FORM.solve("evde", "ev", "okulda").text == "okul"


def test_no_guess_below_the_floor_can_pass_an_exact_solution():
    for tier in (*BEST.words, *BEST.phrases):
        assert not isinstance(tier, Guesses) or tier.least_beside_exact >= LEAST_GUESS
    assert all(tier.enough >= LEAST_GUESS for tier in BEST.phrases if isinstance(tier, Exact))


@given(equations)
def test_an_equation_with_an_exact_solution_always_has_an_answer(equation):
    assert FORM.solve(*equation) or not EXACT.solve(*equation)


def test_it_has_one_among_many_random_equations_too():
    rng = random.Random(0)
    terms = iter(lambda: " ".join("".join(rng.choices("abcd", k=rng.randint(1, 5))) for _ in range(2)), None)
    triples = [tuple(islice(terms, 3)) for _ in range(1000)]
    solvable = [triple for triple, answer in zip(triples, EXACT.solve_many(triples), strict=True) if answer]
    assert len(solvable) > 100
    assert all(FORM.solve_many(solvable))


VERBS = ["walk", "jump", "paint", "climb", "look", "melt", "work", "pull", "hunt", "wash"]
OTHERS = ["kick", "mend", "call", "lift", "burn", "pour", "fold", "rest", "turn", "earn"]


def phrase(count, unchanged=""):
    return tuple(unchanged + " ".join(x[:count]) for x in (VERBS, [verb + "ed" for verb in VERBS], OTHERS))


def confidence(tier, equation):
    return compile_cascade(Cascade(BEST.words, (tier,))).propose((equation,), 1, 0, False)[0][0][1]


@pytest.mark.parametrize("count", [2, 4, 10])
def test_a_phrase_mixes_the_product_of_its_words_with_the_exact_case_by_their_odds(count):
    equation, tier = phrase(count, "we all "), WordByWord()
    product, if_exact = (confidence(WordByWord(at, 10), equation) for at in (30, -20))
    each = FORM.solve_many(zip(*map(str.split, equation), strict=True))
    assert product == pytest.approx(prod(answer.confidence for answer in each), rel=1e-4)
    odds = tier.odds_per_word ** (count - tier.even_odds_at)
    assert confidence(tier, equation) == pytest.approx((product + odds * if_exact) / (1 + odds), rel=1e-4)


def test_a_long_exact_phrase_is_sure_and_one_changed_word_is_as_sure_as_alone():
    assert FORM.solve(*phrase(10)).confidence > 0.8
    assert FORM.solve(*phrase(1, "we all ")).confidence == pytest.approx(FORM.solve(*phrase(1)).confidence)


@given(st.tuples(words, words, words))
def test_verifying_by_lepage_accepts_his_solution_alone(equation):
    his = LEPAGE.solve(*equation)
    first = Solver(method="form", top=5).solve(*equation)
    for answer in filter(None, (his, first, *(first.alternatives if first else ()))):
        assert bool(verify(*equation, answer.text, method="lepage")) == (his is not None and his.text == answer.text)


def test_verifying_by_an_unknown_method_is_an_error():
    with pytest.raises(QuartumError, match="form, lepage"):
        verify("a", "ab", "c", "cb", method="network")
