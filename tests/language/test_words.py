"""What a word is: its attributes, its homonyms, and how its lemma is written."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Entry, Language, QuartumError, Word, fill, learn
from quartum.cli.inflect import inflect
from quartum.language.headwords import Headwords
from quartum.language.words import as_attributes, identify

NOUNS = [
    Entry("Leiter", "PL", "Leiter", {"gender": "m"}),
    Entry("Leiter", "PL", "Leitern", {"gender": "f"}),
    Entry("Feder", "PL", "Federn", {"gender": "f"}),
    Entry("Lehrer", "PL", "Lehrer", {"gender": "m"}),
    Entry("Bank", "PL", "Bänke", sense="bench"),
    Entry("Bank", "PL", "Banken", sense="bank"),
    Entry("Strauß1", "PL", "Sträuße"),
    Entry("Strauß2", "PL", "Strauße"),
    Entry("", "PL", "Eltern", sense="parents"),
]
WORDS = st.builds(
    Word,
    st.sampled_from("ab"),
    st.dictionaries(st.sampled_from("xy"), st.sampled_from("12")).map(as_attributes),
    st.sampled_from(["", "s", "t"]),
)


@pytest.fixture(scope="module")
def nouns(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nouns")
    learn(NOUNS).save(folder)
    return folder


def test_an_entry_unpacks_as_three_and_keeps_the_rest():
    entry = Entry("Leiter", "PL", attributes={"Gender": " f ", "class": ""}, sense="ladder")
    assert tuple(entry) == ("Leiter", "PL", "") == entry
    assert entry._replace(form="Leitern").word == Word("Leiter", (("gender", "f"),), "ladder")
    assert pickle.loads(pickle.dumps(entry)) == entry != Entry("Leiter", "PL")
    with pytest.raises(QuartumError, match="attributes"):
        Entry("Leiter", "PL", attributes={"class": 7})


@given(st.lists(WORDS, max_size=6))
def test_descriptions_are_joined_only_if_they_agree_and_in_any_order(words):
    whole = identify(words)
    assert whole == identify(reversed(words))
    for one in words:
        assert set(one.attributes) <= set(whole[one].attributes)
        assert all(one.may_be(other) for other in words if whole[one] == whole[other])


def test_a_stored_language_keeps_its_words(nouns):
    language = Language.load(nouns)
    assert language.words == [entry.word for entry in NOUNS]
    assert language.attributes == {"gender": ["m", "f"]}
    for entry in NOUNS:
        found = language.inflect(entry.lemma, "PL", attributes=entry.attributes, sense=entry.sense)
        assert (found.form, found.confidence) == (entry.form, 1)
    assert language.inflect("Bank", "PL").confidence < 0.9


def test_a_table_and_a_language_may_describe_a_word_differently(nouns):
    gaps = [Entry("Feder", "PL"), Entry("Leiter", "PL", "", {"gender": "F"}, "ladder")]
    found = fill(gaps, language=Language.load(nouns))
    assert [(one.form, one.reason) for one in found] == [("Federn", "a given form"), ("Leitern", "a given form")]


@pytest.mark.parametrize(
    ("lemma", "options", "forms"),
    [
        ("Leiter", {}, "Leiter Leitern"),
        ("Leiter", {"attribute": ["Gender=F"]}, "Leitern"),
        ("Leiter", {"attribute": ["m"]}, "Leiter"),
        ("Bank", {"sense": "bank"}, "Banken"),
        ("Strauß", {}, "Sträuße Strauße"),
        ("Strauß2", {}, "Strauße"),
        ("parents", {}, "Eltern"),
    ],
)
def test_the_command_gives_each_homonym_that_fits(nouns, capsys, lemma, options, forms):
    inflect(lemma, nouns, "PL", **options)
    assert capsys.readouterr().out.split() == forms.split()


def test_the_command_shows_and_checks_attributes(nouns, capsys):
    inflect("Feder", nouns, as_json=True)
    assert json.loads(capsys.readouterr().out)["attributes"] == {"gender": "f"}
    with pytest.raises(QuartumError, match=r"gender=m\|f"):
        inflect("Nummer", nouns, attribute=["genus=f"])


@pytest.mark.parametrize("lemma", ["Steuer2", "Steuer²", "²Steuer", "Steuer_2", "Steuer (2)", "Steuer#3", "Steuer?"])
def test_a_homonym_number_is_no_part_of_the_word(lemma):
    assert fill([("Feder", "PL", "Federn"), ("Mauer1", "PL", "Mauern"), (lemma, "PL")])[-1].form == "Steuern"


@pytest.mark.parametrize(
    ("known", "lemma", "bare"),
    [
        ({"cat": ["cats"]}, "mp3", "mp3"),
        ({"cat": ["cats"]}, "CO₂", "CO₂"),
        ({"cat": ["cats"]}, "Formula 1", "Formula 1"),
        ({"cat": ["cats"]}, "catch22", "catch22"),
        ({"Bank I": ["Bänke"]}, "Bank II", "Bank"),
        ({"go1": ["went"]}, "go2", "go"),
        ({"ma3": ["ma3men"], "ren2": ["ren2men"]}, "zhong1", "zhong1"),
        ({"lex1": ["casas"], "lex2": ["gatos"], "lex3": ["mundos"]}, "lex2", "lex2"),
        ({"WALK": ["walked"]}, "TALK", "talk"),
    ],
)
def test_numbers_and_capitals_that_are_spelling_stay(known, lemma, bare):
    assert Headwords(known).bare(lemma) == bare


@pytest.mark.parametrize(
    ("known", "lemma", "form"),
    [
        ("machen gemacht sagen gesagt", "LACHEN", "GELACHT"),
        ("machen gemacht sagen gesagt", "Lachen", "Gelacht"),
        ("CITY CITIES BABY BABIES", "lady", "ladies"),
        ("Katze Katzen Blume Blumen", "TASSE", "TASSEN"),
        ("kedi kediler ev evler", "DİL", "DİLLER"),
        ("cat cats dog dogs", "DVD", "DVDs"),
        ("cat cats dog dogs CD CDs", "UFO", "UFOs"),
        ("cat cats dog dogs", "iPad", "iPads"),
    ],
)
def test_letter_case_carries_over(known, lemma, form):
    texts = known.split()
    language = learn(Entry(one, "X", other) for one, other in zip(texts[::2], texts[1::2], strict=True))
    assert language.inflect(lemma, "X").form == form


def test_a_word_in_capitals_is_filled_from_its_own_forms():
    known = [("buy", "PST", "bought"), ("buy", "PTCP", "bought"), ("seek", "PST", "sought"), ("seek", "PTCP", "sought")]
    assert fill([*known, ("THINK", "PST", "THOUGHT"), ("THINK", "PTCP")])[-1].form == "THOUGHT"
