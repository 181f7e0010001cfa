import gzip
import json
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Document, QuartumError, read_documents
from quartum.formats import documents
from quartum.formats.documents import parse_document, read_queries
from quartum.formats.folders import reading

BOTH = [Document("007", "café, hot", "One"), Document("b", "tea")]


@pytest.fixture
def read(tmp_path):
    def read_file(name, text, **options):
        data = text.encode(options.get("encoding", "utf-8")) if isinstance(text, str) else text
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return list(read_documents(tmp_path / name, **options))

    return read_file


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.jsonl",
            '{"_id": "007", "title": "One", "text": "café, hot"}\n\n{"_id": "b", "text": "tea", "title": null}',
        ),
        ("a.JSONL.gz", '\ufeff{"ID": "007", "Title": "One", "Body": "café, hot"}\r\n{"id": "b", "body": ["tea"]}\r\n'),
        ("a", '{"id": "007", "title": "One", "text": "café, hot"}\n{"id": "b", "text": "tea"}'),
        ("a.csv", 'id,title,text\n007,One,"café, hot"\nb,,tea\n'),
        ("a.csv", "\ufeffSummary;;;\r\n\r\nText; Doc ID; Title;\r\ncafé, hot;007;One;\r\n;;;\r\ntea;b\r\n"),
        ("a.tsv", "id\ttitle\tyear\tabstract\n007\tOne\t\tcafé, hot\nb\t\t\ttea"),
    ],
)
def test_files_as_people_save_them(read, name, text):
    assert read(name, text) == BOTH


def test_ids_are_as_typed_or_else_numbers(read):
    assert read("a.jsonl", '{"id": 1.50, "text": "a"}') == [Document("1.50", "a")]
    assert read("a.csv", "text\na\n\nb") == [Document("1", "a"), Document("2", "b")]
    assert read("a.txt.gz", "a\n\nb\n") == [Document("1", "a"), Document("3", "b")]
    assert read("a.tsv", "x\ta\ny\tb") == [Document("x", "a"), Document("y", "b")]


