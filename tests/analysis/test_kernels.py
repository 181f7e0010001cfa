"""The compiled loops against plain Python, and the gradients against differences."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Change, Token
from quartum.analysis._native import Changes, EdgeCounts, WordIndex, Words
from quartum.analysis.context import Context, Passage, _Pass
from quartum.analysis.lexicon import steps_back
from quartum.analysis.model import Model

words = st.text("abé", max_size=6)
SMOOTHING, DEPTH = 1.5, 3


@given(st.lists(st.tuples(words, words), max_size=8), st.lists(words, max_size=5))
def test_changes_do_what_change_does(pairs, texts):
    changes, texts = [Change.between(*pair) for pair in pairs], texts + [source for source, _ in pairs]
    which, change, results = Changes(changes, 100).apply(Words(texts))
    wanted = [(at, number, one.apply(text)) for at, text in enumerate(texts) for number, one in enumerate(changes)]
    assert sorted(zip(which, change, results.texts(), strict=True)) == [row for row in wanted if row[2]]


def test_only_the_first_of_like_changes_are_tried():
    changes = [Change.between("walks", lemma) for lemma in ("walk", "walka", "walkb")]
    assert Changes(changes, 2).apply(Words(["jumps"]))[2].texts() == ["jump", "jumpa"]


@given(words.filter(bool), words.filter(bool))
def test_two_steps_lead_from_a_form_to_its_lemma(form, lemma):
    start, rest = steps_back(form, lemma)
    assert rest.apply(start.apply(form)) == lemma


@given(st.lists(words, unique=True), st.lists(words))
def test_words_are_found(known, asked):
    wanted = [known.index(word) if word in known else -1 for word in asked]
    assert WordIndex(Words(known)).find(Words(asked)).tolist() == wanted


def edges(word, from_end):
    symbols = [*(word[::-1] if from_end else word), None]
    return [tuple(symbols[:size]) for size in range(min(DEPTH, len(symbols)) + 1)]


def naive_path(rows, word, group, from_end):
    counts = (
        Counter(outcome for text, own, outcome in rows if own == group and edge in edges(text, from_end))
        for edge in edges(word, from_end)
    )
    return list(filter(None, counts))


def naive_share(path, outcome):
    share = 0
    for counts in path:
        share = (counts[outcome] + SMOOTHING * len(counts) * share) / (counts.total() + SMOOTHING * len(counts))
    return share


def columns(rows):
    return Words([row[0] for row in rows]), *(np.array([row[at] for row in rows], np.int64) for at in (2, 1))


@pytest.mark.parametrize("size", [0, 1, 10, 200])
@pytest.mark.parametrize("from_end", [False, True])
def test_edge_counts_are_those_of_naive_counting(size, from_end):
    rng = random.Random(size)
    rows = [("".join(rng.choices("abé", k=rng.randrange(6))), rng.randrange(2), rng.randrange(12)) for _ in range(240)]
    known, asked = rows[:size], sorted(rows[:10] + rows[-40:])
    counts = EdgeCounts(*columns(known), from_end, DEPTH, SMOOTHING)
    texts, outcomes, groups = columns(asked)
    shares, depths = counts.shares_and_depths(texts, outcomes, groups)
    assert counts.shares(texts, outcomes, groups).tolist() == shares.tolist()
    (which, likeliest), totals = counts.likeliest(texts, 2, groups), counts.totals(texts)
    for at, (word, group, outcome) in enumerate(asked):
        path = naive_path(known, word, group, from_end)
        assert shares[at] == pytest.approx(naive_share(path, outcome), abs=1e-5)
        assert depths[at] == sum(outcome in step for step in path)
        assert list(filter(None, totals[at])) == [step.total() for step in naive_path(known, word, 0, from_end)]
        common = {one for step in path for one in sorted(sorted(step), key=step.get, reverse=True)[:2]}
        best = sorted((naive_share(path, one) for one in common), reverse=True)[:2]
        assert [naive_share(path, one) for one in likeliest[which == at]] == pytest.approx(best, abs=1e-5)


def test_numbers_out_of_range_are_refused():
    with pytest.raises(ValueError, match="no word"):
        Words(["a"]).take(np.array([1]))
    with pytest.raises(ValueError, match="differ in length"):
        EdgeCounts(Words(["a"]), np.array([1, 2]), None, True, 2, 1)


def test_the_gradients_of_the_context_are_those_of_its_loss(english):
    model, forms, rng = Model(english), ["She", "cooks", "the", "ponies"], np.random.default_rng(0)
    trained, pools = model.usage.context, model.pools(list(map(Token, forms)))[0]
    weights = type(trained.weights)(*(part.astype(float) for part in trained.weights))
    context = Context(trained.clues, trained.features, weights)
    passage = Passage(pools, context.clues_of(forms), [4], context.features)
    right = np.isin(np.arange(len(pools.tags)), pools.starts)
    for weight, gradient in zip(weights, _Pass(context, passage, np.arange(4)).gradients(right), strict=True):
        step, losses = rng.normal(0, 1e-3, weight.shape), []
        for move in (step, -2 * step):
            weight += move
            losses.append(-np.log(context.probabilities(passage)[right], dtype=float).sum())
        weight += step
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * step).sum(), rel=0.1, abs=1e-6)
