import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from quartum import QuartumError, Table
from quartum.cli.evaluate_table import is_table, report
from quartum.formats.tables import EXAMPLE
from quartum.language.entries import Entry
from quartum.tables.evaluation import hide_and_fill

VERBS = ["walk", "jump", "kick", "look", "help", "work", "park", "pull", "push", "lift", "call", "burn", "hunt", "rest"]
TABLE = "lemma,V;PST,V;3;SG\n" + "".join(f"{verb},{verb}ed,{verb}s\n" for verb in VERBS) + "go,went,goes\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "verbs.csv"
    path.write_text(TABLE + "talk,,talks\n")
    return path


@pytest.fixture(scope="module")
def language(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("language")
    assert run("learn", "-", "-o", folder, stdin=TABLE).stderr == "Learned 30 forms of 15 words in 2 cells.\n"
    return folder


def test_fill_prints_the_table_and_leaves_the_input(run, table):
    done = run("fill", table)
    assert done.stdout == TABLE + "talk,talked,talks\n"
    assert done.stderr.startswith("Filled 1 of 1 gap")
    assert table.read_text() == TABLE + "talk,,talks\n"


def test_fill_may_overwrite_its_input_and_lists_reasons(run, table):
    record = json.loads(run("fill", table, "-o", table, "--json").stdout)
    assert table.read_text() == TABLE + "talk,talked,talks\n"
    assert (record["lemma"], record["form"]) == ("talk", "talked")
    assert record["reason"].endswith("talked")


def test_doubtful_and_unsupported_cells_stay_empty_and_are_counted(run, tmp_path):
    text = "walk\twalked\tV;PST\ngo\twent\tV;PST\ntalk\t\tV;PST\ncat\t\tN;DU\n"
    done = run("fill", "-", "--min-confidence", 1, "-o", tmp_path / "out.tsv", stdin=text)
    assert (tmp_path / "out.tsv").read_text() == text
    assert "below --min-confidence: 1." in done.stderr
    assert "nothing supports a form: 1." in done.stderr


def test_fill_from_a_language_with_a_word_list(run, language, tmp_path):
    (tmp_path / "words.txt").write_text("talked\ntalks\n")
    done = run("fill", "-", "--language", language, "--words", tmp_path / "words.txt", stdin="talk\t\tPST;V\n")
    assert done.stdout == "talk\ttalked\tPST;V\n"


def test_audit_finds_the_typo_and_marks_it(run, table, tmp_path):
    table.write_text(TABLE.replace("jumped", "jumpde"))
    suspect = json.loads(run("audit", table, "--json", "--top", 1, "-o", tmp_path / "out.xlsx").stdout)
    assert (suspect["line"], suspect["form"], suspect["suggestion"]) == (3, "jumpde", "jumped")
    assert suspect["kind"] == "typo"
    assert "slip for jumped" in load_workbook(tmp_path / "out.xlsx").active["B3"].comment.text


@pytest.mark.parametrize(
    ("text", "line", "place"),
    [
        ("lemma,plural\ncat,cats\nf{o}g,fogs\n", 3, "A3"),
        ("lemma,plural\ndog,dogs\nf{o}g,\n", 3, "A3"),
        (",cat,f{o}g\nN;PL,cats,fogs\nN;GEN,cates,foges\n", 1, "C1"),
    ],
)
def test_audit_marks_a_lookalike_in_a_lemma(run, table, tmp_path, text, line, place):
    table.write_text(text.format(o="\N{CYRILLIC SMALL LETTER O}"), encoding="utf-8")
    suspect = json.loads(run("audit", table, "--json", "-o", tmp_path / "out.xlsx").stdout)
    assert (suspect["line"], suspect["suggestion"], suspect["kind"]) == (line, "fog", "look-alike")
    assert "slip for fog" in load_workbook(tmp_path / "out.xlsx").active[place].comment.text


def test_plain_cells_have_no_marks(run, table, tmp_path):
    table.write_text(TABLE.replace("jumped", "jumpde") + "talk,,talks\n")
    assert "Marked" not in run("fill", table, "--plain", "-o", tmp_path / "out.xlsx").stderr
    forms = load_workbook(tmp_path / "out.xlsx").active["B"]
    assert forms[-1].value == "talked"
    assert not any(cell.comment or cell.fill.patternType for cell in forms)


def test_inflect_one_cell_or_all(run, language):
    assert run("inflect", "talk", "V;PST", "--language", language).stdout == "talked\n"
    assert run("inflect", "talk", "--language", language).stdout == "talk\ttalked\tV;PST\ntalk\ttalks\tV;3;SG\n"
    done = run("inflect", "talk", "N;DU", "--language", language)
    assert (done.returncode, done.stdout) == (1, "")
    assert "V;PST, V;3;SG" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fill", "verbs.csv", "-o", "missing/out.csv"], "a folder that exists"),
        (["fill", "verbs.csv", "-o", "out.ods"], "cannot be written"),
        (["audit", "verbs.csv", "-o", "out.csv"], "only a workbook"),
        (["learn", "-", "-o", "language"], "no forms to learn from"),
    ],
)
def test_bad_input_is_one_message(run, table, arguments, message):
    done = run(*arguments, cwd=table.parent, stdin="talk\t\tV;PST\n")
    assert done.returncode == 2
    assert message in done.stderr
    assert list(table.parent.iterdir()) == [table]


def test_evaluation_hides_every_cell_once_with_its_repeats():
    entries = [*Table(TABLE.encode()).entries, Entry("go", "PST;V", "went")]
    trials = hide_and_fill(entries)
    assert len(trials) == 30
    assert {trial.form for trial in trials if not trial.right} == {"went", "goes"}
    with pytest.raises(QuartumError, match="too few forms"):
        hide_and_fill(entries[:1])


def test_the_report_gives_accuracy_by_confidence(table, capsys):
    report(table, as_json=True)
    record = json.loads(capsys.readouterr().out)
    assert (record["hidden"], record["accuracy"]) == (31, 29 / 31)
    report(table)
    assert "V;PST: 1 of 15, such as" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TABLE, True),
        ("walk\twalked\tV;PST\n", True),
        ("walk\twalked\ttalk\ttalked\ncat\tcats\tdog\tdogs\n", False),
        ("A,B,C,D\nwalk,walked,talk,talked\ncat,cats,dog,dogs\n", False),
        ("cat,cats,dog,dogs,plural\nbig,bigger,hot,hotter,degree\n", False),
        ("verb,past,third,gerund\nwalk,walked,walks,walking\nlift,lifted,,lifting\n", True),
        ("walk : walked :: talk : talked\n", False),
    ],
)
def test_tables_are_told_from_equations(tmp_path, text, expected):
    (tmp_path / "file").write_text(text)
    assert is_table(tmp_path / "file") is expected


def test_the_docs_use_the_shipped_example():
    assert (Path(__file__).parents[2] / "examples" / EXAMPLE.name).read_bytes() == EXAMPLE.read_bytes()
