"""Each kernel against its naive twin."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Entry
from quartum.language._native import Predictor, Tagger, Trainer, Transducer
from quartum.language.candidates import Question, gather
from quartum.language.evidence import MEASURES, evidence_of
from quartum.language.paradigms import Paradigms
from quartum.language.settings import ROUTES, SETTINGS
from quartum.language.transducer import Training
from quartum.language.vowels import find_vowels

from . import naive_measures, naive_table, naive_tagger, naive_transducer, naive_votes

CELLS = ["A;X", "A;Y", "B;X", "B;Y", "C;X", "C;Y"]
SHAPES = ["{s}{a}", "{s}{a}", "{a}{s}", "{a}{s}{a}", "{first}{a}{rest}", "{s}{s}", "{rest}{a}", "{first}{a}", "{a}k"]
texts = st.text("aitk", min_size=1, max_size=5)
stems = st.text("aitk", min_size=2, max_size=7)
UNBOUNDED = SETTINGS._replace(
    routes=tuple(route if route.most_bases == 1 else route._replace(most_bases=99) for route in ROUTES),
    few_forms=99,
    few_examples=99,
    most_candidates=999,
    harmonised_candidates=0,
    lemma_voters=4,
    form_voters=3,
    guess_examples=4,
)
"""Every route votes and every candidate is kept, but few enough examples vote that the nearest must be found."""
TRAINING = Training(least_forms=2, dropout=0.25, least_weight=0)


@st.composite
def tables(draw, most_words=7):
    """Words of a few inflection classes, with gaps, and in half of the tables with genders."""
    rng = draw(st.randoms(use_true_random=True))
    classes = [{cell: (rng.choice(SHAPES), "".join(rng.choices("aitk", k=2))) for cell in CELLS} for _ in range(2)]
    genders = rng.choice([[""], ["m", "f", "f", ""]])
    return Paradigms(
        Entry(stem, cell, shape.format(s=stem, a=affix, first=stem[0], rest=stem[1:]), {"gender": gender})
        for stem in draw(st.lists(stems, min_size=2, max_size=most_words, unique=True))
        for gender in [rng.choice(genders)]
        for cell, (shape, affix) in rng.sample(sorted(rng.choice(classes).items()), rng.randint(1, 5))
    )


def measured(paradigms, question, transducer=None, using=UNBOUNDED):
    _, texts, rows, *_ = Predictor(paradigms.table, using, transducer).predict([question])
    rows = rows.reshape(-1, len(MEASURES)).tolist()
    return {text: dict(zip(MEASURES, row, strict=True)) for text, row in zip(texts, rows, strict=True)}


def ask(paradigms, data):
    word, cell = (
        data.draw(st.sampled_from(range(len(paradigms.words)))),
        data.draw(st.sampled_from(paradigms.cells[1:])),
    )
    naive = naive_votes.Question(naive_table.Table(paradigms), UNBOUNDED, word, cell.number)
    return measured(paradigms, Question(cell, word)), naive


def train_network(paradigms, from_start, epochs):
    trainer = Trainer(
        paradigms.table, [row for row, (_, cell, _) in enumerate(paradigms.rows) if cell], from_start, TRAINING
    )
    trainer.train(epochs * trainer.lessons, 1)
    return trainer.finish()


def train(paradigms, epochs):
    return Transducer(train_network(paradigms, False, epochs), train_network(paradigms, True, epochs))


@given(tables(), st.data())
def test_every_route_votes_as_its_twin_does(paradigms, data):
    assert_same_votes(*ask(paradigms, data))


@pytest.mark.parametrize("word", [0, 20, 44])
def test_so_they_do_where_examples_are_many_enough_for_another_sort(stems, word):
    paradigms = Paradigms(
        Entry(stem, cell, stem + ending[stem[-1] < "n"])
        for stem in stems(45)
        for cell, ending in (("A;X", "ai"), ("A;Y", "tk"))
    )
    naive = naive_votes.Question(naive_table.Table(paradigms), UNBOUNDED, word, 1)
    assert_same_votes(measured(paradigms, Question(paradigms.cells[1], word)), naive)


def assert_same_votes(found, naive):
    votes = naive.votes()
    assert found.keys() == votes.keys()
    for text, measures in found.items():
        of_routes = {name: value for name, value in measures.items() if "." in name}
        assert of_routes == pytest.approx({name: votes[text][name] for name in of_routes}, abs=1e-4)


@settings(max_examples=15)
@given(tables(most_words=2), st.booleans())
def test_training_gives_the_weights_that_its_twin_does(paradigms, from_start):
    table = naive_table.Table(paradigms)
    found = naive_transducer.Network(table, from_start, *train_network(paradigms, from_start, 1).parts())
    naive = naive_transducer.trained_once(table, from_start, TRAINING)
    assert found.alphabet == naive.alphabet
    assert found.vectors.keys() == naive.vectors.keys()
    assert (
        max(np.abs(found.vectors[key] - vector).max() for key, vector in naive.vectors.items())
        < 0.6 * naive_transducer.UNIT
    )


@settings(max_examples=40)
@given(tables(), stems, texts)
def test_the_transducer_scores_a_form_as_its_twin_does(paradigms, lemma, affix):
    transducer = train(paradigms, 2)
    naive = naive_transducer.Network(naive_table.Table(paradigms), True, *transducer.from_start.parts())
    for form in (lemma + affix, affix + lemma[1:], lemma + lemma):
        wanted = naive.log_probability(lemma, 1, form)
        assert transducer.log_probability(paradigms.table, lemma, 1, form) == pytest.approx(wanted, abs=1e-3)


@settings(max_examples=10)
@given(tables(), stems)
def test_a_wide_beam_finds_the_forms_that_a_full_search_does(paradigms, lemma):
    transducer = train(paradigms, 6)
    wide = UNBOUNDED._replace(beam_width=999, beam_threshold=0.005, sure_spelling=2, weak_votes=0)
    found = measured(paradigms, Question(paradigms.cells[1], known=lemma), transducer, wide)
    for side in ("from_start", "from_end"):
        parts = getattr(transducer, side).parts()
        naive = naive_transducer.Network(naive_table.Table(paradigms), side == "from_start", *parts)
        for form, probability in naive.likely_forms(lemma, 1, 0.005).items():
            if form and probability > 0.03:  # The two prune the least likely paths a little differently.
                assert math.exp(-found[form][f"cost_{side}"]) == pytest.approx(probability, abs=0.02)


@settings(max_examples=50)
@given(tables(most_words=5), st.data())
def test_a_candidate_is_measured_as_its_twin_is(paradigms, data):
    found, naive = ask(paradigms, data)
    for (text, measures), exponents in zip(found.items(), naive_measures.exponents(naive, found), strict=True):
        wanted = {**naive_measures.measures(naive, text), **exponents, "pool_size": len(found)}
        own = {name: value for name, value in measures.items() if "." not in name}
        assert own == pytest.approx({name: wanted.get(name, 0) for name in own}, abs=1e-3)


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_candidates_are_harmonised_as_by_the_twin(stems, seed):
    back, front = stems(20, "ou", seed), stems(20, "ei", seed)
    table = [Entry(stem, "X", stem) for stem in back + front]
    paradigms = Paradigms([*table, Entry(back[0], "Y", back[0] + "don"), Entry(back[1], "Y", back[1] + "tuk")])
    naive = naive_votes.Question(naive_table.Table(paradigms), UNBOUNDED, paradigms.by_lemma[front[0]][0], 2)
    question = Question(paradigms.cells[2], naive.word)
    plain = measured(paradigms, question).keys()
    found = measured(paradigms, question, using=UNBOUNDED._replace(harmonised_candidates=99))
    assert found.keys() == plain | {naive_measures.harmonised(naive, text) for text in plain} != plain


@settings(max_examples=50)
@given(tables())
def test_an_audit_passes_the_forms_that_its_twin_finds_regular(paradigms):
    lenient, table = SETTINGS._replace(regular_voters=2, regular_reliability=0.5), naive_table.Table(paradigms)
    for word, cell, text in paradigms.form_rows:
        passed = not measured(paradigms, Question(paradigms.cells[cell], word, given=(text,)), using=lenient)
        assert passed == naive_measures.is_regular(naive_votes.Question(table, lenient, word, cell), text)


@given(tables(), st.data())
def test_the_tagger_relates_two_words_as_its_twin_does(paradigms, data):
    tagger, table = Tagger(paradigms.table, 2, 3, 2), naive_table.Table(paradigms)
    a, b = (f"t{data.draw(st.sampled_from(table.of_word(0))).text}t" for _ in range(2))
    found = {(start, end): fit for start, end, *fit, is_given in tagger.relate(a, b) if not is_given}
    wanted = naive_tagger.relate(table, a, b, 2, 3, 2)
    assert tagger.knows(a, b) or found == {cells: pytest.approx(fit) for cells, fit in wanted.items()}
    for text in (a[1:], b[1:-1]):
        assert tagger.resemblance(text, 1) == pytest.approx(naive_tagger.resemblance(table, text, 1))


@given(tables(most_words=3), texts, texts)
def test_the_tagger_knows_the_pairs_that_a_plain_search_finds(paradigms, a, b):
    pairs = {
        (text, other_text)
        for (word, cell, text), (other_word, other_cell, other_text) in product(paradigms.rows, repeat=2)
        if word == other_word and cell != other_cell
    }
    tagger = Tagger(paradigms.table, 6, 40, 12)
    assert all(tagger.knows(*pair) == (pair in pairs) for pair in [(a, b), *pairs])


@given(texts, texts, texts, texts)
def test_one_example_of_two_affixes_proposes_the_plain_concatenation(stem, other, prefix, suffix):
    prefix, suffix = prefix.upper(), suffix.upper()
    paradigms = Paradigms([Entry(stem, "X", prefix + stem + suffix)])
    assert prefix + other + suffix in measured(paradigms, Question(paradigms.cell("X"), known=other))


@settings(max_examples=30)
@given(tables())
def test_all_evidence_is_finite(paradigms):
    questions = [Question(cell, word) for cell in paradigms.cells for word in range(len(paradigms.words))]
    for pools in gather(paradigms, questions, train(paradigms, 2)):
        assert np.isfinite(evidence_of(pools.measures, pools.sizes)).all()


def test_a_form_does_not_vote_for_itself(verbs):
    paradigms = Paradigms([verbs[0]._replace(form="xyz"), *verbs[1:]])
    found = measured(paradigms, Question(paradigms.cell(verbs[0].features), 0))
    assert verbs[0].form in found
    assert "xyz" not in found


def test_vowels_are_told_by_their_neighbours(stems):
    assert find_vowels(stems(50)) == "aeiou"
    assert find_vowels([]) == ""


@pytest.mark.parametrize("change", [{"beam_width": -1}, {"routes": (ROUTES[0]._replace(name="other"),)}])
def test_a_setting_that_the_kernel_cannot_follow_is_an_error(verbs, change):
    with pytest.raises(ValueError, match=r"negative|no route"):
        Predictor(Paradigms(verbs).table, SETTINGS._replace(**change), None)
