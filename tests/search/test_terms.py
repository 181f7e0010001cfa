import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Index
from quartum.search.snippets import LENGTH, make_snippet
from quartum.search.spelling import loose_spelling
from quartum.search.terms import _find_terms, analyse, chunk_terms, locate, terms, wholes, words

LETTERS = "aAİIıΣςßé1'’ \n\u0301\u00ad\u200cक्ि猫犬のー น้ำ한국어ﬁكَـ-_.:+#·ʰ\""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किताब पढ़ो", "किताब पढ़ो"),
        ("l'homme Türkiye’nin", "l homme l'homme türkiye nin türkiye'nin"),
        ("喜欢猫。好", "喜 欢 喜欢 猫 欢猫 好"),
        ("ที่นี่ดี", "ที่ นี่ ที่นี่ ดี นี่ดี ที่นี่ดี"),
        ("1990년 고양이", "1990 년 고양 양이 고양이"),
        ("٢٠٢٠ b12", "2020 b12"),
        ("tʰa ta col·lecció x²", "tʰa ta col·lecció x2"),
        ("Wi\u2010Fi, a--b", "wi fi wi-fi a b"),
        ("(os.path.is_dir)", "os path is dir is_dir os.path.is_dir"),
        ("__init__ std::map", "init __init__ std map std::map"),
        ("getURLsFor sha256 3fa900b2", "get urls for geturlsfor sha 256 sha256 3fa900b2"),
        ("v1.2.3. 1,000.5", "v1 2 3 1.2.3 v1.2.3 1 000 5 1,000.5"),
        ("C++, C#; .NET a+b", "c c++ c c# net .net a b"),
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


@given(st.text(LETTERS) | st.text())
def test_words_and_extras_are_all_the_terms(text):
    for chunk in text.split():
        found, extras = analyse(chunk)
        assert sorted([*found, *(term for _, term in extras)]) == sorted(chunk_terms(chunk))
        assert all(0 <= position < len(found) for position, _ in extras)
        assert all(term.split() == [term] for term in chunk_terms(chunk))
    assert set(wholes(text)) <= set(terms(text))


def test_letter_case_does_not_move_positions():
    assert words("JavaScript's Wi-Fi") == words("javascript s wi fi") == ["javascript", "s", "wi", "fi"]
    assert analyse("my-JavaScript").extras == ((1, "java"), (1, "script"), (0, "my-javascript"))


def test_wholes_are_what_was_typed():
    assert wholes("call os.path.join(a,maxSize) in C++") == ["call", "os.path.join", "a", "maxsize", "in", "c++"]


@pytest.mark.parametrize("text", ["_" * 10_000, "a_" * 5000, "1," * 5000, "aA" * 5000, "a\u200d" * 5000 + "_"], ids=len)
def test_a_huge_chunk_has_no_more_terms_than_characters(text):
    assert len(terms(text)) <= len(text)


@pytest.mark.parametrize(
    "spellings",
    ["wifi Wi-Fi wi_fi WiFi", "lodz Łódź", "da Đà", "aero Ærø", "يك یک", "ねこ ネコ ﾈｺ", "1000 1,000", "3.14 3,14"],
)
def test_what_people_do_not_type_is_set_aside(spellings):
    assert len({loose_spelling(term) for term in wholes(spellings)}) == 1


@pytest.mark.parametrize("spellings", ["ta tʰa tha tʼa", "c c++ c#", "1.23 12.3 123", "かき がき", "pin pɪn pɨn"])
def test_what_differs_is_kept_apart(spellings):
    assert len({loose_spelling(term) for term in wholes(spellings)}) == len(spellings.split())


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


@given(st.text(st.sampled_from('aA(".,?') | st.characters(min_codepoint=0xAA, max_codepoint=0x180), max_size=5))
def test_the_quick_way_with_a_plain_word_gives_the_same_terms(chunk):
    for each in f"{chunk}a".split():
        assert chunk_terms(each) == _find_terms(each)
