import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Entry, QuartumError, fill, learn

CHANGES = {
    "suffix": lambda stem: stem + "iku",
    "prefix": lambda stem: "ma" + stem,
    "circumfix": lambda stem: f"ge{stem}t",
    "infix": lambda stem: f"{stem[0]}um{stem[1:]}",
    "stem change": lambda stem: f"{stem[:-2]}ö{stem[-1]}",
    "doubled consonant": lambda stem: f"{stem}{stem[-1]}ed",
    "whole reduplication": lambda stem: f"{stem}-{stem}",
    "partial reduplication": lambda stem: stem[:2] + stem,
    "particle": lambda stem: f"will {stem}",
}
entries = st.builds(
    Entry,
    st.text("ab é한", max_size=4),
    st.sampled_from(["N;SG", "N;PL", "PL;N", "V;PST", "V(A;B)", ""]),
    st.text("ab é\u0301한\U0010ffff", max_size=6),
)


def forms(found):
    return [one.form for one in found if one]


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_each_kind_of_change_is_learned(stems, change):
    words = stems(40)
    table = [Entry(word, "X", change(word)) for word in words[:30]] + [Entry(word, "X") for word in words[30:]]
    assert forms(fill(table)) == [change(word) for word in words[30:]]


def test_an_affix_follows_vowel_harmony(stems):
    back, front = stems(35, "aou"), stems(35, "eöü", seed=1)
    table = [Entry(word, "N;PL", word + "lar") for word in back[:30]]
    table += [Entry(word, "N;PL", word + "ler") for word in front[:30]]
    table += [Entry(word, "N;ABL", word + "dan") for word in back[:2]]
    language = learn(table)
    assert [language.inflect(word, "N;PL").form[-3:] for word in back[30:] + front[30:]] == 5 * ["lar"] + 5 * ["ler"]
    # This cell's examples have back vowels alone, so it is in doubt for the other words.
    fitting, clashing = ([language.inflect(word, "N;ABL").confidence for word in some[30:]] for some in (back, front))
    assert sum(clashing) < 0.8 * sum(fitting)


def test_an_unseen_cell_is_composed_and_an_unseen_feature_is_not(verbs):
    language = learn(entry for entry in verbs if entry.features != "V;PST;3")
    assert language.inflect("bailar", "V;PST;3").form == "bailaban"
    assert language.inflect("bailar", "V;FUT;3") is None


def test_a_known_form_tells_the_class_that_the_lemma_hides(stems):
    classes = [("us", "i"), ("en", "or")] * 20
    table = [
        Entry(word, cell, word + ending)
        for word, endings in zip(stems(40), classes, strict=True)
        for cell, ending in zip(("N;GEN", "N;PL"), endings, strict=True)
    ]
    for genitive, plural in classes[:2]:
        found = fill([*table, Entry("tarap", "N;GEN", "tarap" + genitive), Entry("tarap", "N;PL")])[-1]
        assert found.form == "tarap" + plural
        assert found.confidence > 0.8


def test_the_reason_is_an_analogy_with_given_forms(verbs):
    found = fill([*verbs, Entry("bailar", "V;PST;2")])[-1]
    a, b, c, d = re.split(" ::? ", found.reason)
    assert (c, d) == ("bailar", "bailabes")
    assert Entry(a, "V;PST;2", b) in verbs


def test_a_reason_with_guessed_terms_says_so():
    table = [("kolan", "N;SG;DAT", "kolana"), ("mirep", "N;PL;NOM", "mirepul"), ("sutak", "N;SG;NOM", "sutak")]
    table += [("bodum", "N;PL;NOM", "bodumul"), ("ganit", "N;SG;DAT", "ganita"), ("lepos", "N;SG;NOM", "lepos")]
    found = learn(table).inflect("tarap", "N;PL;DAT", attested={"tarapula", "tarapaul"})
    assert found.form in ("tarapula", "tarapaul")
    assert found.reason.endswith("among guessed forms")


def test_lemmas_may_be_identifiers_and_forms_segments(verbs):
    names = {lemma: f"id{number}" for number, lemma in enumerate(dict.fromkeys(entry.lemma for entry in verbs))}
    table = [Entry(names[lemma], features, " ".join(form).replace("b", "bʰ")) for lemma, features, form in verbs]
    assert forms(fill([*table[:-2], table[-2]._replace(form=""), table[-1]])) == [table[-2].form]


def test_a_word_list_settles_a_doubt(stems):
    table = [Entry(word, "PL", word + ("os", "im")[number % 2]) for number, word in enumerate(stems(30))]
    for wanted in ("zuvos", "zuvim"):
        found = fill([*table, Entry("zuv", "PL")], attested={wanted})[-1]
        assert found.form == wanted


