"""What attributes of words, such as gender, do to filling."""

import random

import pytest

from quartum import Entry, fill, learn


def noun(lemma, gender, plural=""):
    return Entry(lemma, "PL", plural, {"gender": gender})


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        ([noun("Feder", "f", "Federn"), noun("Lehrer", "m", "Lehrer"), noun("Nummer", "f")], "Nummern"),
        ([noun("Feder", "f", "Federn"), noun("Lehrer", "m", "Lehrer"), noun("Sommer", "m")], "Sommer"),
        ([noun("Feder", "f", "Federn"), noun("Leiter", "m", "Leiter"), noun("Leiter", "f")], "Leitern"),
        ([noun("Leiter", "f", "Leitern"), noun("Lehrer", "m", "Lehrer"), noun("Leiter", "m")], "Leiter"),
    ],
)
def test_gender_decides_in_a_table_of_three_words(table, wanted):
    assert fill(table)[-1].form == wanted


def test_gender_outweighs_a_homonym_and_leaves_doubt_where_it_is_missing(stems):
    words, suffixes = stems(60), {"f": "en", "m": "os"}
    language = learn(noun(word, gender, word + suffixes[gender]) for word, gender in zip(words, "fm" * 30, strict=True))
    for word, gender in [(words[0], "m"), (words[1], "f"), ("tarap", "f"), ("tarap", "m")]:
        found = language.inflect(word, "PL", attributes={"gender": gender})
        assert found.form == word + suffixes[gender]
        assert found.confidence > 0.8
    assert language.inflect("tarap", "PL").confidence < 0.8


def test_an_attribute_that_means_nothing_changes_no_form(stems):
    rng, words = random.Random(0), stems(90)
    gold = [noun(word, rng.choice("abc"), word + ("i" if word[-1] in "ptk" else "en")) for word in words]
    found = fill([*gold[:60], *(entry._replace(form="") for entry in gold[60:])])
    assert [one.form for one in found[60:]] == [entry.form for entry in gold[60:]]


def sense(lemma, gloss, cell, form=""):
    return Entry(lemma, cell, form, sense=gloss)


@pytest.mark.parametrize("others", [3, 300])
@pytest.mark.parametrize("cited", [False, True])
def test_a_homonym_follows_the_other_words(stems, others, cited):
    table = [sense("mouse", "animal", "PL", "mice"), *(Entry(word, "PL", word + "s") for word in stems(others))]
    if cited:
        table += [*(one._replace(features="SG", form=one.lemma) for one in table)]
        table.append(sense("mouse", "device", "SG", "mouse"))
    found = fill([*table, sense("mouse", "device", "PL")])[-1]
    assert (found.form, found.sense, found.alternatives[0][0]) == ("mouses", "device", "mice")
    assert found.confidence < 0.8


def test_a_homonym_alone_gives_a_doubtful_guess():
    found = fill([noun("Leiter", "m", "Leiter"), noun("Leiter", "f")])[-1]
    assert (found.form, found.reason) == ("Leiter", "the form of a homonym")
    assert found.confidence < 0.5


def test_homonyms_that_share_a_stem_change_or_are_regular_stay_sure():
    table = [Entry(word, cell, word + "ed") for word in ("walk", "jump", "call") for cell in ("PST", "PTCP")]
    table += [sense("ring", "sound", "PST", "rang"), sense("ring", "sound", "PTCP", "rung")]
    table += [sense("ring", "phone", "PST", "rang"), sense("bark", "dog", "PST", "barked")]
    found = fill([*table, sense("ring", "phone", "PTCP"), sense("bark", "tree", "PST")])[-2:]
    assert [(one.form, one.confidence > 0.8) for one in found] == [("rung", True), ("barked", True)]
