import math
from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Entry
from quartum.language._native import Tagger
from quartum.language.evidence import Question, gather
from quartum.language.grammar import Grammar
from quartum.language.paradigms import Paradigms

texts = st.text("abc", min_size=1, max_size=5)
tables = st.lists(st.builds(Entry, texts, st.sampled_from(["X", "Y", "X;Y"]), texts), min_size=1, max_size=6)


@given(tables, texts, texts)
def test_the_tagger_knows_the_pairs_that_a_plain_search_finds(table, a, b):
    paradigms = Paradigms(table)
    pairs = {
        (one.text, other.text)
        for one, other in product(paradigms.rows, repeat=2)
        if one.word == other.word and one.cell != other.cell
    }
    tagger = Tagger(paradigms.table)
    assert all(tagger.knows(*pair) == (pair in pairs) for pair in [(a, b), *pairs])


@given(texts, texts, texts, texts)
def test_one_example_of_two_affixes_proposes_the_plain_concatenation(stem, other, prefix, suffix):
    prefix, suffix = prefix.upper(), suffix.upper()
    paradigms = Paradigms([Entry(stem, "X", prefix + stem + suffix)])
    (pools,) = gather(paradigms, [Question(paradigms.cell("X"), known=other)], None)
    assert prefix + other + suffix in pools.texts


@settings(max_examples=40)
@given(tables, texts)
def test_the_transducer_gives_probabilities_and_all_evidence_is_finite(table, lemma):
    grammar = Grammar([*table, *(Entry(stem, "X", stem + "a") for stem in ("a", "b", "c", "ab", "bc", "ca", "cb"))])
    paradigms, transducer = grammar.paradigms, grammar.transducer()
    forms = ["".join(letters) for size in range(5) for letters in product("abc", repeat=size)]
    assert 0 < sum(math.exp(transducer.spell(paradigms.table, lemma, 1, form)) for form in forms) < 1.001
    questions = [Question(cell, word) for cell in paradigms.cells for word in range(len(paradigms.words))]
    assert all(np.isfinite(pools.evidence).all() for pools in gather(paradigms, questions, transducer))


def test_a_form_does_not_vote_for_itself(verbs):
    paradigms = Paradigms([verbs[0]._replace(form="xyz"), *verbs[1:]])
    (pools,) = gather(paradigms, [Question(paradigms.cell(verbs[0].features), 0)], None)
    assert verbs[0].form in pools.texts
    assert "xyz" not in pools.texts
