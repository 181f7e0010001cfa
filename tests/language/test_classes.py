import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Entry, Table, find_classes, principal_parts
from quartum.formats.tables import EXAMPLE

CLASSES = {"ar": ("o", "as", "amos", "é"), "er": ("o", "es", "emos", "í"), "ir": ("o", "es", "imos", "í")}
CELLS = ("1SG", "2SG", "1PL", "PST")


@pytest.fixture
def conjugations(stems):
    endings = ["ar"] * 30 + ["er"] * 18 + ["ir"] * 12
    return [
        Entry(stem + ending, cell, stem + suffix)
        for stem, ending in zip(stems(60), endings, strict=True)
        for cell, suffix in zip(CELLS, CLASSES[ending], strict=True)
    ]


def templates(found):
    return [(one.template, *(rule.template for rule in one.pattern)) for one in found]


@pytest.mark.parametrize("kept", [1, 0.4])
def test_the_same_classes_come_from_a_full_table_and_a_sparse_one(conjugations, kept):
    rng = random.Random(0)
    table = [entry if rng.random() < kept else entry._replace(form="") for entry in conjugations]
    found = find_classes(table)
    assert templates(found) == [tuple(f"~{one}" for one in (lemma, *forms)) for lemma, forms in CLASSES.items()]
    assert all(word.lemma.endswith(one.template[1:]) for one in found for word in one.words)
    assert sum(one.size for one in found) == len({entry.lemma for entry in table if entry.form})


def test_an_odd_form_is_an_exception_and_a_suppletive_word_is_alone(conjugations):
    odd = conjugations[3]._replace(form=conjugations[3].form[:-1] + "uve")
    suppletive = [Entry("ser", cell, form) for cell, form in zip(CELLS, ("voy", "vas", "vamos", "fui"), strict=True)]
    first, *_, last = find_classes([*conjugations[:3], odd, *conjugations[4:], *suppletive])
    assert first.size == 29
    assert first.exceptions == ((odd.word, "PST", odd.form, conjugations[3].form),)
    assert (last.model.lemma, last.size) == ("ser", 1)


def test_attributes_part_homonyms_and_place_an_undecided_word(stems):
    words = [(stem + "er", "f" if at % 2 else "m") for at, stem in enumerate(stems(20))] + [
        ("Leiter", "m"),
        ("Leiter", "f"),
    ]
    table = [
        Entry(lemma, cell, lemma + "n" * (cell == "PL" and gender == "f"), {"gender": gender})
        for lemma, gender in words
        for cell in ("SG", "PL")
    ]
    table += [Entry("Nummer", "SG", "Nummer", {"gender": "f"}), Entry("Nummer", "PL", "", {"gender": "f"})]
    found = find_classes(table)
    assert {one.attributes for one in found} == {(("gender", "m"),), (("gender", "f"),)}
    assert all("Leiter" in {word.lemma for word in one.words} for one in found)
    assert [word.lemma for one in found for word in one.undecided] == ["Nummer"]


def test_words_without_lemmas_are_read_from_their_fullest_cell(conjugations):
    numbers = {entry.lemma: f"word {at}" for at, entry in enumerate(conjugations)}
    found = find_classes(entry._replace(lemma="", sense=numbers[entry.lemma]) for entry in conjugations)
    assert [one.size for one in found] == [30, 18, 12]
    assert templates(found)[0] == ("~o", "~as", "~amos", "~é")


def test_the_example_reads_like_a_grammar():
    by_word = {word.lemma: one for one in find_classes(Table.read(EXAMPLE).entries) for word in one.words}
    assert by_word["tocar"].like == by_word["pensar"].like == by_word["abjurar"].model
    first_cells = [by_word[lemma].pattern[1].template for lemma in ("pensar", "volar", "acoplarse", "sentirse")]
    assert first_cells == ["~as, e → ie", "~as, o → ue", "te ~as", "te ~es, e → ie"]


@given(
    st.lists(st.tuples(st.text("ab한", max_size=4), st.sampled_from("XYZ"), st.text("ab한", max_size=5)), max_size=20)
)
def test_each_word_is_listed_once_and_a_pattern_gives_its_words_their_forms(rows):
    rows = [(lemma, cell, form and lemma + form) for lemma, cell, form in rows if len(lemma) > 2]
    found = find_classes(rows)
    listed = [word for one in found for word in (*one.words, *{odd.word for odd in one.exceptions})]
    assert sorted(word.lemma for word in listed) == sorted({lemma for lemma, _, form in rows if form})
    for word, rule in ((word, rule) for one in found for word in one.words for rule in one.pattern):
        forms = {form for *place, form in rows if form and place == [word.lemma, rule.features]}
        assert not forms or rule.change.apply(word.lemma) in forms
    principal_parts(rows)


def test_the_principal_parts_are_the_cells_that_show_what_the_lemma_hides(stems):
    rng, table = random.Random(0), []
    for stem in stems(80):
        present, past = stem + rng.choice("aeiu"), stem + rng.choice(["t", "s", "nd"])
        forms = {"PRS;1": present + "m", "PRS;2": present + "s", "PST;1": past + "om", "PST;2": past + "os"}
        table += [Entry(stem, cell, form) for cell, form in (forms | {"PTCP": stem + "ing"}).items()]
    lemma, *parts = principal_parts(table)
    assert (lemma.features, lemma.predicts) == ("", ("PTCP",))
    assert sorted((part.features[:3], *(cell[:3] for cell in part.predicts)) for part in parts) == [
        ("PRS",) * 2,
        ("PST",) * 2,
    ]
    assert lemma.accuracy < 0.6 < 0.95 < parts[-1].accuracy


def test_a_regular_table_needs_only_its_lemmas_and_a_tiny_one_shows_nothing(verbs):
    assert [part.features for part in principal_parts(verbs)] == [""]
    assert principal_parts(verbs[:12]) == principal_parts([]) == []


def test_a_longer_prefix_is_told_from_an_infix():
    prefixed = [("mti", "PL", "miti"), ("mji", "PL", "miji")]
    infixed = [("sulat", "AV", "sumulat"), ("basa", "AV", "bumasa")]
    assert templates(find_classes(prefixed + infixed)) == [("m~", "mi~"), ("~", "~, ∅ → um")]


def test_a_cell_that_is_the_lemma_makes_no_words_alike():
    nouns = {"kiti": "viti", "kisu": "visu", "nyumba": "nyumba", "njia": "njia", "mwana": "wana", "ndizi": ""}
    table = [Entry(word, *cell) for word, plural in nouns.items() for cell in (("SG", word), ("PL", plural))]
    found = find_classes(table)
    assert [[word.lemma for word in one.words] for one in found] == [
        ["nyumba", "njia", "ndizi"],
        ["kiti", "kisu"],
        ["mwana"],
    ]
    assert [word.lemma for word in found[0].undecided] == ["ndizi"] and not any(one.exceptions for one in found)
