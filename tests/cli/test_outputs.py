"""No command's output replaces what that command reads."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from quartum import Index, Network, Vectors
from quartum.cli import app

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")
SAMPLES = Path(__file__).parent.parent / "samples"
TABLE = "lemma,past\nwalk,walked\njump,jumped\ntalk,\n"


@pytest.fixture
def quartum(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder of inputs, and gives its exit status and standard error."""
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)
    Path("w.csv").write_text("walk\nwalked\ntalk\ntalked\n")
    Path("docs").mkdir()
    Path("docs/a.txt").write_text("A giraffe eats.")
    for name in ("st", "v.vec"):
        Vectors(["cat", "dog"], [[1, 0], [0, 1]]).save(name)
    shutil.copytree(SAMPLES / "language-1", "language")

    def run(line):
        with pytest.raises(SystemExit) as ending:
            app.run(line.split())
        return ending.value.code, capsys.readouterr().err

    return run


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(quartum, line):
    before = snapshot()
    status, message = quartum(line)
    assert (status, snapshot()) == (2, before)
    assert "would replace what this command reads" in message


@pytest.mark.parametrize(
    "line",
    [
        "fill t.csv --words w.csv -o w.csv",
        "fill t.csv --words w.csv -o docs/../w.csv",
        "fill t.csv --vectors v.vec -o v.vec",
        "fill t.csv --language language -o language/quartum.json",
        "audit t.csv -o t.csv",
        "convert st st --quantise",
        "convert v.vec v.vec",
        "embed docs -o docs/a.txt",
        "embed w.csv docs/a.txt -o docs/a.txt",
        "grids w.csv -o w.csv",
        "index docs -o docs",
        "index docs --vectors st -o st",
        "learn language/quartum.json -o language",
        "map cat dog --vectors v.vec -o v.vec",
        "plot a b c --model language -o language/quartum.json",
        "train w.csv --validation t.csv -o t.csv",
    ],
)
def test_an_input_is_not_an_output(quartum, line):
    assert_refused(quartum, line)


@posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("fill t.csv --words w.csv -o link.txt", "w.csv"),
        ("fill t.csv --words link.txt -o w.csv", "w.csv"),
        ("convert st link.txt", "st/matrix-*.npy"),
        ("embed docs -o link.txt", "docs/a.txt"),
    ],
)
def test_nor_under_another_name(quartum, link, line, source):
    link(Path("link.txt"), next(Path().glob(source)))
    assert_refused(quartum, line)


@pytest.mark.parametrize(
    "line",
    [
        "fill t.csv -o t.csv",
        "fill t.csv --language language -o language/filled.csv",
        "index docs -o docs/index",
        "convert st st/v.vec",
    ],
)
def test_what_replaces_no_other_input_can_be_run_twice(quartum, line):
    assert [quartum(line)[0] for _ in range(2)] == [0, 0]


def test_an_index_among_the_documents_hides_only_its_own_files(quartum):
    assert quartum("index docs -o docs/index")[0] == 0
    Path("docs/index/b.txt").write_text("A giraffe sleeps.")
    assert "skipped" not in quartum("index docs -o docs/index")[1]
    assert {hit.id for hit in Index.load("docs/index").search("giraffe")} == {"a.txt", "index/b.txt"}


def test_a_store_in_a_corpus_is_no_part_of_the_text(quartum):
    shutil.copytree("st", "docs/st")
    assert quartum("embed docs --preset post --epochs 1 -o learned")[0] == 0
    assert set(Vectors.load("learned").words) == {"a", "giraffe", "eats"}


def test_training_refuses_the_users_picture_before_it_starts(quartum):
    Path("docs/loss.png").write_text("mine")
    Network.load().save("docs")
    status, message = quartum("train absent.tsv -o docs")
    assert (status, Path("docs/loss.png").read_text()) == (2, "mine")
    assert "loss.png: the network would replace this file" in message


def test_every_command_calls_its_output_by_the_name_that_is_checked():
    commands = app._build_app("").commands.values()
    assert {option.name for command in commands for option in command.params if "-o" in option.opts} == {"output"}


def in_shell(line):
    return subprocess.run(f"'{sys.executable}' -m quartum {line}", shell=True, capture_output=True, text=True)


@posix
def test_standard_output_is_appended_to(quartum):
    Path("log").write_text("earlier\n")
    assert in_shell("fill t.csv -o /dev/stdout >> log").returncode == 0
    assert Path("log").read_text() == "earlier\n" + TABLE.replace("talk,", "talk,talked")


@posix
@pytest.mark.parametrize(
    ("line", "opening"),
    [("convert st", b"2 2\ncat"), ("grids w.csv -o", b"\xef\xbb\xbfgrid"), ("map cat dog --vectors st -o", b"\x89PNG")],
)
def test_a_descriptor_needs_no_ending(quartum, line, opening):
    with Path("result").open("wb") as file:
        assert quartum(f"{line} /dev/fd/{file.fileno()}")[0] == 0
    assert Path("result").read_bytes().startswith(opening)


@posix
def test_a_file_on_standard_input_is_an_input(quartum):
    assert "would replace" in in_shell("grids - -o w.csv < w.csv").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_one_error():
    done = in_shell("solve walk walked talk > /dev/full")
    assert (done.returncode, done.stderr) == (2, "error: No space left on device.\n")
