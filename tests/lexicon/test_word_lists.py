import gzip
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.formats import words
from quartum.formats.words import read_words


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "words.txt"

    def read_text(text, **options):
        path.write_bytes(text.encode())
        return read_words(path, **options)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "talk\t3\nWalk\t1200\nice cream\t7\n",
        "3\ttalk\n1200\tWalk\n7\tice cream",
        "talk 3\nWalk 1200\nice cream 7\n",
        "      3 talk\n   1200 Walk\n      7 ice cream\n",
        "talk 3\nWalk 1,200\nice cream 7\n",
        "talk, 3\nWalk, 1200\nice cream, 7\n",
        "word count\ntalk 3\nWalk 1200\nice cream 7\n",
        "\ufeffword,count\r\ntalk,3\r\n\r\nWalk,1200\r\n,\r\nice cream,7\r\n",
        'My words, 2020\n\nWord,Frequency\n"talk","3"\nWalk,"1,200"\nice cream,7\n',
        "Wort;Anzahl;\ntalk;3;\nWalk;1.200;\nice cream;7;\n",
        "talk;3,0\nWalk;1.200,00\nice cream;7,0\n",
        "1\ttalk\t3\n2\tWalk\t1200\n3\tice cream\t7\n",
        "1 talk 3\n2 Walk 1200\n3 ice cream 7\n",
        "tag,length,word,count\nV,4,talk,3\nV,4,Walk,1200\nN,9,ice cream,7\n",
        "talk\t3\nWalk\t1000\nice cream\t7\nWalk\t200\n",
        "word,count\nWort,Anzahl\ntalk,3\nWalk,1200\nice cream,7\n",
        "Spring term,\ntalk,3\nWalk,1200\nice cream,7\nTotal,1210\n",
        "talk,3,,,rare\nWalk,1200,often\nice cream,7\n",
    ],
)
def test_counts_in_any_layout(read, text):
    found = read(text)
    assert list(found.counts.items()) == [("Walk", 1200), ("ice cream", 7), ("talk", 3)]
    assert not found.running_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b\n\n a \nc\na\n", ["a", "b", "c"]),
        ("word\nwords\nnan\n007\n", ["word", "words", "nan", "007"]),
        ("10\n2\n33\n", ["10", "2", "33"]),
        ("1 the\n2 of\n3 and\n", ["the", "of", "and"]),
        ('"walk",,\n"talk",,\n', ["walk", "talk"]),
        ('"walk"\n"talk"\n', ["walk", "talk"]),
        ("er spräche\nsms:as\n-ing\n", ["er spräche", "sms:as", "-ing"]),
        ("tag\tword\nV\twalk\nN\tcat\n", ["walk", "cat"]),
        ("a\t1.234\nb\t2.5\n", ["b", "a"]),
        ("b\t\na\t5\nc\t3\n", ["a", "c", "b"]),
        ("walk,,,,check this\ntalk,,,,\n", ["walk", "talk"]),
        ("a\t5\ntotal\t4\n", ["a", "total"]),
        ("a\t5\nb\nc\t3\n", ["a", "c", "b"]),
        ("café\n" + unicodedata.normalize("NFD", "café\n"), ["café"]),
    ],
)
def test_lists(read, text, expected):
    found = read(text)
    assert (list(found.counts), found.running_text) == (expected, False)


@pytest.mark.parametrize("text", ["The cat saw the dog.\n", "the,cat,saw,the,dog", "the\tcat\nsaw\tthe\ndog\n"])
def test_running_text(read, text):
    assert read(text) == ({"the": 2, "cat": 1, "saw": 1, "dog": 1}, True)


def test_the_layout_can_be_named(read):
    assert list(read("I walk to the shop\nYes, I do, Sam\n", layout="list").counts) == [
        "I walk to the shop",
        "Yes, I do, Sam",
    ]
    assert list(read("Ice cream\n", layout="text").counts) == ["ice", "cream"]


def test_no_word_is_cut_between_pieces(read, monkeypatch):
    monkeypatch.setattr(words, "SAMPLE_CHARACTERS", 50)
    assert read("walked talk " * 500).counts == {"walked": 500, "talk": 500}
    assert read("walked\ntalk\n" * 500).counts == {"walked": 500, "talk": 500}


def test_gzip_and_other_encodings(tmp_path):
    path = tmp_path / "words.gz"
    path.write_bytes(gzip.compress("thé\n".encode("cp1252")))
    assert list(read_words(path, "cp1252").counts) == ["thé"]
    with pytest.raises(QuartumError, match="--encoding"):
        read_words(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tn/a\nb\t2\nc\t3\n", "line 1: the count"),
        ("\n \n", "no words"),
        ("a\t1\nb\tmany\nc\t3\n", "line 2: the count"),
        ("a\0b\0", "--encoding"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(QuartumError, match=message):
        read(text)


@given(st.lists(st.sampled_from([*'\n\n\r\t,;|" .12e', "word", "count", "1,000", "é", "²", "٣"])).map("".join))
def test_any_text_gives_words_or_one_error(read, text):
    try:
        counts = read(text).counts
    except QuartumError:
        return
    assert all(word and word == word.strip() for word in counts)
    assert list(counts.values()) == sorted(counts.values(), reverse=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我们 喜欢 猫。你们 喜欢 Python编程", ["喜欢", "我们", "猫", "你们", "python", "编程"]),
        ("ฉัน ไม่กิน ข้าว ไม่กิน", ["ไม่กิน", "ฉัน", "ข้าว"]),
        ("食べる、食べた。", ["食べる", "食べた"]),
        (f"see {'x' * 2000} {'猫' * 2000}", ["see"]),
    ],
)
def test_running_text_is_cut_where_its_writer_cut_it(read, text, expected):
    assert list(read(text, layout="text").counts) == expected
