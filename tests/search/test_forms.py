import random
from itertools import islice
from statistics import median

import pytest

from quartum import Index

SHAPES = {
    "suffix": lambda stem: stem + "ek",
    "prefix": lambda stem: "wa" + stem,
    "infix": lambda stem: stem[0] + "um" + stem[1:],
    "circumfix": lambda stem: "ge" + stem + "t",
    "vowel": lambda stem: stem[0] + "y" + stem[2:],
}


def invent_words(rng, count):
    words = (
        "".join(rng.choice(kind) for kind in ["bdfglmnprsv", "a", "bdfglmnprsv", "eiou", "lnrs"]) for _ in range(999)
    )
    return list(dict.fromkeys(words))[:count]


def forms_of(index, word):
    hits = index.search(word, top=len(index))
    return {match.word: match for hit in hits for match in hit.matches if match.kind == "form"}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_unseen_form_finds_its_word_wherever_the_language_inflects(shape):
    rng, inflect = random.Random(0), SHAPES[shape]
    stems = invent_words(rng, 130)
    topics = [stems[start : start + 6] for start in range(0, 120, 6)]
    texts = [" ".join(rng.choice([str, inflect])(stem) for stem in rng.choices(topic, k=8)) for topic in topics * 5]
    index = Index.build({str(number): text for number, text in enumerate(texts)} | {stem: stem for stem in stems[120:]})
    for stem in stems[120:]:
        assert index.search(inflect(stem), mode="bm25") == []
        hit = index.search(inflect(stem))[0]
        assert hit.id == stem
        left, right = hit.matches[0].evidence.split(" :: ")[1].split(",")[0].split(" : ")
        assert left == inflect(right)


def test_ran_finds_run_by_a_few_analogies():
    index = Index.build(
        ["I run daily", "he began", "it has begun", "she sang", "they have sung", "we swam", "had swum"]
    )
    (hit,) = index.search("ran")
    assert hit.matches[0].evidence.startswith("ran : run :: ")


def test_of_pairs_spelled_alike_those_in_like_passages_are_the_forms():
    rng = random.Random(0)
    words = iter(invent_words(rng, 200))
    regular, true, false = (
        [(word, SHAPES[shape](word)) for word in islice(words, count)]
        for shape, count in [("suffix", 150), ("vowel", 8), ("vowel", 24)]
    )
    loners = [(word, word) for pair in false for word in pair]
    topics = [(forms, [f"t{topic}x{n}" for n in range(4)]) for topic, forms in enumerate(regular + true + loners)]
    index = Index.build(" ".join([form, *rng.sample(others, 3)]) for forms, others in topics for form in forms * 4)

    def strengths(pairs):
        return [match.strength if (match := forms_of(index, a).get(b)) else 0 for a, b in pairs]

    assert median(strengths(true)) > 0.8
    assert median(strengths(false)) < 0.4
    assert "their passages are more alike" in forms_of(index, true[0][0])[true[0][1]].evidence


def test_three_sentences_are_enough():
    index = Index.build(["She walked home.", "They walk and talk.", "We talked, then played chess."])
    assert [hit.id for hit in index.search("play")] == ["3"]
    assert [hit.id for hit in index.search("walked", top=2)] == ["1", "2"]
    assert Index.build(["They were talking.", "She walked."]).search("walking")[0].id == "2"


def test_a_changed_vowel_needs_an_analogy():
    assert Index.build(["the cat", "a cut"]).search("cot") == []


def test_accents_may_be_left_out_but_the_right_ones_win():
    assert [hit.id for hit in Index.build(["un café", "du thé"]).search("cafe")] == ["1"]
    assert [hit.id for hit in Index.build(["la côte", "la cote"]).search("cote")] == ["2", "1"]


def test_a_word_with_a_short_hyphenated_prefix_has_forms():
    assert "e-mails" in forms_of(Index.build(["two e-mails", "cat cats"]), "email")


