import json
import subprocess
import sys
from pathlib import Path

import pytest

from quartum.cli import app

FILES = {
    "guide.md": "# Guide\n\nStart here.\n\n## Brakes\n\nCheck\ncable, use --force.\n\n## Gears\n\nOil the cable.",
    "page.html": "<title>Wheels</title><p>Round.<h2 id=true>Truing</h2><p>Tighten a spoke.",
    "src/frame_sizes.py": "# steel cable\nprint('\x9b2J \x07 zither')",
}


@pytest.fixture
def quartum(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in a folder with `docs`, and returns its status, output and notes."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["quartum", *arguments])
        with pytest.raises(SystemExit) as ending:
            app.run(list(arguments))
        return ending.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    Path("docs/src").mkdir(parents=True)
    for name, text in FILES.items():
        Path("docs", name).write_text(text, "utf-8")
    assert run("index", "docs", "-o", "i") == (0, "", "Indexed 3 documents in i.\n")
    return run


@pytest.fixture
def hits(quartum):
    return lambda *arguments: list(map(json.loads, quartum("search", "i", "--json", *arguments)[1].splitlines()))


def test_a_hit_says_where_it_is(quartum, hits):
    def heading(query):
        rank_and_id, _, *place = quartum("search", "i", query)[1].splitlines()[0].split("  ")
        return rank_and_id, *place

    assert heading("force") == ("1. guide.md", "line 8", "Guide > Brakes")
    assert heading("spoke") == ("1. page.html", "#true", "Wheels > Truing")
    assert hits("force")[0].items() >= {"path": "guide.md", "heading": "Brakes", "line": 8}.items()
    assert hits("spoke")[0].keys() == {"id", "score", "title", "path", "heading", "anchor", "snippet", "marks"}
    assert [hit["id"] for hit in hits("sizes")] == ["src/frame_sizes.py"]


def test_each_section_is_a_hit_when_asked_or_when_there_is_one_document(quartum, hits):
    assert len(hits("cable", "path:guide")) == 1
    assert {hit["line"] for hit in hits("cable", "path:guide", "--sections")} == {8, 12}
    quartum("index", "docs/guide.md", "-o", "i")
    assert {hit["line"] for hit in hits("cable")} == {8, 12}
    assert quartum("search", "i", "cable", "--trec")[1].count("\n") == 1


def test_a_query_may_start_with_a_hyphen(quartum, hits):
    for query in (["-steel", "cable"], ["-steel cable"], ["--", "--force"], ["--force it"]):
        assert [hit["id"] for hit in hits(*query)] == ["guide.md"]
    assert quartum("search", "i", "cable", "--jsno")[::2] == (
        2,
        "error: no such option: --jsno. See --help; if it is a word, put -- before the words.\n",
    )


def test_signs_in_a_file_of_queries_are_text_unless_asked(hits):
    Path("q.txt").write_text("cable -steel")
    assert len(hits("--queries", "q.txt")) == len(hits("cable -steel", "--plain")) == 2
    assert len(hits("--queries", "q.txt", "--operators")) == len(hits("cable -steel")) == 1


def test_a_records_fields_filter_and_are_shown(quartum, hits):
    Path("a.csv").write_text("id,text,Year\na,tea,1999\nb,tea,2020")
    quartum("index", "a.csv", "-o", "i")
    assert [(hit["id"], hit["fields"]) for hit in hits("tea year:2020")] == [("b", {"year": ["2020"]})]


def test_control_characters_are_spelled_out(quartum):
    assert r"\x9b2J \x07 [zither]" in quartum("search", "i", "zither")[1]


def test_indexing_again_follows_changes_and_options(quartum, hits):
    assert quartum("index", "docs", "-o", "i")[2] == "Indexed 3 documents in i: none changed.\n"
    Path("docs/page.html").rename("docs/wheels.html")
    Path("docs/guide.md").write_text("A walrus")
    notes = quartum("index", "docs", "-o", "i", "--exclude", "src/")[2]
    assert notes.startswith("Indexed 2 documents in i: 1 added, 1 changed, 2 removed.")
    assert {hit["id"] for hit in hits("walrus spoke cable")} == {"guide.md", "wheels.html"}
    assert quartum("index", "docs", "-o", "i", "--rebuild")[2] == "Indexed 3 documents in i.\n"


def test_files_that_are_skipped_for_one_cause_share_a_note(quartum):
    for number in range(12):
        Path(f"docs/{number:02}.png").write_bytes(b"\x89PNG\r\n")
    Path("docs/.env").write_text("hidden")
    Path("docs/old.txt").write_bytes(b"caf\xe9")
    status, _, notes = quartum("index", "docs", "-o", "i")
    pictures, old, _ = notes.splitlines()
    assert status == 0 and pictures.endswith("02.png and 9 more (see --verbose): a picture, not text.")
    assert "old.txt" in old and "--encoding" in old
    assert quartum("index", "docs", "-o", "i", "--verbose")[2].count("Skipped") == 14
    status, _, notes = quartum("index", "docs", "-o", "i", "--exclude", "*", "--exclude", "!old.txt")
    assert status == 2 and "old.txt" in notes and "no documents" in notes


def test_a_query_imports_no_reader_and_nothing_that_learns(quartum):
    program = "import sys, atexit; from quartum.cli import main; atexit.register(lambda: print(*sys.modules)); main()"
    done = subprocess.run([sys.executable, "-c", program, "search", "i", "cables"], capture_output=True, text=True)
    heavy = {"scipy", "rich", "narwhals", "lxml", "pathspec", "quartum.formats.documents"}
    assert "guide.md" in done.stdout and not heavy & {*done.stdout.split()}