def test_a_table_adds_to_a_language(verbs, stems):
    language = learn(verbs)
    future = [Entry(f"{stem}ar", "V;FUT;1", f"{stem}aré") for stem in stems(5)]
    gaps = [Entry("bailar", "V;FUT;1"), Entry("bailar", "V;PRS;1")]
    assert forms(fill([*future, *gaps], language=language)) == ["bailaré", "bailo"]
    assert language.inflect("bailar", "V;FUT;1") is None


def test_a_few_more_forms_vote_without_new_training(stems):
    language = learn(Entry(word, "PL", word + ("os", "im")[number % 2]) for number, word in enumerate(stems(60)))
    stages = set()
    table = [
        *(Entry(start + "azuv", "PL", start + "azuvet") for start in "ptk"),
        Entry("mazuv", "PL"),
        Entry("loz", "PL"),
    ]
    found = fill(table, language=language, progress=lambda stage, *_: stages.add(stage))
    assert forms(found)[0] == "mazuvet"
    assert stages == {"Filling"}


def test_a_nearly_full_table_is_filled_without_the_transducer(stems):
    table = [
        Entry(word, f"C{cell}", word + "bcdfghjklmnpqr"[cell] + ("a" if cell else "ui"[number % 2]))
        for number, word in enumerate(stems(60))
        for cell in range(14)
    ]
    stages = set()
    found = fill([table[0]._replace(form=""), *table[1:]], progress=lambda stage, *_: stages.add(stage))
    assert found[0].confidence < 0.9
    assert stages == {"Filling"}


def test_no_letter_matters(verbs):
    """With the alphabet moved to another script, results are the same."""
    moved = {letter: letter + 0x4E00 for letter in range(ord("a"), ord("z") + 1)}
    table = [entry._replace(form="") if number % 5 else entry for number, entry in enumerate(verbs[:120])]
    other = [Entry(lemma.translate(moved), features, form.translate(moved)) for lemma, features, form in table]
    latin, han = ([one for one in fill(some) if one] for some in (table, other))
    assert len(latin) == 96
    assert [one.form.translate(moved) for one in latin] == forms(han)
    assert [one.confidence for one in latin] == pytest.approx([one.confidence for one in han], abs=1e-4)


@settings(max_examples=150)
@given(st.lists(entries, max_size=12))
def test_any_table_gets_results_for_its_gaps_alone_and_repeats_change_nothing(table):
    found = fill(table)
    for entry, one in zip(table, found, strict=True):
        if one:
            assert not entry.form.strip()
            assert (one.lemma, one.features) == entry[:2]
            assert one.form == one.form.strip() != ""
            assert 0 < one.confidence <= 1
    assert fill(table + table)[: len(table)] == found


def test_an_overlong_form_is_passed_over(verbs):
    long = "ab" * 5000
    assert forms(fill([*verbs, Entry(long, "V;PRS;1", long), Entry(long, "V;PRS;2"), ("bailar", "V;PRS;1")])) == [
        "bailo"
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learn([("walk", "V;PST", "")]), "no forms"),
        (lambda: fill([("walk", "V;PST", None)]), "entry 1"),
        (lambda: fill(["walk"]), "entry 1"),
        (lambda: fill([], min_confidence=2), "from 0 to 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(QuartumError, match=message):
        call()


def test_long_forms_that_are_unlike_their_lemmas_train_no_transducer():
    rng, stages = random.Random(0), set()
    words = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=190)) for _ in range(13)]
    table = [*map(Entry, words[:6], "X" * 6, words[6:]), Entry(words[-1], "X")]
    fill(table, progress=lambda stage, *_: stages.add(stage))
    assert stages == {"Filling"}


def test_in_a_table_of_paradigms_a_doubt_is_shared_among_all_that_both_rounds_propose(stems):
    table = [
        Entry(word, f"C{cell}", word + "bcdfg"[cell] + ("a" if cell else "ui"[number % 2]))
        for number, word in enumerate(stems(30))
        for cell in range(5)
    ]
    found = fill([table[0]._replace(form=""), *table[1:]])[0]
    shares = dict([(found.form, found.confidence), *found.alternatives])
    assert {table[0].lemma + ending for ending in ("bu", "bi")} <= shares.keys()
    assert 0.8 < sum(shares.values()) <= 1


def test_what_is_left_unasked_could_not_have_changed_a_form(stems):
    rng = random.Random(0)
    table = [
        Entry(word, f"C{cell}", "" if rng.random() < 0.2 else word + "bcdfgh"[cell] + rng.choice("aaaaaaau"))
        for word in stems(90)
        for cell in range(6)
    ]
    # An empty list of words changes no odds, but has every doubt asked again.
    pairs = [pair for pair in zip(fill(table), fill(table, attested=set()), strict=True) if pair[0]]
    assert all(spared.form == asked.form for spared, asked in pairs)
    assert any(abs(spared.confidence - asked.confidence) > 1e-3 for spared, asked in pairs)