def test_named_fields_another_encoding_and_a_long_cell(read):
    options = {"id_field": "nr", "text_fields": ["Frage", "Antwort"], "encoding": "cp1252"}
    long = "é\n" * 100_000 + "é"
    assert read("a.csv", f'Nr;Frage;Antwort\n5;Wo?;"{long}"', **options) == [Document("5", f"Wo?\n{long}")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,text\na,1\nb,2\na,3\nb,4", r"repeated ids: 'a' \(lines 2 and 4\), 'b' \(lines 3 and 5\)"),
        ("a.csv", "nr,inhalt\n1,a", "line 1: .*nr, inhalt.*--text-field"),
        ("a.csv", "id,title,plot\n1,a,b", "line 1: .*id, title, plot.*--text-field"),
        ("a.csv", "id,text\n1,a,b", "line 2: 3 cells under a header of 2"),
        ("a.csv", "id,text\n,a", "line 2: there is no id"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("a.jsonl", "[" * 100_000, "line 1: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"txet": "b"}', "line 2: there is no field named text"),
        ("a.jsonl", '{"text": "a"}\n{"id": "1", "text": "b"}', "line 2: .*Give every record one"),
        ("a.jsonl", '{"text": {}}', "line 1: the field 'text' is not text"),
        ("a.json", '["a"]', "not a JSON object"),
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.txt", "cafe".encode("utf-16-le"), "--encoding"),
        ("a.txt", "\n", "no documents"),
    ],
)
def test_bad_files_are_named_with_the_line(read, name, text, message):
    with pytest.raises(QuartumError, match=message):
        read(name, text)


def test_a_beir_folder(tmp_path):
    (tmp_path / "corpus.jsonl").write_text('{"_id": "d", "text": "a"}')
    (tmp_path / "queries.jsonl").write_text('{"_id": "q", "text": "b"}')
    assert list(read_documents(tmp_path)) == [Document("d", "a")]
    assert read_queries(tmp_path) == {"q": "b"}


def test_too_much_text_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MOST_BYTES", 4)
    monkeypatch.setattr(reading, "MOST_BYTES", 4)
    (tmp_path / "a.txt").write_text("more than enough")
    for path in tmp_path, tmp_path / "a.txt":
        with pytest.raises(QuartumError, match="in parts"):
            next(read_documents(path))


@given(st.lists(st.text().map(str.strip), min_size=1))
def test_json_lines_read_back(read, texts):
    assert [each.text for each in read("a.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))] == texts


@given(
    st.sampled_from(["a.csv", "a.tsv", "a.jsonl", "a.md", "a"]),
    st.lists(st.sampled_from([*'{}[]:,;"\t\r\n\0 1#', "id", "text", '{"text":', '"id":', "true", "---\n"])).map(
        "".join
    ),
)
def test_any_file_gives_documents_or_a_clear_error(read, name, text):
    with suppress(QuartumError):
        assert all(document.id for document in read(name, text))


@pytest.mark.parametrize(
    ("markdown", "title", "text"),
    [
        ("## Learning C#\nBody", "Learning C#", "Body"),
        ("# Title ##\r\nBody", "Title", "Body"),
        ("Title\n=====\n\nBody", "Title", "Body"),
        ('---\ntags: x\ntitle: "A: b"\n---\nBody', "A: b", "---\ntags: x\n\n---\nBody"),
        ("--- \ntitle: 'A' \n--- \nBody", "A", "--- \n\n--- \nBody"),
        ("---\ntitle: Other\n---\n# Title\nBody", "Title", "---\ntitle: Other\n---\n\nBody"),
        ("#tag\ntitle: none\n# Later", "", "#tag\ntitle: none\n# Later"),
    ],
)
def test_markdown_titles(read, markdown, title, text):
    assert [document[:3] for document in read("a.md", markdown)] == [("a.md", text, title)]


def test_a_quoted_cell_of_tsv_spans_lines_and_a_lone_quote_is_text(read):
    assert read("a.tsv", 'id\ttext\nn1\t"first line\nsecond\tgiraffe"') == [
        Document("n1", "first line\nsecond\tgiraffe")
    ]
    texts = ['"never closed', "plain", 'a disk of 5"', '"Yes," she said', '"']
    rows = "".join(f"n{place}\t{text}\n" for place, text in enumerate(texts))
    assert [document.text for document in read("a.tsv", f"id\ttext\n{rows}")] == texts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,Document,\n,title,text\n007,One,"café, hot"\nb,,tea\n'),
        ("a.csv", 'ID,Title,Text\nid,title,body\n007,One,"café, hot"\nb,,tea\n'),
    ],
)
def test_a_header_of_two_rows(read, name, text):
    assert read(name, text) == BOTH


def test_ids_and_texts_under_a_title_need_no_header(read):
    assert read("a.tsv", "My notes\t\nx\ta\t\t\tnote\ny\tb") == [Document("x", "a"), Document("y", "b")]


def test_tabs_in_the_texts_of_csv_are_text(read):
    assert [document.text for document in read("a.csv", "id,text\n1,a\tb\n2,c\td\n")] == ["a\tb", "c\td"]


def test_other_fields_are_kept_for_filters(read):
    record = {"id": "a", "text": "b", "Year": 1999, "tags": ["x", "y z"], "draft": False, "empty": "", "none": None}
    record |= {"metadata": {"Home Page": "p"}, "embedding": [0.123456] * 384}
    (document,) = read("a.jsonl", json.dumps(record))
    assert document.fields == {
        "year": ("1999",),
        "tags": ("x", "y z"),
        "draft": ("false",),
        "metadata.home_page": ("p",),
    }
    assert {document} == {pickle.loads(pickle.dumps(document))}
    assert read("a.csv", "nr,q,Year\n1,b, 1999", id_field="nr", text_fields="q")[0].fields == {"year": ("1999",)}


@pytest.mark.parametrize(("name", "text"), [("a.md.gz", "# T\r\né"), ("a.html", "<p>a\n<p>b")])
def test_bytes_and_a_name_read_as_the_file_does(read, tmp_path, name, text):
    assert read(name, text) == [parse_document((tmp_path / name).read_bytes(), name)]
