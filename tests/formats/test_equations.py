import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum import QuartumError
from quartum.formats.equations import parse_notation, read_equations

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
