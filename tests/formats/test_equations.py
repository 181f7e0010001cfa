import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.formats.colons import parse_notation
from quartum.formats.equations import read_equations

EXPECTED = [("walk", "walked", "talk"), ("café", "cafés", "thé")]


def read(folder, content, name="equations.txt", **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_equations(path, **options))


@pytest.mark.parametrize(
    "content",
    [
        "walk\twalked\ttalk\ncafé\tcafés\tthé\n",
        "\ufeffwalk\twalked\ttalk\t\t\r\n\t\t\r\ncafé\tcafés\tthé\t?",
        "walk,walked,talk\rcafé,cafés,thé\r",
        '"walk"; "walked"; "talk"\n;;\ncafé; cafés; thé\n',
        "My analogies,,\n\nA,B,C\nwalk,walked,talk\ncafé,cafés,thé\n",
        "Verbs, nouns, 2024\nA\tB\tC\nwalk\twalked\ttalk\ncafé\tcafés\tthé\n",
        "Word 1,Word 2,Word 3\nwalk,walked,talk\ncafé,cafés,thé\n",
        "id,c,a,b,note\n1,talk,walk,walked,verb\n2,thé,café,cafés,noun\n",
        "# two equations\nwalk : walked :: talk : ?\ncafé:cafés::thé\n",
        '["walk", "walked", "talk"]\n{"A": "café", "B": "cafés", "C": "thé", "d": null}\n',
        ": a section\nwalk walked talk\ncafé  cafés  thé\n",
    ],
)
def test_every_notation_gives_the_same_equations(tmp_path, content):
    assert [row.terms for row in read(tmp_path, content)] == EXPECTED


def test_gzip_and_other_encodings(tmp_path):
    text = "walk\twalked\ttalk\ncafé\tcafés\tthé\n"
    assert [row.terms for row in read(tmp_path, gzip.compress(text.encode()), "e.tsv.gz")] == EXPECTED
    assert [row.terms for row in read(tmp_path, text.encode("utf-16"), encoding="utf-16")] == EXPECTED
    with pytest.raises(QuartumError, match="--encoding"):
        read(tmp_path, text.encode("cp1252"))


def test_terms_keep_their_colons_spaces_commas_and_hyphens(tmp_path):
    terms = ("sms:as", "er spräche, a, b", "-ing")
    assert read(tmp_path, "\t".join(terms))[0].terms == terms
    assert parse_notation("{} : {} :: {} : ?".format(*terms)) == terms
    with pytest.raises(QuartumError, match="spaces around"):
        parse_notation("sms:sms:as::tv:?")


def test_a_bad_line_is_named_and_keeps_its_place(tmp_path):
    rows = read(tmp_path, "a\tab\tc\n\nonly\ttwo\nx\txy\tz\tzy\n")
    assert [(row.line, row.terms) for row in rows] == [(1, ("a", "ab", "c")), (3, ()), (4, ("x", "xy", "z", "zy"))]
    assert "line 3" in str(rows[1].error)


@given(st.lists(st.tuples(st.text(), st.text(), st.text()), min_size=1, max_size=5))
def test_json_lines_carry_any_terms(tmp_path, equations):
    assert [row.terms for row in read(tmp_path, "\n".join(map(json.dumps, equations)))] == equations


@given(st.text('abc\t,;|: ?"\\[]{}#\n\r\0'))
def test_any_text_gives_equations_or_named_errors(tmp_path, content):
    assert all(len(row.terms) in (3, 4) or f"line {row.line}" in str(row.error) for row in read(tmp_path, content))


BODY = "walk,walked,talk\ncafé,cafés,thé\n"


@pytest.mark.parametrize(
    ("top", "headings"),
    [
        ("Homework 3,,\n", [1]),
        ("Homework 3\nAnn Lee,2024\n", [1, 2]),
        ('"Easy" homework\nA,B,C\n', []),
        ("Given,Given,Asked\nA,B,C\n", [1]),
        ("Word A,Word B,Word C\nbase,past,base\n", [2]),
        ("Pair 1,,Pair 2,\nfrom,to,from,to\n", [1, 2]),
        ("Wort,Form,Wort\n", [1]),
        ("# by Ann, Bob, Cy\n", []),
    ],
)
def test_headings_are_left_out_and_named_if_they_could_be_equations(tmp_path, top, headings):
    notes = []
    assert [row.terms for row in read(tmp_path, top + BODY, on_note=notes.append)] == EXPECTED
    assert [note.partition(":")[0] for note in notes if "as a heading" in note] == [f"Line {at}" for at in headings]


@pytest.mark.parametrize(
    ("first", "doubtful"),
    [
        ("Paris,France,Rome", True),
        ("go,went,be", False),
        ("Lehrer,Lehrer,Fenster,Fenster", False),
        (",s,cat", False),
        (",s,cat,cats", False),
        ("un,,unlucky", False),
        ("#,##,a", False),
        ("1,one,2,two", False),
    ],
)
def test_an_odd_first_equation_is_kept_and_named_if_it_could_be_a_heading(tmp_path, first, doubtful):
    notes = []
    rows = read(tmp_path, f"{first}\n{BODY}", on_note=notes.append)
    assert [row.terms for row in rows] == [tuple(first.split(",")), *EXPECTED]
    assert ["as an equation. If it is a heading" in note for note in notes] == [True] * doubtful


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("walk,walked,talk,,easy\ncafé,cafés,thé,?,hard, very\n,,,,more to come\n", "Line 1: read what follows"),
        ("1,walk,walked,talk\n2,café,cafés,thé\n", "column 1 as the numbers"),
        ("walk,walked,talk\nNouns,,\ncafé,cafés,thé\n", "Line 2: read 'Nouns' as a heading"),
        ("My homework\nwalk : walked :: talk\ncafé : cafés :: thé\n", "Line 1: read 'My homework' as a heading"),
        ("Homework for the third week\nwalk walked talk\ncafé cafés thé\n", "Line 1: read 'Homework for"),
    ],
)
def test_what_stands_beside_the_equations_is_left_out_with_one_note(tmp_path, content, note):
    notes = []
    assert [row.terms for row in read(tmp_path, content, on_note=notes.append)] == EXPECTED
    assert [note in text for text in notes] == [True]


@pytest.mark.parametrize(
    "line", ["verb,walk,walked,talk,talked", "Yes, I do,Yes, I did,No, I go", "walk,walked", '"walk,walked,talk']
)
def test_a_line_that_is_no_title_and_has_no_note_is_bad(tmp_path, line):
    assert [row.terms for row in read(tmp_path, f"{line}\n{BODY}")] == [(), *EXPECTED]


def test_rows_are_not_titles_where_all_are_short(tmp_path):
    assert [bool(row.error) for row in read(tmp_path, "ape\tbaby\nbear\tcub\ncat\tcatling\n")] == [True] * 3


def test_a_letter_string_below_others_is_no_header(tmp_path):
    assert len(read(tmp_path, "abc,abd,ijk\na,b,c\nx,y,z\n")) == 3


def test_the_command_says_how_a_title_was_read(run):
    done = run("solve", "--file", "-", stdin="Homework 3,,\nwalk,walked,talk")
    assert (done.returncode, [line.split("\t")[3] for line in done.stdout.splitlines()]) == (0, ["talked"])
    assert done.stderr == "Line 1: read 'Homework 3' as a heading, not as an equation.\n"
