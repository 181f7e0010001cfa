"""Exact matches first, the operators of a query, and hits within long documents."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Document, Index, QuartumError, Section

FILLER = " ".join(f"w{number}" for number in range(60))


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("typed", "exact", "alike"),
    [
        ("hospitality", "hospitality", "hospital"),
        ("walk", "walk", "walked walks walking"),
        ("walked talked", "talked walked", "walk walks talk talks"),
        ("résumé", "résumé", "resume"),
        ("resume", "resume", "résumé"),
        ("wifi", "wifi", "Wi-Fi"),
        ("wifi", "Wi-Fi", "wifis"),
        ("Wi-Fi", "wifi", "fi wi"),
        ("1.2.3", "1.2.3", "3.2.1"),
        ("3.14", "3.14", "14 3"),
        ("C++", "C++", "C C#"),
        ("C", "C", "C++"),
        ("net", "net", ".NET"),
        ("java", "Java", "JavaScript"),
        ("max_size", "max_size", "max size"),
        ("os.path.join", "os.path.join()", "os.path join"),
        ("getUserName", "getUserName", "get user name"),
        ("get_env", "os.get_env", "get_env_var"),
    ],
)
def test_one_mention_of_what_was_typed_beats_many_of_a_look_alike(typed, exact, alike):
    index = Index.build({"alike": f"{alike} " * 6, "exact": f"{exact} {FILLER}", "other": "something else"})
    assert ids(index.search(typed))[0] == "exact"


@pytest.mark.parametrize(
    ("typed", "text"), [("os.path", "os.path.join"), ("new york", "New York"), ("東京都", "東京都")]
)
def test_words_side_by_side_beat_the_same_words_apart(typed, text):
    apart = "path os, york is new, 京都 東京. " * 2
    index = Index.build({"apart": apart, "together": f"{text} and a few more words than that", "other": "else"})
    assert ids(index.search(typed))[0] == "together"


def test_the_word_in_a_name_or_title_comes_first_and_then_in_a_heading():
    text, trail = f"zip {FILLER}", (Section(0, "Files > zip"),)
    documents = [
        Document("text", "zip " * 9, path="zip/a.md", sections=(Section(0, "zip > Files"),)),
        Document("heading", text, sections=trail),
        Document("name", FILLER, path="a/zip.md"),
        Document("variant", "zíp " * 9, "Zíp"),
    ]
    assert ids(Index.build(documents).search("zip")) == ["name", "heading", "text", "variant"]


def test_the_commonest_words_are_not_marked_beside_a_rare_one():
    hit = Index.build(["sort a list", *["a word"] * 9]).search("a sort")[0]
    assert hit.snippet.marks == ((0, 4),)


@pytest.fixture(scope="module")
def shelf():
    return Index.build(
        [
            Document(
                "city", "New\nYork city walked", "Trip", "trips/2020/nyc.md", {"Year": 2020, "tags": ["a b", "C"]}
            ),
            Document(
                "not", "york is not new, we walk", "Notes", "notes/york.txt", {"year": "2021-03-01", "tags": "C++"}
            ),
            Document("title", "York talk talked", "New", "notes/deep/minutes.md", {"year": 999, "by": "Zoë Lee"}),
            Document("shell", 'grep -v --color 5" std::vector note:this -5 C++ code', fields={"year": "unknown"}),
            Document("lodz", "Łódź café, Wi-Fi, C code; 東京都 tomato tomatoes", fields={"stars": 4.5}),
        ]
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"new york"', "city"),
        ("“new york”", "city"),
        ('("New York")', "city"),
        ('"york new"', ""),
        ('"walked york"', ""),
        ('"new zebra"', ""),
        ('york -"new york"', "not title"),
        ('"lodz cafe"', "lodz"),
        ('"C++ code"', "shell"),
        ('"京都"', "lodz"),
        ('"都東"', ""),
        ('"walk"', "not"),
        ("york +walk", "city not"),
        ("york -walk", "city title"),
        ("+york +city", "city"),
        ("york +zebra", ""),
        ("york -zebra", "city not title"),
        ("+wifi", "lodz"),
        ("code -wifi", "shell"),
        ("code -C++", "lodz"),
        ("toma*", "lodz"),
        ("york -wal*", "title"),
        ("york +ta*", "title"),
        ("york path:notes/", "not title"),
        ("york path:*.MD", "city title"),
        ("path:notes/**/*.md", "title"),
        ("york -path:deep", "city not"),
        ("title:trip", "city"),
        ("id:not", "not"),
        ("year:2021", "not"),
        ("year:1000..2021", "city not"),
        ("year:..2020", "city title"),
        ('Tags:"a b"', "city"),
        ("tags:c", "city"),
        ("by:zoe", "title"),
        ("stars:4", ""),
        ("stars:4.50", "lodz"),
        ("year:>2020", "not"),
        ("year:>=2020", "city not"),
        ("year:<2020", "title"),
        ("by:le*", "title"),
        ("york year:1999", ""),
        ("minutes", "title"),
        ("nyc.md", "city title"),
    ],
)
def test_operators(shelf, query, expected):
    found = [hit.id for hit in shelf.search(query) if {match.kind for match in hit.matches} != {"topic"}]
    assert sorted(found) == expected.split()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("javascript -java", ["1"]),
        ('C++ -"C"', ["1"]),
        ('"java"', ["2"]),
        ("+java", ["1", "2"]),
        ('"__init__"', ["1"]),
        ("java -__init__", ["2"]),
    ],
)
def test_a_part_of_a_name_is_not_the_word_for_quotes_and_exclusions(query, expected):
    assert sorted(ids(Index.build(["JavaScript C++ __init__", "Java C init"]).search(query))) == expected


def test_words_side_by_side_are_not_a_name():
    assert ids(Index.build(["user id", "user_id"]).search("user -user_id")) == ["1"]


def test_one_kana_in_common_is_no_match_unless_it_was_asked_for():
    assert [ids(hits) for hits in Index.build(["コップ", "犬"]).search_many(["パソコン", "コ"])] == [[], ["1"]]


def test_a_record_may_have_a_path_of_its_own():
    assert ids(Index.build([Document("x", "a", fields={"path": "b/c"}), "a"]).search("a path:b/")) == ["x"]


def test_documents_on_the_topic_also_meet_the_conditions(shelf):
    assert ids(shelf.search("city -path:notes -code")) == ids(shelf.search('"city"')) == ["city"]


@pytest.mark.parametrize(
    "query",
    [
        '"new york',
        'new" york"',
        "grep -v",
        "grep --color",
        '5" 5"',
        "std::vector",
        "note:this",
        "grep -5",
        "-york",
        "zz* + - *",
    ],
)
def test_a_sign_that_makes_no_operator_is_plain_text(shelf, query):
    assert [repr(hit) for hit in shelf.search(query)] == [repr(hit) for hit in shelf.search(query, operators=False)]


SIGNS = st.lists(st.sampled_from([*' "+-*:.([\\“\ud800', "york", "new", "path:", "year:", "..", "1"])).map("".join)


@settings(max_examples=60)
@given(st.lists(SIGNS, max_size=3), st.sampled_from(["concept", "bm25", "dot"]))
def test_no_query_is_an_error_and_a_batch_finds_the_same(shelf, queries, mode):
    for query, hits in zip(queries, shelf.search_many(queries, mode=mode, operators=True), strict=True):
        assert set(ids(hits)) == set(ids(shelf.search(query, mode=mode)))
        assert all(hit.snippet.text and hit.passage.text and hit.score > 0 for hit in hits)


def test_a_batch_is_plain_unless_asked(shelf):
    assert "city" in ids(shelf.search_many(['"york new" -city'])[0])


@pytest.fixture(scope="module")
def book():
    parts = [
        "Intro\nYork is new.\n",
        "Größe\n" + f"{FILLER}\n\n" * 40 + "é\nthe New  York zoo\n",
        "End\nA zoo, a giraffe.",
    ]
    starts = [0, len(parts[0]), len(parts[0] + parts[1])]
    sections = Section(0, "Intro", 3), Section(starts[1], "Größe", 5, anchor="size"), Section(starts[2], "End", page=7)
    return Index.build([Document("book", "".join(parts), "A Guide", "guide.md", sections=sections), "a zoo"])


def test_a_hit_says_where_its_match_is(book):
    (hit,) = book.search('"new york"')
    assert (hit.path, hit.heading, hit.anchor, hit.line, hit.page) == ("guide.md", "Größe", "size", 87, None)
    text, marks, start, line, focus = hit.passage
    assert hit.text[start:].startswith(text)
    assert line == 3 + hit.text.count("\n", 0, start) > 5
    assert text[slice(*marks[focus])] == "New  York"
    assert [piece for piece, marked in hit.snippet.pieces() if marked] == ["New York"]
    hit = book.search("giraffe")[0]
    assert (hit.heading, hit.line, hit.page, hit.text) == ("End", None, 7, book.document("book").text)


def test_a_document_is_one_hit_unless_sections_are_asked_for(book):
    assert sorted(ids(book.search("zoo"))) == ["2", "book"]
    assert sorted(hit.heading for hit in book.search("+zoo", sections=True)) == ["", "End", "Größe"]


def test_conditions_hold_for_the_whole_of_a_hit(book):
    assert ids(book.search("+intro +giraffe")) == ["book"]
    assert ids(book.search("+zoo -intro")) == ["2"]
    assert book.search("+intro +giraffe", sections=True) == []


def test_a_match_in_the_name_alone_is_shown(shelf):
    hit = shelf.search("minutes")[0]
    assert (hit.snippet, hit.passage.focus) == (("notes/deep/minutes.md", ((11, 18),)), None)
    assert hit.fields == {"year": ("999",), "by": ("Zoë Lee",)}


@pytest.mark.parametrize("sections", [(Section(9),), (Section(2), Section(1)), ((0, "a"),)])
def test_sections_out_of_place_are_refused(sections):
    with pytest.raises(QuartumError, match="sections of document 1"):
        Index.build([Document("a", "text", sections=sections)])
