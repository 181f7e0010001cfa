"""A file as a spreadsheet saves it or a person types it gives what a clean one gives, in each of the four readers."""

import csv
import gzip
import io
import zipfile
from itertools import chain, islice, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import Document, QuartumError, Table, read_documents
from quartum.formats.delimited import choose_separator, split_as_written, split_rows
from quartum.formats.documents import read_queries
from quartum.formats.equations import read_equations
from quartum.formats.words import read_words


def table_entries(path):
    table = Table.read(path)
    assert table.to_bytes() == path.read_bytes()
    return table.entries


# Each reader, a clean file with its header first, and the right result.
READERS = {
    "equations": (
        lambda path: [row.terms for row in read_equations(path)],
        [["A", "B", "C", "D"], ["walk", "walked", "talk", "talked"], ["café", "cafés", "thé", "thés"]],
        [("walk", "walked", "talk", "talked"), ("café", "cafés", "thé", "thés")],
    ),
    "table": (
        table_entries,
        [["lemma", "past"], ["walk", "walked"], ["talk", ""], ["sauté", "sautéed"]],
        [("walk", "past", "walked"), ("talk", "past", ""), ("sauté", "past", "sautéed")],
    ),
    "documents": (
        lambda path: list(read_documents(path)),
        [["id", "text"], ["n1", "café, hot"], ["n2", "tea"]],
        [Document("n1", "café, hot"), Document("n2", "tea")],
    ),
    "queries": (read_queries, [["id", "query"], ["1", "café, hot"], ["2", "tea"]], {"1": "café, hot", "2": "tea"}),
    "words": (
        lambda path: read_words(path).counts,
        [["word", "count"], ["café", "1200"], ["ice cream", "7"], ["tea", "3"]],
        {"café": 1200, "ice cream": 7, "tea": 3},
    ),
}


def padded(rows):
    return [[*row, *[""] * (max(map(len, rows)) - len(row))] for row in rows]


def with_note(rows, note):
    return [rows[0], [*rows[1], *[""] * (4 - len(rows[1])), note], *rows[2:]]


CHANGES = {
    "clean": lambda rows: rows,
    "a title": lambda rows: [["Homework 3"], *rows],
    "titles in a spreadsheet": lambda rows: padded([["Homework 3"], [], ["Spring term"], *rows]),
    "a title with commas": lambda rows: [["Verbs, nouns, 2024"], *rows],
    "groups above the header": lambda rows: padded([["Given", "Asked"], *rows]),
    "remarks below the header": lambda rows: [rows[0], ["(as typed)"] * len(rows[0]), *rows[1:]],
    "a note in the fifth column": lambda rows: with_note(rows, "check this"),
    "the same in a spreadsheet": lambda rows: padded(with_note(rows, "check this")),
    "a note of two lines": lambda rows: padded(with_note(rows, 'check "this"\nagain;\tsoon, please')),
    "empty rows": lambda rows: padded([rows[0], [], rows[1], [], *rows[2:], []]),
    "an empty first column": lambda rows: [["", *row] for row in rows],
}


def saved(rows, separator, **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("change", CHANGES)
def test_every_reader_takes_what_a_spreadsheet_saves(tmp_path, reader, change):
    read, rows, expected = READERS[reader]
    path = tmp_path / "file.csv"
    for separator in "\t,;|":
        for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
            path.write_bytes(saved(CHANGES[change](rows), separator, quoting=quoting).encode("utf-8-sig"))
            assert read(path) == expected, path.read_text("utf-8")


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("separator", "frame"), [(";", "sep=;\r\n{}"), (",", '"sep=,"\n{}'), ("^", "SEP=^\n{}"), (",", "```csv\n{}```\n")]
)
def test_every_reader_takes_a_declared_separator_or_a_fence(tmp_path, reader, separator, frame):
    read, rows, expected = READERS[reader]
    (tmp_path / "file.csv").write_bytes(frame.format(saved(rows, separator)).encode())
    assert read(tmp_path / "file.csv") == expected


