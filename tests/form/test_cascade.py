"""The compiled cascade against one in Python, and that what Python says of it holds."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError, solve, verify
from quartum.base.evidence import checked_layers
from quartum.base.ranking import Ranker
from quartum.form import _native, engine
from quartum.form.cascade import (
    BEST,
    Cascade,
    Exact,
    Guesses,
    PickedGuess,
    SingleEdit,
    Unchanged,
    WholeCopy,
    WordByWord,
)
from quartum.form.engine import FOLDER, KIND, VERSION, compile_cascade
from quartum.form.evidence import SEEN, evidence_of, fitted_on, measure
from quartum.form.source import FormSource
from quartum.formats.manifest import read_manifest

FITTED = read_manifest(FOLDER, KIND, VERSION)["settings"]
THOROUGH = Exact(likely_odds=np.inf, enough=0.04)
words = st.text("abcd", min_size=1, max_size=6)
related = st.tuples(*[st.text("abcd", min_size=1, max_size=3)] * 4).map(
    lambda x: (x[0] + x[1], x[0] + x[2], x[3] + x[1])
)


def compiled(*tiers):
    made = compile_cascade(Cascade(tiers, tiers))
    return lambda *equation: made.propose((equation,), 1, 0, False)[0]


def odds_of(ranker, pools):
    """Each candidate's odds against "none of these", by NumPy."""
    if ranker not in pools:
        return {}
    evidence = evidence_of(ranker, pools[ranker])
    values = np.array([list(row.values()) for row in evidence.values()], np.float32)
    *hidden, last = Ranker.load(ranker, FITTED[ranker], fitted_on(ranker)).layers
    for weights, bias in hidden:
        values = np.maximum(values @ weights + bias, 0)
    return dict(zip(evidence, np.exp(np.minimum(values @ last[0] + last[1], 60), dtype=float), strict=True))


def weigh(ranker, pools):
    odds = odds_of(ranker, pools)
    return {text: own / (1 + np.sum([*odds.values()])) for text, own in odds.items()}


def naive_offers(a, b, c):
    pools = measure(a, b, c)
    for text, (right, rival) in weigh("gate", pools).items():
        if rival <= SingleEdit().rival_odds * right:
            return {text: right}
    exact = {text: share for text, (share,) in weigh("exact", pools).items()}
    if max(exact.values(), default=0) >= THOROUGH.enough:
        return exact
    offers, none = dict(exact), 1 - sum(exact.values())
    for text, (share,) in weigh("guess", pools).items():
        if not exact or "commutation" in verify(a, b, c, text).kinds:
            offers[text] = share * none
        elif share * none * Guesses().share_beside_exact > Guesses().least_beside_exact:
            offers[text] = share * none * Guesses().share_beside_exact
    return offers


RANKED_TIERS = compiled(SingleEdit(), THOROUGH, Guesses())


@given(st.tuples(words, words, words) | related)
def test_the_ranked_tiers_agree_with_their_description(equation):
    offers, rows = naive_offers(*equation), RANKED_TIERS(*equation)
    assert bool(rows) == bool(offers)
    for text, probability, _, _ in rows:
        assert (probability, offers[text]) == pytest.approx((max(offers.values()),) * 2, abs=1e-4)


PICKED_GUESS_TIER = compiled(PickedGuess())
near_misses = st.tuples(*[st.text("abcdeo", min_size=1, max_size=3)] * 5).map(
    lambda x: (x[0] + x[1], x[0] + x[2], x[3] + x[4])
)


def naive_pick(pools):
    """The text of the likeliest way, its probability, and that of all exact answers."""
    *ways, exact = next(iter(odds_of("picker", pools).values()))
    return pools["picker"].texts[np.argmax(ways)], max(ways) / (1 + sum(ways)), exact / (1 + exact)


@given(near_misses)
def test_the_picked_guess_has_its_probability_among_the_answers_that_are_not_exact(equation):
    text, right, exact = naive_pick(measure(*equation))
    expected = [(text, pytest.approx(min(1, right / (1 - exact)), abs=1e-2), "guess", 0)] if text else []
    assert PICKED_GUESS_TIER(*equation) == expected


@given(st.tuples(words, words, words) | near_misses)
def test_an_equation_with_a_solution_always_gets_an_answer(equation):
    assert solve(*equation, method="form") or not _native.solutions(*equation, 1)


@pytest.mark.parametrize(
    ("equation", "tier"),
    [
        (("a", "a", "b"), Unchanged),
        (("abc", "cba", "xyz"), WholeCopy),
        (("walk", "walked", "talk"), SingleEdit),
        (("kataba", "maktab", "laʿiba"), Exact),
        (("evde", "ev", "okulda"), PickedGuess),
        (("cats walked", "cat walk", "dogs talked"), WordByWord),
    ],
)
def test_the_tier_that_answered_is_known(equation, tier):
    assert isinstance(FormSource().deciding_tier(equation), tier)


def test_the_order_of_the_tiers_and_their_thresholds_are_pythons():
    equation = ("abc", "abcabc", "xy")
    assert compiled(WholeCopy(confidence=0.5), *BEST.words)(*equation) == [("xyxy", 0.5, "repetition", 0)]
    assert compiled(replace(WholeCopy(), least_length=4))(*equation) == []
    assert compiled(Guesses(), WholeCopy())(*equation)[0][3] == 1
    assert compiled(Exact())("evde", "ev", "okulda") == []


def test_a_ranker_fitted_on_other_evidence_is_an_error():
    first, second, *rest = SEEN["exact"]
    for evidence in ([second, first, *rest], [first, second], [*SEEN["exact"], "another"]):
        with pytest.raises(QuartumError, match="was fitted on"):
            checked_layers("exact ranker", FITTED["exact"], evidence)


def test_weights_reach_the_kernel_by_name(monkeypatch):
    monkeypatch.setitem(SEEN, "exact", ("paths", "length of A"))
    (weights, _), *_ = engine._for_kernel("exact", [([[1.0], [2.0]], [0.0])])
    by_name = dict(zip(engine.measured_names("exact"), weights, strict=True))
    assert {name: weight for name, (weight,) in by_name.items() if weight} == {"paths": 1, "length of A": 2}
