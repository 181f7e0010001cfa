"""The ways round Click and round the CSV writer give what those do."""

import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quartum import Answer
from quartum.cli import app, solve_file
from quartum.cli.plain_solve import read_plain_solve
from quartum.solving._native import answer_lines


def by_click(arguments):
    with pytest.raises(SystemExit) as stopped:
        app.run(arguments)
    return stopped.value.code


@pytest.mark.parametrize(
    "line",
    [
        "machen gemacht sagen",
        "evde ev okulda --json",
        "xq yz vw",
        "a:ab::c:?",
        "two terms",
        "--file equations.tsv",
        "--json --file equations.tsv",
        "--file missing.tsv",
        "a ab c --vectors missing",
    ],
)
def test_a_plain_call_prints_what_click_would(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "equations.tsv").write_text("machen\tgemacht\tsagen\nxq\tyz\tvw\n")
    arguments = ["solve", *line.split()]
    expected = by_click(arguments), capsys.readouterr()
    try:
        status = read_plain_solve(arguments).run()
    except SystemExit as stopped:
        status = stopped.code
    assert (status, capsys.readouterr()) == expected


@pytest.mark.parametrize("line", ["", "--help", "a b c --top 2", "-s -es x", "a b c --file x", "--file", "-- a b c"])
def test_any_other_call_is_left_to_click(line):
    assert read_plain_solve(["solve", *line.split()]) is None


@pytest.mark.parametrize("term", ["sagen", 'sa\\"gen', "sa\\tgen", "sa\\ngen", "sa\\rgen"])
def test_the_plain_table_is_what_the_csv_writer_gives(term, tmp_path, monkeypatch, capsys):
    (path := tmp_path / "equations.jsonl").write_text(f'["machen", "gemacht", "{term}"]\n["xq", "yz", "vw"]\n')
    fast = by_click(["solve", "--file", str(path)]), capsys.readouterr()
    monkeypatch.setattr(solve_file, "_plain_table", lambda solved: None)
    assert (by_click(["solve", "--file", str(path)]), capsys.readouterr()) == fast


@given(st.text("aé€𝔸 "), st.floats(0, 1))
@example("", 0.03125)
@example("", 0.12345)
def test_the_kernel_writes_a_line_as_python_would(text, confidence):
    terms = (text, "b", "c")
    written = answer_lines((terms, terms), [Answer(text, confidence, "guess", "form", terms), None])
    assert written == f"{text}\tb\tc\t{text}\t{confidence:.4f}\tguess\n{text}\tb\tc\t\t\tnone\n"


def test_three_terms_need_no_large_library():
    report = "import atexit, sys; atexit.register(lambda: print(*{name.split('.')[0] for name in sys.modules}))"
    command = [
        sys.executable,
        "-c",
        f"{report}; from quartum.cli import main; main()",
        "solve",
        "Haus",
        "Hauses",
        "Berg",
    ]
    answer, *modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert answer == "Berges"
    assert {"click", "numpy", "scipy", "rich", "regex", "rapidfuzz"}.isdisjoint(modules)
