import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Index
from quartum.search.snippets import LENGTH, make_snippet
from quartum.search.terms import locate, terms

LETTERS = "aAİIıΣςßé1'’ \n\u0301\u00ad\u200cक्ि猫犬のー น้ำ한국어ﬁكَـ-"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किताब पढ़ो", "किताब पढ़ो"),
        ("l'homme Türkiye’nin", "l homme türkiye nin"),
        ("喜欢猫。好", "喜 欢 喜欢 猫 欢猫 好"),
        ("ที่นี่ดี", "ที่ นี่ ที่นี่ ดี นี่ดี ที่นี่ดี"),
        ("1990년 고양이", "1990 년 고양이 고양 양이"),
        ("٢٠٢٠ b12", "2020 b12"),
    ],
)
def test_terms_of_each_script(text, expected):
    assert terms(text) == expected.split()


@pytest.mark.parametrize("mode", ["concept", "bm25", "dot"])
@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("İZMİR ILIK", "izmir", "İZMİR"),
        ("İZMİR ILIK", "ılık", "ILIK"),
        ("किताब पढ़ो", "किताब", "किताब"),
        ("我喜欢猫", "喜欢", "喜欢"),
        ("私はｺｰﾋｰが好き", "コーヒー", "ｺｰﾋｰ"),
        ("ฉันชอบแมวมาก", "แมว", "แมว"),
        ("고양이가 잔다", "고양이", "고양이"),
        ("كَتَبَ أَحْمَدُ", "احمد", "أَحْمَدُ"),
        ("שָׁלוֹם עולם", "שלום", "שָׁלוֹם"),
        ("Die STRASSE", "Straße", "STRASSE"),
        ("(the\u0301)", "thé", "the\u0301"),
        ("a ﬁne hy\u00adphen", "hyphen", "hy\u00adphen"),
    ],
)
def test_a_word_is_found_and_marked_as_it_was_written(text, query, marked, mode):
    (hit,) = Index.build([text, "other words"]).search(query, mode=mode)
    assert hit.snippet.text == text
    assert "".join(piece for piece, is_match in hit.snippet.pieces() if is_match).startswith(marked)


@given(st.text(LETTERS) | st.text())
def test_every_term_can_be_located(text):
    assert [term for term, _, _ in locate(text, set(terms(text)))] == terms(text)


@given(st.lists(st.text(LETTERS, max_size=30), max_size=40).map("".join), st.data())
def test_a_snippet_is_short_and_its_marks_are_in_order(text, data):
    wanted = data.draw(st.sets(st.sampled_from([*terms(text), "absent"])))
    places = list(locate(text, wanted))
    snippet = make_snippet(text, places, dict.fromkeys(wanted, 1.0))
    cuts = [cut for mark in snippet.marks for cut in mark]
    assert cuts == sorted(set(cuts))
    assert bool(cuts) == bool(places)
    assert len(snippet.text) < LENGTH + 20
    assert "".join(piece for piece, _ in snippet.pieces()) == snippet.text
    assert all(snippet.text[start:end] in text for start, end in snippet.marks)


def test_a_snippet_shows_the_stretch_with_most_of_the_query():
    filler = "and so on " * 60
    (hit,) = Index.build([f"A fox. {filler}The quick\n\nfox jumps. {filler}"]).search("quick fox")
    assert [piece for piece, is_match in hit.snippet.pieces() if is_match] == ["quick", "fox"]
    assert "The quick fox jumps." in hit.snippet.text
    assert hit.snippet.text[0] == hit.snippet.text[-1] == "…"
