"""`ask`, `merge` and `classes` as commands."""

import csv
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from quartum.cli import app

TABLE = """\
lemma;gender;gloss;plural;genitive
Leiter;m;leader;;Leiters
Leiter;f;ladder;;Leiter
Feder;f;feather;Federn;Feder
Lehrer;m;teacher;Lehrer;Lehrers
Ader;f;vein;Adern;Ader
Maler;m;painter;Maler;Malers
Haus;n;house;;*Hausens
"""
ANSWERS = {"leader": "Leiter", "ladder": "Leitern", "house": "Häuser"}
MERGED = (
    TABLE.replace("leader;;", "leader;Leiter;")
    .replace("ladder;;", "ladder;Leitern;")
    .replace("house;;", "house;Häuser;")
)


@pytest.fixture
def quartum(tmp_path, monkeypatch, capsys):
    """Runs a command line beside the table, and gives its exit status, output and notes."""
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE, encoding="utf-8")

    def run(line):
        with pytest.raises(SystemExit) as ending:
            app.run(line.split())
        return ending.value.code, *capsys.readouterr()

    return run


def answer(name):
    if name.endswith(".xlsx"):
        book = load_workbook(name)
        header, *rows = book.active.rows
        at = {cell.value: column for column, cell in enumerate(header)}
        for row in rows:
            row[at["form"]].value = ANSWERS[row[at["gloss"]].value]
        book.save(name)
        return
    rows = list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))
    with Path(name).open("w", encoding="utf-8", newline="") as file:  # Sorted, retitled and saved in another way.
        file.write("Tuesday's session\n\n")
        writer = csv.DictWriter(file, ["my notes", *rows[0]], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"form": ANSWERS[row["gloss"]]} for row in reversed(rows))


@pytest.mark.parametrize("name", ["q.csv", "q.xlsx"])
def test_answers_on_a_sheet_reach_their_gaps_and_are_never_overwritten(quartum, name):
    assert quartum(f"ask t.csv -o {name}")[0] == 0
    answer(name)
    answered = Path(name).read_bytes()
    status, _, notes = quartum(f"ask t.csv -o {name}")
    assert (status, Path(name).read_bytes()) == (2, answered)
    assert "Merge them first" in notes
    for added in (3, 0):
        assert f"Added {added} answers." in quartum(f"merge t.csv {name} -o t.csv")[2]
        assert Path("t.csv").read_text(encoding="utf-8") == MERGED
    assert quartum(f"ask t.csv -o {name}")[0] == 1


def test_an_answer_that_has_no_gap_is_named_and_changes_nothing(quartum):
    rows = [
        "Feder,plural,Federen",
        "Leiter,plural,Leitern",
        "Maus,plural,Mäuse",
        "Haus,genitive,Hauses",
        "Haus,plural,?",
    ]
    Path("q.csv").write_text("\n".join(["lemma,features,form", *rows]), encoding="utf-8")
    _, out, notes = quartum("merge t.csv q.csv -o out.csv --json")
    assert [json.loads(line)["problem"] for line in out.splitlines()] == [
        "the table has Federn there",
        "it does not say which homonym is meant",
        "the table has no such cell",
        "the table has *Hausens there",
    ]
    assert "q.csv:2: left out Federen" in notes
    assert Path("out.csv").read_text(encoding="utf-8") == TABLE


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ask t.csv -o t.csv", "would replace what this command reads"),
        ("ask t.csv -o other.csv", "no sheet of questions"),
        ("ask t.csv -o q.pdf", "cannot be written"),
        ("ask t.csv --principal-parts -o q.csv", "writes no sheet"),
        ("merge t.csv other.csv -o out.csv", "no columns are headed"),
        ("merge t.csv legacy.csv -o out.csv", "CSV UTF-8"),
        ("merge t.csv other.csv -o other.csv", "would replace what this command reads"),
    ],
)
def test_bad_input_is_one_message_and_writes_nothing(quartum, line, message):
    Path("other.csv").write_text("my,own\nwork,here\n")
    Path("legacy.csv").write_text("lemma,features,form\nHaus,plural,Häuser\n", encoding="cp1252")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, notes = quartum(line)
    assert (status, message in notes) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_json_names_the_word_of_each_query_and_each_class(quartum):
    queries = [json.loads(line) for line in quartum("ask t.csv --json")[1].splitlines()]
    asked = {(one["lemma"], one["attributes"]["gender"], one["features"]) for one in queries}
    assert asked == {("Leiter", "m", "plural"), ("Leiter", "f", "plural"), ("Haus", "n", "plural")}
    classes = [json.loads(line) for line in quartum("classes t.csv --json")[1].splitlines()]
    patterns = {one["attributes"]["gender"]: [rule["template"] for rule in one["pattern"]] for one in classes}
    assert patterns == {"m": ["~", "~s"], "f": ["~n", "~"]}