def test_a_part_finds_its_compound():
    (hit,) = Index.build(["Der Wirtschaftsminister spricht.", "Es regnet."]).search("Minister")
    assert hit.matches[0].evidence == "a shared stem of 8 letters"


@pytest.mark.parametrize(
    ("text", "query", "word"),
    [("我喜欢猫，欢迎", "喜欢", "喜欢"), ("กินข้าวกับแมว", "ข้าว", "ข้าว"), ("고양이가 잡니다", "고양이", "고양이가")],
)
def test_a_word_is_shown_without_its_pieces(text, query, word):
    (hit,) = Index.build([text]).search(query)
    assert [(match.query, match.word) for match in hit.matches] == [(query, word)]
    assert [piece for piece, marked in hit.snippet.pieces() if marked] == [word]


def test_evidence_says_where_accents_are_set_aside():
    index = Index.build(["haus", "kind kinder", "bild bilder", "café", "ёлка ёлкой"])
    assert forms_of(index, "cafe")["café"].evidence == "the same but for accents"
    assert "but for accents" in forms_of(index, "häuser")["haus"].evidence
    assert "but for accents" not in forms_of(index, "hauser")["haus"].evidence
    assert "::" not in forms_of(index, "елка")["ёлкой"].evidence


def test_a_word_that_only_looks_like_others_finds_nothing():
    rng = random.Random(0)
    stems = invent_words(rng, 400)
    index = Index.build(
        [*(f"{stem} {stem}ek" for stem in stems), "total totality", "a quality caret", "the other car", "a pet"]
    )
    for word in ("hospitality", "carpet", "xylophone"):
        assert index.search(word) == []
    assert [hit.id for hit in index.search("caretek")][:1] == ["402"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [("wifi", "Wi-Fi"), ("lodz", "Łódź"), ("يك", "یک"), ("ねこ", "ネコ"), ("maxsize", "max_size"), ("utf8", "UTF-8")],
)
def test_variants_find_each_other_and_the_exact_spelling_wins(typed, written):
    for query, other in ((typed, written), (written, typed)):
        assert [hit.id for hit in Index.build([other, "something else"]).search(query)] == ["1"]
        assert [hit.id for hit in Index.build([other, query, "something else"]).search(query)] == ["2", "1"]


def test_an_update_finds_new_words_as_forms_and_variants_both_ways():
    texts = ["they walk and walked", "we talk, we talked", "to jump", "wifi"] * 10
    index = Index.build([*texts, "jumped Wi-Fi"], previous=Index.build(texts))
    assert not index.changes.learned
    assert forms_of(index, "jump")["jumped"].evidence.startswith("jump : jumped :: ")
    assert "jump" in forms_of(index, "jumped")
    assert forms_of(index, "wifi")["wi-fi"].evidence == "typed another way"
    assert "walked" in forms_of(index, "walk")


def test_forms_are_found_past_a_crowd_of_rare_words_with_their_stem(monkeypatch):
    monkeypatch.setattr("quartum.search.compression._ALWAYS_COMMON", 0)
    monkeypatch.setattr("quartum.search.form_learning.CROWDED", 100)
    common = [f"{stem} {stem}ed {stem}s" for stem in ("play", "walk", "talk", "jump")] * 5
    crowd = [f"play{letter}{word}" for letter in "am" for word in invent_words(random.Random(0), 60)]
    index = Index.build([*common, " ".join(crowd)])
    assert {"played", "plays"} <= forms_of(index, "play").keys()
    assert "plays" in forms_of(index, "played")


@pytest.mark.parametrize(("marked", "is_prefix"), [(0, False), (20, True)])
def test_a_first_letter_makes_a_form_only_where_many_words_take_it(marked, is_prefix):
    stems = [f"{first}ol{vowel}{last}" for first in "bdfgh" for vowel in "aeu" for last in "kmp"]
    texts = [f"{stem} {stem}n" for stem in stems] + [f"s{stem} {stem}" for stem in stems[:marked]]
    assert bool(Index.build([*texts, "tablecloth"]).search("stablecloth")) == is_prefix
