import pickle
import random
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from quartum import Analyzer, Entry, Language, QuartumError, Token, analyze, fill, learn, learn_text, read_conllu
from quartum.analysis import analyzer as analyzing
from quartum.analysis import learning, lexicon, reading

SAMPLES = Path(__file__).parent.parent / "samples"


def best(word, language):
    found = analyze(word, language)[0]
    return found.lemma, found.features


def table_of(cell, text):
    return [Entry(pair.split(":")[0], cell, pair.split(":")[1]) for pair in text.split()]


def test_a_table_alone_analyses_given_and_new_forms(verbs):
    (went,) = analyze("went", verbs, top=1)
    assert (went.lemma, went.features, went.reason) == ("go", "V;PST", "a given form")
    (talked,) = analyze("Talked", verbs, top=1)
    assert (talked.lemma, talked.features, talked.reason) == ("talk", "V;PST", "walk : walked :: talk : Talked")
    assert went.confidence > 0.8 and talked.confidence > 0.5
    assert best("going", verbs) == ("go", "V.PTCP;PRS")
    assert best("walk", verbs) == ("walk", "")


@pytest.mark.parametrize(
    ("pairs", "form", "lemma"),
    [
        ("machen:gemacht sagen:gesagt kaufen:gekauft hören:gehört", "gelacht", "lachen"),
        ("Hand:Hände Wand:Wände Bank:Bänke Nacht:Nächte", "Kräfte", "Kraft"),
        ("sulat:sumulat basa:bumasa takbo:tumakbo lakad:lumakad", "kumain", "kain"),
        ("가다:갑니다 오다:옵니다 보다:봅니다 자다:잡니다", "삽니다", "사다"),
        ("kız:kızlar ışık:ışıklar kapı:kapılar", "IRMAKLAR", "ırmak"),
        ("café:cafés thé:thés blé:blés", unicodedata.normalize("NFD", "clés"), "clé"),
    ],
)
def test_any_kind_of_change_is_undone(pairs, form, lemma):
    assert best(form, learn(table_of("X", pairs))) == (lemma, "X")


def test_homonyms_are_told_apart_by_their_forms():
    language = learn(
        Entry("Leiter", cell, form, {"gender": gender})
        for gender, plural in (("m", "Leiter"), ("f", "Leitern"))
        for cell, form in (("SG", "Leiter"), ("PL", plural))
    )
    assert dict(analyze("Leitern", language)[0].attributes) == {"gender": "f"}
    found = {(one.features, *dict(one.attributes).values()) for one in analyze("Leiter", language)[:3]}
    assert found == {("SG", "m"), ("SG", "f"), ("PL", "m")}


def test_a_form_that_equals_its_lemma_may_be_just_the_lemma():
    found = analyze("sheep", learn(table_of("PL", "sheep:sheep dog:dogs cat:cats hen:hens")), top=2)
    assert {(one.features, one.reason) for one in found} == {("PL", "a given form"), ("", "a known lemma")}


def test_a_homonym_number_is_no_part_of_a_change():
    language = learn(table_of("PL", "Steuer1:Steuern Steuer2:Steuer Feder:Federn Nummer:Nummern"))
    assert [best(form, language)[0] for form in ("Steuern", "Leitern")] == ["Steuer1", "Leiter"]


def test_a_word_without_a_lemma_goes_by_its_gloss():
    language = learn(Entry("", "PL", form, sense=gloss) for gloss, form in (("child", "watoto"), ("book", "vitabu")))
    assert best("vitabu", language) == ("book", "PL")
    assert "book" not in [one.lemma for one in analyze("book", language) if one.confidence > 0.5]


def test_a_language_of_version_1_analyses():
    language = Language.load(SAMPLES / "language-1")
    known = language.paradigm(language.lemmas[0])[0]
    assert (known.lemma, known.features) in [(one.lemma, one.features) for one in analyze(known.form, language)]


