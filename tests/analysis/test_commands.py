import gzip
import io
import json
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Analyzer, Entry, learn
from quartum.cli import app
from quartum.formats import conllu
from quartum.formats.words import read_words


def line(number, form, lemma="_", upos="_", features="_"):
    return f"{number}\t{form}\t{lemma}\t{upos}\tx\t{features}\t0\troot\t_\tNote=a  b \n"


def text(dogs="_", plural="_", carried="_", past="_"):
    return (
        "\n#newdoc\n#  text=The dogs\u2028carried \n"
        + line("1-2", "Thedogs")
        + line(1, "The", "THE", "DET", "Mine=Yes")
        + line(2, "dogs", dogs, "_", plural)
        + line("2.1", "walked")
        + "\n\n"
        + line(1, "carried", carried, "VERB", past).rstrip("\n")
    )


EMPTY, FILLED = text(), text("dog", "Number=Plur", "carry", "Tense=Past")


@pytest.fixture(scope="module")
def folder(english, tmp_path_factory):
    english.save(path := tmp_path_factory.mktemp("english"))
    return path


@pytest.fixture
def call(capsysbinary, monkeypatch, tmp_path):
    """The exit status, the output as bytes, and the notes."""

    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode()))))
        with pytest.raises(SystemExit) as ending:
            app.run(list(map(str, arguments)))
        out, notes = capsysbinary.readouterr()
        return ending.value.code, out, notes.decode()

    monkeypatch.chdir(tmp_path)
    return command


@pytest.fixture
def analyze(call, folder):
    return lambda *arguments, **more: call("analyze", *arguments, "--language", folder, **more)


@pytest.mark.parametrize(
    ("name", "encoding", "saved"),
    [
        ("a.conllu", "utf-8", str.encode),
        ("a.txt", "utf-8", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.conllu", "utf-8", lambda text: text.replace("\n", "\r").encode()),
        ("a.conllu", "utf-16", lambda text: text.encode("utf-16")),
        ("a.conllu", "utf-16", lambda text: f"\ufeff{text}".encode("utf-16-be")),
    ],
)
def test_only_empty_columns_change(analyze, name, encoding, saved):
    Path(name).write_bytes(saved(EMPTY))
    assert analyze(name, "--encoding", encoding)[:2] == (0, saved(FILLED))
    assert "filled 2 of 2" in analyze(name, "--encoding", encoding, "-o", name)[2]
    assert Path(name).read_bytes() == saved(FILLED)


def test_packed_files_and_pipes(analyze):
    Path("a.conllu.gz").write_bytes(gzip.compress(EMPTY.encode()))
    analyze("a.conllu.gz", "-o", "a.conllu.gz")
    assert gzip.decompress(Path("a.conllu.gz").read_bytes()).decode() == FILLED
    assert analyze("-", stdin=EMPTY)[1].decode() == FILLED
    assert analyze("-", "--min-confidence", 1, stdin=line(1, "zorps"))[1].decode() == line(1, "zorps")


cells = st.sampled_from(["_", "", " ", "a", "É b", "#", "1", "\x85", "Tense=Past"])
word_lines = st.tuples(st.sampled_from(["1", "2", "1-2", "1.1"]), *[cells] * 9).map("\t".join)


@given(st.lists(st.tuples(word_lines | st.sampled_from(["", "# a", " "]), st.sampled_from(["\n", "\r\n"])), max_size=6))
def test_nothing_given_is_ever_changed(english, rows):
    before = "".join(map("".join, rows))
    after = "".join(Analyzer(english).annotate(before))
    for was, now in zip(before.split("\n"), after.split("\n"), strict=True):
        was, now = was.split("\t"), now.split("\t")
        may_change = [at for at in (2, 5) if was[0].isdigit() and was[at].strip() in ("", "_")]
        assert len(was) == len(now) and all(was[at] == now[at] or at in may_change for at in range(len(was)))


def test_new_values_suit_the_file():
    language = learn(Entry(word, "the plural", word + "s") for word in ("café", "thé", "blé"))
    before, after = (unicodedata.normalize("NFD", line(1, "cafés", *one)) for one in ([], ["café", "_", "the_plural"]))
    assert list(Analyzer(language).annotate(before)) == [after]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("2 dogs _ _ _ _ _ _ _ _\n", "no tabs"),
        ("2\tdogs\t_\n", "it has 3 columns"),
        ("ID\tFORM\n", "not the number of a word"),
        ("#" * 200, "over 100 characters"),
    ],
)
def test_a_faulty_line_is_named_and_nothing_is_lost(analyze, monkeypatch, fault, message):
    monkeypatch.setattr(conllu, "MAX_LINE", 100)
    Path("a.conllu").write_text(before := line(1, "The") + fault)
    status, _, notes = analyze("a.conllu", "-o", "a.conllu")
    assert status == 2 and "a.conllu, line 2: " in notes and message in notes
    assert Path("a.conllu").read_text() == before


