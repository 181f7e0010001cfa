"""A Paralex package that was valid is valid once filled, by the standard's own validator."""

import json
import shutil
import socket

import pytest
from paralex import paralex_factory
from paralex.validate import ParalexValidator

from quartum.cli import app
from quartum.cli.fill import fill

VERBS = {"walk": "w ɔ k", "talk": "t ɔ k", "look": "l ʊ k", "kick": "k ɪ k", "pick": "p ɪ k", "lock": "l ɔ k"}
SOUNDS = "sound_id,label\n" + "".join(f"{sound},{sound}\n" for sound in "wɔktlʊɪps")
TAGS = "tag_id,tag_column_name,comment\r\nrare,epistemic_tag,Seldom heard"
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:frictionless")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))


def make_package(folder, columns, *, tags=None, more_rows=(), stats=False):
    """The past of `talk` is missing."""
    rows = []
    for verb, sounds in VERBS.items():
        for cell, letters, ending in (("inf", "", ""), ("prs", "s", " s"), ("pst", "ed", " t")):
            forms = ("#MISSING#",) * 2 if (verb, cell) == ("talk", "pst") else (verb + letters, sounds + ending)
            rows.append((verb, cell, *forms))
    lines = [",".join(["form_id", "lexeme", "cell", *columns])]
    for verb, cell, spelling, sounds in (*rows, *more_rows):
        values = {"orth_form": spelling, "phon_form": sounds, "epistemic_tag": "rare" if verb == "talk" else ""}
        lines.append(",".join([f"{verb}-{cell}", verb, cell, *(values[column] for column in columns)]))
    texts = {"forms": "\n".join(lines) + "\n", "sounds": SOUNDS} | ({"tags": tags} if tags else {})
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.csv").write_bytes(text.encode())
    (folder / "README.md").write_text("Verbs.")
    files = {name: {"path": f"{name}.csv"} for name in texts} | {"readme": {"path": "README.md"}}
    package = paralex_factory("Verbs", files, name="verbs", basepath=str(folder), languages_iso639=["eng"])
    package.infer(stats=stats)
    package.to_json(str(folder / "verbs.package.json"))
    assert failures(folder) == []
    return folder


def failures(folder):
    validator = ParalexValidator(folder / "verbs.package.json", folder)
    results = [check() for check in (*validator.levels["musts"], validator.defectives_are_consistent)]
    return [report for status, report, _ in results if not status]


def row_of(folder, form_id):
    return next(row for row in (folder / "forms.csv").read_text("utf-8").splitlines() if row.startswith(form_id))


@pytest.mark.parametrize(
    ("columns", "tags", "filled"),
    [
        (["phon_form", "orth_form"], None, "t ɔ k t,talked,generated"),
        (["phon_form"], "tag_id,tag_column_name\nold,variants_tag\n", "t ɔ k t,generated"),
        (["orth_form", "epistemic_tag"], TAGS, "talked,rare|generated"),
    ],
    ids=["no tags", "other tags", "other epistemic tags"],
)
def test_a_package_filled_in_place_declares_the_tag(tmp_path, columns, tags, filled, capsys):
    folder = make_package(tmp_path / "verbs", columns, tags=tags, stats=True)
    assert "hash" in json.loads((folder / "verbs.package.json").read_bytes())["resources"][0]
    fill(folder / "forms.csv", folder / "forms.csv")
    assert row_of(folder, "talk-pst") == f"talk-pst,talk,pst,{filled}"
    assert "generated,epistemic_tag" in (folder / "tags.csv").read_text()
    assert failures(folder) == []
    assert "tags.csv, verbs.package.json" in capsys.readouterr().err
    once = {path: path.read_bytes() for path in folder.iterdir()}
    fill(folder / "forms.csv", folder / "forms.csv")
    assert {path: path.read_bytes() for path in folder.iterdir()} == once


def test_only_the_package_of_the_output_changes(tmp_path, capsys):
    folder = make_package(tmp_path / "verbs", ["orth_form"])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "tags.csv").write_text("the user's, and not listed")
    fill(folder / "forms.csv", copy / "forms.csv")
    assert row_of(copy, "talk-pst").endswith("talked,generated")
    assert (copy / "tags.csv").read_text() == "the user's, and not listed"
    assert failures(copy) == []

    fill(folder / "forms.csv", tmp_path / "filled.csv")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert "does not declare the tag" in capsys.readouterr().err
    (tmp_path / "filled.csv").replace(folder / "forms.csv")
    assert row_of(folder, "talk-pst").endswith("talked")
    assert failures(folder) == []


def test_a_package_described_in_yaml_gains_no_column(tmp_path, capsys):
    folder = make_package(tmp_path / "verbs", ["orth_form"])
    (folder / "verbs.package.json").rename(folder / "verbs.package.yaml")  # JSON is YAML too.
    fill(folder / "forms.csv", folder / "forms.csv")
    assert "not tagged `generated`" in capsys.readouterr().err
    (folder / "verbs.package.yaml").rename(folder / "verbs.package.json")
    assert (row_of(folder, "talk-pst"), failures(folder)) == ("talk-pst,talk,pst,talked", [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o forms.csv --words tags.csv", "tags.csv: writing here would replace what this command reads"),
        ("-o forms.csv --words verbs.package.json", "json: writing here would replace what this command reads"),
        ("-o sounds.csv", "lists this file as another table"),
    ],
)
def test_no_other_file_of_the_package_is_lost(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(folder := make_package(tmp_path / "verbs", ["orth_form"], tags=TAGS))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(SystemExit, match="2"):
        app.run(f"fill forms.csv {options}".split())
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_form_with_sounds_that_the_package_lacks_is_not_written(tmp_path, capsys):
    folder = make_package(tmp_path / "verbs", ["phon_form"], more_rows=[("jump", "pst", "", "#MISSING#")])
    fill(folder / "forms.csv", folder / "forms.csv")
    assert row_of(folder, "jump-pst") == "jump-pst,jump,pst,#MISSING#,"
    assert "constraints forbid the form: 1." in capsys.readouterr().err
    assert failures(folder) == []


def test_defective_cells_and_untranscribed_words_get_nothing(tmp_path):
    text = "lexeme,cell,orth_form,phon_form\nwalk,pst,walked,w ɔ k t\nmust,pst,,#DEF#\ntalk,pst,talked,#MISSING#\n"
    (tmp_path / "forms.csv").write_text(text, "utf-8")
    fill(tmp_path / "forms.csv", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8") == text