def zipped(name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, "<a/>")
    return stream.getvalue()


@pytest.mark.parametrize("reader", ["equations", "documents", "queries", "words"])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.4\n1 0 obj\n", "a PDF, not text"),
        (zipped("notes.txt"), "a zip archive, not text. Unpack it"),
        (zipped("xl/workbook.xml"), "an Excel workbook, not text. Save .* CSV"),
        (gzip.compress(b"a,b,c"), "a gzip file, not text. Unpack it, or .*gz"),
    ],
    ids=["pdf", "zip", "workbook", "gzip"],
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(tmp_path, reader, data, message):
    (tmp_path / "file.csv").write_bytes(data)
    is_read_as_pdf = reader == "documents" and "PDF" in message
    with pytest.raises(QuartumError, match="not a whole PDF" if is_read_as_pdf else message):
        READERS[reader][0](tmp_path / "file.csv")


def test_so_is_one_from_a_pipe(run):
    assert "standard input: this is a PDF" in run("solve", "--file", "-", stdin="%PDF-1.4\n").stderr


def cells_of(text, separator="\t", **options):
    return [cells for _, cells, _ in split_rows(io.StringIO(text, newline=""), separator, **options)]


@pytest.mark.parametrize(
    "text",
    [
        '"\t12\nthe\t9\n"\t3\n',
        '5\t"\t"\tPUNCT\n',
        '"Hello\t1\nworld"\t1\n',
        '"x\t"xs\tN;PL\n',
        'a\t"open\nb\tplain\n',
        'a\t"Yes," he said\nb\t5" disk\n',
    ],
)
def test_stray_quotes_in_tsv_stay_text(text):
    assert cells_of(text) == [line.split("\t") for line in text.splitlines()]


def test_spaces_after_a_comma_are_no_part_of_a_cell():
    assert cells_of('a, b\nc, "d, e"\n', ",") == [["a", "b"], ["c", "d, e"]]


def test_an_open_quote_does_not_make_the_reader_wait_for_the_end():
    lines = chain(['"a\tb\n'], repeat("c\td\n", 100_000))
    assert [cells for _, cells, _ in islice(split_rows(lines, "\t"), 2)] == [['"a', "b"], ["c", "d"]]
    assert len(list(lines)) > 50_000


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("walk;pos=V,mood=IND;walks\n", ";"),
        ("3,5;walk\n1,5;talk\n", ";"),
        ("Verbs, 2024\nwalk;walked\n", ";"),
        ("lemma\tV;PST\ntalk\n", "\t"),
        ("1,2\n3,4\n", ","),
    ],
)
def test_the_separator_is_chosen_between_rivals(text, separator):
    assert choose_separator(text.splitlines(keepends=True)) == separator


@given(st.text('ab"\t, \r\n'), st.sampled_from("\t,"), st.booleans())
def test_rows_keep_every_character_and_their_lines(text, separator, prose):
    lines = io.StringIO(text, newline="").readlines()
    rows = list(split_rows(lines, separator, prose=prose, lenient=True))
    assert "".join(written for _, _, written in rows) == text
    for number, cells, written in rows:
        assert written.startswith(lines[number - 1])
        body = written.rstrip("\r\n")
        assert not cells or separator.join(split_as_written(body, cells, separator)) == body


@given(st.lists(st.lists(st.text('ab",;\n'), min_size=2, max_size=3), max_size=4), st.sampled_from(",;"))
def test_what_the_csv_module_writes_reads_back(rows, separator):
    assert cells_of(saved(rows, separator), separator) == rows


def test_a_table_keeps_its_byte_order():
    data = "\ufeffcafé\tcafés\tN;PL\n".encode("utf-16-be")
    assert Table(data, encoding="utf-16").to_bytes() == data
