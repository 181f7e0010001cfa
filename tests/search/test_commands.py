import json
import shutil
from pathlib import Path

import pytest

from quartum import Index
from quartum.formats import store

NOTES = Path(__file__).parents[2] / "examples/notes"


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    notes = shutil.copytree(NOTES, tmp_path_factory.mktemp("search") / "notes")
    (notes / "my scan.txt").write_bytes(b"\0\1")
    (notes / "odd name.txt").write_text("zither")
    done = run("index", notes, "-o", notes / "index")
    assert (done.returncode, done.stdout) == (0, "")
    assert "my scan.txt: not utf-8" in done.stderr
    return notes / "index"


def test_an_operator_keeps_the_words_that_the_shell_kept_together(run, folder):
    assert run("search", folder, "zither", "path:odd name").stdout.startswith("1. odd name.txt")
    assert run("search", folder, "zither", "path:odd one").returncode == 1
    assert run("search", folder, "zither", "-zither music").stdout.startswith("1. odd name.txt")


def test_hits_are_marked_and_explained(run, folder):
    out = run("search", folder, "repairing", "brakes", "--explain").stdout
    assert out.startswith("1. bicycle.txt")
    assert "[brake] pads" in out
    assert "brakes : brake :: " in out


def test_json(run, folder):
    hit = json.loads(run("search", folder, "baking", "--json", "--explain", "--top", 1).stdout)
    assert (hit["id"], hit["title"]) == ("bread.md", "Bread")
    assert [hit["snippet"][start:end] for start, end in hit["marks"]] == ["Bake", "baked"]
    assert {match["word"] for match in hit["matches"]} == {"bake", "baked"}


def test_a_trec_run_keeps_its_columns(run, folder):
    queries = '{"_id": "q 1", "text": "zither"}\n{"_id": "q2", "text": "qqq"}'
    done = run("search", folder, "--queries", "-", "--trec", "--mode", "dot", stdin=queries)
    assert (done.returncode, done.stdout) == (0, "q%201 Q0 odd%20name.txt 1 1 quartum-dot\n")


@pytest.mark.parametrize(("arguments", "status"), [(["qqq"], 1), ([], 2), (["a", "--trec", "--json"], 2)])
def test_exit_status(run, folder, arguments, status):
    done = run("search", folder, *arguments)
    assert (done.returncode, done.stdout) == (status, "")


def test_the_same_documents_give_the_same_bytes(run, folder, tmp_path):
    run("index", folder.parent, "-o", tmp_path, env={"PYTHONHASHSEED": "7"})
    assert (tmp_path / "quartum.json").read_bytes() == (folder / "quartum.json").read_bytes()


def test_a_failed_or_interrupted_index_leaves_the_earlier_one(run, tmp_path, monkeypatch):
    Index.build(["earlier"]).save(tmp_path)
    done = run("index", "-", "-o", tmp_path, stdin='{"id": "a", "text": "x"}\n{"id": "a", "text": "y"}')
    assert done.returncode == 2
    assert "'a' (lines 1 and 2)" in done.stderr

    def interrupt(path, array):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "write_array", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Index.build(["later"]).save(tmp_path)
    assert [hit.text for hit in Index.load(tmp_path).search("earlier")] == ["earlier"]


def test_an_index_is_not_strewn_among_its_documents(run, tmp_path):
    (tmp_path / "a.txt").write_text("text")
    done = run("index", ".", "-o", tmp_path, cwd=tmp_path)
    assert done.returncode == 2 and "would replace" in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["a.txt"]


def test_a_query_of_no_words_is_told_so(run, folder):
    assert "Only letters and digits" in run("search", folder, "🎉").stderr