@pytest.mark.parametrize("listed", ["saw\n\nponies\n", "\ufeffword;count\r\nsaw;3\r\nponies;1\r\nTotal;4\r\n", None])
def test_words_are_listed_with_their_analyses(analyze, listed):
    status, out, _ = analyze(*(["-"] if listed else ["saw", "ponies"]), "--top", 1, stdin=listed or "")
    rows = [row.split("\t") for row in out.decode().splitlines()]
    assert status == 0 and [row[:2] for row in rows] == [["saw", "see"], ["ponies", "pony"]]
    assert rows[0][4] == "seen twice in the text"


def test_json_has_a_line_for_each_word(analyze):
    (record,) = map(json.loads, analyze("saw", "--json")[1].splitlines())
    assert (record["lemma"], record["upos"], record["alternatives"][0]["lemma"]) == ("see", "VERB", "saw")
    status, out, notes = analyze("saw", "--json", "--min-confidence", 1)
    assert (status, json.loads(out)["lemma"]) == (1, None) and "No likely analysis" in notes


def test_plain_text_becomes_conllu_and_is_never_replaced(analyze):
    Path("a.txt").write_text("The dogs walked.\nShe cried.")
    records = list(map(json.loads, analyze("a.txt", "--json", "-o", "a.conllu")[1].splitlines()))
    assert [(one["sentence"], one["token"], one["lemma"]) for one in records[3:6]] == [
        (1, 4, "."),
        (2, 1, "she"),
        (2, 2, "cry"),
    ]
    assert [token.lemma for sentence in conllu.read_conllu("a.conllu") for token in sentence] == [
        one["lemma"] for one in records
    ]
    assert "# text = The dogs walked.\n" in Path("a.conllu").read_text()
    assert analyze("a.txt", "-o", "a.txt")[0] == 2 and Path("a.txt").read_text().startswith("The dogs")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.conllu"], "cannot read it"),
        (["dogs", "-"], "one file alone"),
        ([" "], "nothing to analyse"),
        (["Σας είδα.", "--encoding", "cp1252"], "cannot spell"),
        (["dogs", "--encoding", "none", "-o", "out"], "unknown encoding"),
    ],
)
def test_bad_arguments_get_a_message(analyze, arguments, message):
    status, _, notes = analyze(*arguments)
    assert status == 2 and message in notes


def test_learn_reads_conllu_alone_or_beside_a_table(call, example):
    assert call("learn", "-", "-o", "text", stdin=example.read_text())[2].startswith("Learned from 180 tokens")
    Path("table.tsv").write_text("mouse\tmice\tNOUN;Number=Plur\n")
    call("learn", "table.tsv", "--text", example, "-o", "both")
    out = call("analyze", "mice", "went", "--language", "both", "--top", 1)[1].decode()
    assert [row.split("\t")[1] for row in out.splitlines()] == ["mouse", "go"]


def test_only_the_forms_of_conllu_are_its_words(tmp_path):
    (path := tmp_path / "text").write_text(FILLED)
    assert read_words(path) == ({"the": 1, "dogs": 1, "carried": 1}, True)