def test_the_stored_sample_of_a_text_still_weighs_neighbours():
    analyzer = Analyzer(Language.load(SAMPLES / "language-2-text"))
    ((_, (cooks,), (hurried,), _),) = analyzer.sentences([["The", "cooks", "hurried", "."]], top=1)
    assert (cooks.lemma, cooks.upos, hurried.lemma) == ("cook", "NOUN", "hurry")
    assert (cooks.confidence, hurried.confidence) == pytest.approx((0.91, 0.87), abs=0.03)


def test_what_is_no_word_stands_for_itself_and_a_stranger_is_left_empty(verbs, english):
    assert [best(form, verbs) for form in ("1,5", "…", "x" * 300)] == [("1,5", ""), ("…", ""), ("x" * 300, "")]
    assert analyze("", verbs) == [] and best("33", english) == ("33", "")
    line = "1\tδύο\t_\t_\t_\t_\t_\t_\t_\t_\n"
    assert list(Analyzer(verbs).annotate(line)) == [line]


def test_neighbours_and_frequencies_decide(english):
    assert [one.lemma for one in analyze("saw", english, top=2)] == ["see", "saw"]
    verb, noun = Analyzer(english).sentences([["She", "cooks", "."], ["The", "cooks", "hurried", "."]])
    assert (verb[1][0].upos, noun[1][0].upos) == ("VERB", "NOUN")


def test_what_is_given_is_evidence_and_stays(english, verbs):
    assert best(Token("saw", upos="NOUN"), english) == ("saw", "Number=Sing")
    assert best(Token("saw", lemma="saw"), english) == ("saw", "Number=Sing")
    assert best(Token("saw", features="Number=Sing"), english) == ("saw", "Number=Sing")
    assert best(Token("tried", features="Tense=Past|Mood=Ind"), english) == ("try", "Tense=Past|Mood=Ind")
    assert best(Token("movies", lemma="movie", upos="NOUN"), english) == ("movie", "Number=Plur")
    assert best(Token("geese", lemma="goose", upos="NOUN"), english)[0] == "goose"
    assert best(Token("dog", upos="VERB"), english) == ("dog", "Tense=Pres")
    assert best(Token("talks", upos="VERB"), verbs) == ("talk", "V;3;SG")
    assert [one.features for one in analyze(Token("talks", upos="NOUN"), verbs) if one.features] == []


def invented_text(sentences, rng):
    """An article agrees with its noun, whose ending only hints at the case."""
    stems = ["".join(rng.choices("ptkmnlaeiou", k=5)) for _ in range(400)]
    for _ in range(sentences):
        stem, case = rng.choice(stems), rng.choice(["NOM", "ACC", "DAT"])
        ending = rng.choice({"NOM": "sssr", "ACC": "mmsr", "DAT": "rrrm"}[case])
        article = [Token("d" + case.lower(), "de", f"DET;{case}")] * (rng.random() < 0.5)
        yield [*article, Token(stem + ending, stem, rng.choice([f"N;{case}", f"{case};N"]))]


def test_confidence_is_calibrated_and_agreement_is_learned():
    text = list(invented_text(1600, random.Random(0)))
    analyzer, test = Analyzer(learn_text([*text[:1000], *[["bare", "words"]] * 20_000])), text[1000:]
    found = [sentence[-1][0] for sentence in analyzer.sentences([token.form for token in one] for one in test)]
    right = np.array([set(one.features) == set(gold[-1].features) for one, gold in zip(found, test, strict=True)])
    sure, has_article = np.array([one.confidence for one in found]), np.array([len(one) == 2 for one in test])
    assert right[has_article].mean() > 0.95 > 0.8 > right[~has_article].mean()
    assert abs(sure[has_article].mean() - right[has_article].mean()) < 0.06
    assert abs(sure[~has_article].mean() - right[~has_article].mean()) < 0.1


def test_results_depend_on_neither_batches_nor_storing(english, example, tmp_path, monkeypatch):
    text = [[token.form.replace("o", "a") for token in sentence] for sentence in read_conllu(example)]

    def results(analyzer):
        found = [one[0] for sentence in analyzer.sentences([[], *text]) for one in sentence if one]
        return [(one.lemma, one.features) for one in found], [one.confidence for one in found]

    analyses, confidences = results(Analyzer(english))
    english.save(tmp_path / "english")
    copies = [Analyzer(Language.load(tmp_path / "english")), pickle.loads(pickle.dumps(Analyzer(english)))]
    monkeypatch.setattr(analyzing, "WORDS_AT_ONCE", 30)
    monkeypatch.setattr(reading, "MOST_REMEMBERED", 40)
    assert list(map(results, copies)) == [(analyses, pytest.approx(confidences, abs=1e-4))] * 2


