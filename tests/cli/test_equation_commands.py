import json
import random
import signal
import subprocess
import sys

import pytest

from quartum.cli.app import COMMANDS

QUARTUM = [sys.executable, "-m", "quartum"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["walk", "walked", "talk"], "talked"),
        (["walk : walked :: talk : ?"], "talked"),
        (["walk", ":", "walked", "::", "talk"], "talked"),
        (["-ing", "-ed", "-sing", "--exact"], "-sed"),
        (["--", "--ab", "--abs", "--cd"], "--cds"),
        (["走：走了：：看：？"], "看了"),
        (["sms", "sms:as", "tv"], "tv:as"),
        (["aaa", "aa", "a"], ""),
    ],
)
def test_a_pipe_gets_the_answer_alone(run, arguments, answer):
    done = run("solve", *arguments)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{answer}\n", "")


def test_a_lone_h_asks_for_help(run):
    assert "Example" in run("solve", "-h").stdout


def test_no_answer_has_a_reason(run):
    done = run("solve", "mennä", "tuli", "ajo")
    assert (done.returncode, done.stdout) == (1, "")
    assert "count rule" in done.stderr


def test_json_has_alternatives_and_pieces(run):
    (record,) = records(run("solve", "walk", "walked", "talk", "--json", "--top", 3, "--explain"))
    assert record["pieces"][-1] == {"a": "", "b": "ed", "c": "", "d": "ed", "role": "changed"}
    assert len(record["alternatives"]) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["walk", "walked"], "give 3 terms, not 2"),
        (["walk", "walked", "talk", "--tpo", "3"], "no such option: --tpo"),
        (["walk : walked :: ? : talked"], 'Ask "walked : walk :: talked : ?"'),
        (["a" * 7000, "b", "c"], "the limit is"),
        (["--file", "missing.tsv"], "missing.tsv: cannot read it"),
        (["--file", "-"], "standard input: it has no equations"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    done = run("solve", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_bad_lines_keep_their_places(run, workers):
    lines = ["walk\twalked\ttalk", "only\ttwo", "a" * 7000 + "\tb\tc", "xq\tyv\tzk", "aaa\taa\ta"]
    done = run("solve", "--file", "-", "--json", "--workers", workers, stdin="\n".join(lines))
    assert [record["answer"] for record in records(done)] == ["talked", None, None, None, ""]
    assert done.returncode == 2
    assert "line 2" in done.stderr
    assert "line 3" in done.stderr


def test_verify_exits_by_its_verdict(run):
    assert run("verify", "walk : walked :: talk : talked").returncode == 0
    done = run("verify", "walk", "walked", "go", "went", "--json")
    assert (done.returncode, records(done)[0]["counts"]) == (1, False)


def test_evaluate_reports_by_length_and_lists_misses(run):
    done = run("evaluate", "-", "--json", "--method", "form", stdin="walk,walked,talk,talked\nwalk,walked,go,went\n")
    (report,) = records(done)
    assert report["accuracy"] == 0.5
    assert [(band["length"], band["accuracy"]) for band in report["by_length"]] == [("0-4", 0), ("5-9", 1)]
    assert [(miss["line"], miss["answer"]) for miss in report["misses"]] == [(2, "goed")]
    assert "fourth column" in run("evaluate", "-", stdin="walk,walked,talk\n").stderr


@pytest.mark.parametrize(
    ("line", "accuracy"),
    [
        ("walk,walked,dream,dreamed/dreamt", 1),
        ("walk,walked,dream,dreamt / dreamed", 1),
        ("walk,walked,dream,dreamt/dreamd", 0),
        ("docs/a.txt,docs/a.md,src/b.txt,src/b.md", 1),
        ("cat,cat/s,dog,dog/s", 1),
        ("old/cat,cat,old/dog,new/dog", 0),
    ],
)
def test_evaluate_accepts_any_of_several_answers_and_an_answer_with_a_slash(run, line, accuracy):
    (report,) = records(run("evaluate", "-", "--json", "--method", "form", stdin=line + "\n"))
    assert report["accuracy"] == accuracy


def test_verify_by_lepage_accepts_only_his_solution(run):
    statuses = [run("verify", "a", "ab", "c", d, "--method", "lepage").returncode for d in ("cb", "bc")]
    assert (*statuses, run("verify", "a", "ab", "c", "bc").returncode) == (0, 1, 0)


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "many.tsv").write_text("walk\twalked\ttalk\n" * 50_000)
    command = [*QUARTUM, "solve", "--file", tmp_path / "many.tsv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"talked" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
def test_ctrl_c_stops_the_compiled_solver():
    terms = ["".join(random.Random(seed).choices("ab", k=2000)) for seed in range(3)]
    code = f"import quartum; batch = [{terms}] * 100_000; s = quartum.Solver(); print(flush=True); "
    code += "s.solve_many(batch, workers=2)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]


@posix_only
def test_a_terminal_gets_colour_and_no_control_characters_of_the_user():
    import os
    import pty

    reader, writer = pty.openpty()
    command = [*QUARTUM, "solve", "walk", "walked", "\x1b[2J[red]talk", "--explain"]
    subprocess.run(command, stdout=writer, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""}, check=True)
    shown = os.read(reader, 10_000).decode()
    assert "\x1b[1;35med" in shown
    assert "\x1b[2J" not in shown
    assert "[red]talk" in shown


def test_the_help_lists_every_command_and_each_has_an_example(run):
    from importlib import import_module

    listing = run("--help").stdout
    for commands in COMMANDS.values():
        for name, module in commands.items():
            assert name in listing
            assert f"Example: `quartum {name}" in getattr(import_module(f"quartum.cli.{module}"), name).__doc__