def test_a_text_is_read_no_further_than_is_asked(english, monkeypatch):
    monkeypatch.setattr(analyzing, "WORDS_AT_ONCE", 10)
    words = iter(["dogs"] * 100)
    assert next(Analyzer(english).words(words))[0].lemma == "dog"
    assert len(list(words)) == 90


def test_every_form_is_known_though_only_a_sample_is_trained_on(example, monkeypatch):
    monkeypatch.setattr(learning, "MOST_TRAINING_WORDS", 50)
    language = learn_text(read_conllu(example))
    assert [best(form, language)[0] for form in ("went", "children", "London")] == ["go", "child", "London"]
    monkeypatch.setattr(lexicon, "MOST_EXAMPLES", 3)
    table = table_of("past", "walk:walked go:went be:was jump:jumped see:saw eat:ate")
    assert [best(entry.form, learn(table)) for entry in table] == [entry[:2] for entry in table]


@pytest.mark.parametrize("text", [[[Token("dogs", "dog")]], [[], ["the", Token("dogs", "dog", "N;PL")], ["x" * 999]]])
def test_the_least_of_texts_is_learned(text, tmp_path):
    learn_text(text).save(tmp_path / "language")
    assert best("dogs", Language.load(tmp_path / "language"))[0] == "dog"


def test_a_text_inflects_joins_a_table_and_attests_its_forms(example):
    table = table_of("past", "bake:baked like:liked move:moved hope:hoped write:wrote ride:rode")
    both = learn_text([*read_conllu(example), ["He", "strode", "off"]], entries=table)
    assert best("wrote", both) == ("write", "past")
    assert both.inflect("party", "NOUN;Number=Plur").form == "parties"

    def chance(language):
        (found,) = fill([Entry("stride", "past")], language=language)
        return dict([(found.form, found.confidence), *found.alternatives]).get("strode", 0)

    assert chance(both) > chance(learn_text(read_conllu(example), entries=table))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda language: analyze(3, language), "no word"),
        (lambda language: analyze(Token("a", None), language), "no word"),
        (lambda language: analyze("a", "english"), "no language"),
        (lambda language: analyze("a", language, top=0), "top must"),
        (lambda language: list(Analyzer(language).words("dogs")), "no list"),
        (lambda language: list(Analyzer(language).sentences(["The dogs"])), "no list"),
        (lambda language: Analyzer(language).annotate("", min_confidence=2), "from 0 to 1"),
        (lambda language: learn_text([["no", "lemmas"]]), "has a lemma"),
        (lambda language: Analyzer(Language(language._grammar, {"times": np.zeros(1)})), "damaged"),
    ],
)
def test_bad_input_is_named(english, call, message):
    with pytest.raises(QuartumError, match=message):
        call(english)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ('"It is 3.14," he said. Well-known? yes… No', '" It is 3.14 , " he said .|Well-known ? yes …|No'),
        ("Dr. Who's l'ami, don't", "Dr. Who 's l' ami , do n't"),
        ("see https://a.org/x?y=1, or me@a.org.", "see https://a.org/x?y=1 , or me@a.org ."),
        ("one line\r\nanother\n\n" + "word " * 12 + "\r\nwrapped", "one line|another|" + "word " * 12 + "wrapped"),
        ("\ufeffनमस्ते दुनिया। 👍🏽 O'Neil", "नमस्ते दुनिया ।|👍🏽 O'Neil"),
    ],
)
def test_plain_text_is_cut_into_sentences_and_words(text, sentences):
    analyzer = Analyzer(learn([Entry(form, "X", form) for form in ("Dr.", "'s", "l'", "n't")]))
    assert "|".join(map(" ".join, analyzer.tokenize(text))) == sentences
