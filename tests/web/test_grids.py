"""The routes of the editor and of its panels."""

import asyncio
import io
from itertools import product
from threading import Event

import httpx
import pytest
from openpyxl import load_workbook

from quartum.editing import results, sampling
from quartum.web.app import create_app
from quartum.web.knowledge import Knowledge
from quartum.web.limits import MAX_ANALYSED, MAX_SLOTS
from quartum.web.open_grids import OpenGrid
from quartum.web.open_tables import OpenTables

from ..tables.edited import User

PEOPLE = "name,born,initials\nAda King,1815,\nAlan Turing,1912,\nGrace Brewster Hopper,1906,\nEmmy Noether,1882,\n"


class Page:
    """Keeps a log, as the browser does."""

    def __init__(self, client, data, **reading):
        self.client, self.log = client, []
        self.opened = client.post("grids", content=data, params=reading).raise_for_status().json()
        self.keys = {row["cells"][0]: row["key"] for row in self.ask("grid")["rows"]}

    def post(self, route, **fields):
        return self.client.post(f"grids/{self.opened['id']}/{route}", json={"edits": self.log, **fields})

    def ask(self, route, **fields):
        return self.post(route, **fields).raise_for_status().json()

    def set(self, name, column, text):
        self.log.append({"op": "set", "word": self.keys[name], "column": column, "text": text, "step": len(self.log)})

    def guessed(self, **fields):
        words = self.ask("guesses", **fields)["words"]
        return {name: [one["form"] for one in words[key].values()] for name, key in self.keys.items() if key in words}


def test_a_table_is_opened_edited_filled_checked_and_written(client, verbs):
    page = Page(client, verbs, name="verbs.csv")
    assert page.opened["preview"]["roles"] == ["lemma", "forms", "forms", "other"]
    assert page.opened["preview"]["rows"][page.opened["preview"]["header"]] == ["lemma", "V;PST", "V;3;SG", "note"]
    (suspect,) = page.ask("suspects")
    assert (suspect["word"], suspect["column"], suspect["mended"]) == (page.keys["jump"], "V;PST", "jumped")

    page.set("jump", "V;PST", "jumped")
    page.set("talk", "lemma", "stalk")
    page.set("walk", "V;3;SG", "")
    assert page.ask("grid")["rows"][-1] == {"key": page.keys["talk"], "cells": ["stalk", "", "", "new"], "edited": [0]}
    assert page.guessed(only=[page.keys["walk"]]) == {"walk": ["walks"]}
    assert page.guessed() == {"walk": ["walks"], "talk": ["stalked", "stalks"]}
    assert page.ask("suspects") == []
    mended = verbs.replace(b"jumpde", b"jumped")
    assert page.post("file").content == mended.replace(b"talk,,", b"stalk,stalked,stalks")
    assert page.post("file", guesses=False).content == mended.replace(b"talk", b"stalk").replace(b"walks", b"")
    for tints in (True, False):
        cell = load_workbook(io.BytesIO(page.post("file", format="xlsx", tints=tints).content)).active["B16"]
        assert (cell.value, bool(cell.comment), bool(cell.fill.patternType)) == ("stalked", tints, tints)


def test_a_suspect_may_be_a_lemma_or_one_of_two_variants(client, verbs):
    page = Page(
        client, verbs.replace(b"jumpde", "jumpt/jump\u0435d".encode()).replace(b"\nwork,", "\nw\u043erk,".encode())
    )
    found = {(one["column"], one["kind"]): one["mended"] for one in page.ask("suspects")}
    assert found == {("lemma", "look-alike"): "work", ("V;PST", "look-alike"): "jumpt/jumped"}


def test_words_in_view_of_a_large_table_follow_an_edit_from_a_sample(monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLED_CELLS", 60)
    stems = ["".join(letters) for letters in product("bdgklm", "aeiou", "nprt")]
    user = User(
        "lemma,N;PL,N;GEN\n" + "".join(f"{stem},{stem}s,\n" for stem in stems) + "box,boxes,\ntax,taxes,\nsax,,\n"
    )
    work = OpenGrid(user.file, None, Event()).newest(user.set("gun", "N;GEN", "gunum").log)
    sax = user.word(work.table, "sax")
    assert len(sampling.sample_for(work.table, {sax})) < len(stems) / 2
    assert [guess.form for guess in work.guesses(frozenset([sax])).values()] == ["saxes", "saxum"]


def test_an_empty_body_is_a_new_table(client):
    page = Page(client, b"", name="new.csv")
    assert (page.ask("guesses"), page.ask("suspects")) == ({"words": {}, "learned": []}, [])
    assert page.ask("questions") == page.ask("classes") == []
    assert "no forms" in page.post("analyses", text="walked").json()["detail"]
    page.log = [{"op": "add_column", "column": "new:1", "heading": "past"}, {"op": "add_word", "word": "new:2"}]
    page.log.append({"op": "set", "word": "new:2", "column": "lemma", "text": "walk"})
    assert page.post("file").content.decode() == "\ufefflemma,past\nwalk,\n"


def test_any_table_is_completed_by_example(client):
    page = Page(client, PEOPLE)
    assert (page.opened["kind"], page.guessed()) == ("plain", {})
    page.set("Ada King", "initials", "A.K.")
    assert page.guessed()["Alan Turing"] == ["A.T."]
    (learned,) = page.ask("guesses")["learned"]
    assert (learned["column"], learned["filled"]) == ("initials", 3)
    assert learned["sources"] == ["name"]
    assert learned["check"][0] == page.keys["Grace Brewster Hopper"]
    page.set("Grace Brewster Hopper", "initials", "G.H.")
    assert page.post("file").text.splitlines()[2:] == [
        "Alan Turing,1912,A.T.",
        "Grace Brewster Hopper,1906,G.H.",
        "Emmy Noether,1882,E.N.",
    ]
    page.log.append({"op": "by_example", "column": "initials", "on": False})
    assert page.guessed() == {}


def test_a_note_beside_forms_is_guessed_only_when_asked(client, verbs):
    page = Page(client, verbs.replace(b"new", b""))
    page.set("walk", "note", "audio/walk.wav")
    assert page.guessed() == {"talk": ["talked", "talks"]}
    page.log.append({"op": "by_example", "column": "note"})
    assert page.guessed()["kick"] == ["audio/kick.wav"]


def test_questions_classes_and_analyses(client, verbs):
    page = Page(client, verbs)
    first, second = page.ask("questions")
    assert {(one["word"], one["column"], one["guess"]) for one in (first, second)} == {
        (page.keys["talk"], "V;PST", "talked"),
        (page.keys["talk"], "V;3;SG", "talks"),
    }
    page.set("talk", first["column"], first["guess"])
    assert [one["column"] for one in page.ask("questions")] == [second["column"]]

    largest = page.ask("classes")[0]
    assert [rule["template"] for rule in largest["pattern"]] == ["~ed", "~s"]
    assert [(one["word"], one["expected"]) for one in largest["exceptions"]] == [(page.keys["jump"], "jumped")]

    text = " She Walked,\n\nand 3 barks.  "
    pieces = page.ask("analyses", text=text)["pieces"]
    assert "".join(piece["text"] for piece in pieces) == text
    best = {one["text"]: (one["known"], one["analyses"][0]["lemma"]) for one in pieces if one["analyses"]}
    assert (best["Walked"], best["barks"]) == ((True, "walk"), (False, "bark"))


# Version 0.1 gave these fingerprints. It took `Bedeutung` for forms, and `English` for the lemmas.
@pytest.mark.parametrize(
    ("text", "fingerprint", "corrections", "change"),
    [
        (
            "lemma,V;PST,V;3;SG\nwalk,walked,walks\njump,jumpde,\n",
            "6e4dcf3b1a28e6a564b70e5b46e1ed3319fbf05a3567949584152433c40d8700",
            {2: "jumped", 3: "jumps", 99: "x"},
            ("jumpde,", "jumped,jumps"),
        ),
        (
            "Wort,Plural,Bedeutung\nHund,Hunde,hound\nHaus,,house\nMaus,Mäuse,mouse\nHand,Hände,hand\n"
            "Finger,Finger,finger\n",
            "a0076a11df8915db92b75d42cc3a28f49d466e9ccc19bf097539a43d17d57606",
            {2: "Häuser", 3: "home"},
            (",house", "Häuser,home"),
        ),
        (
            "English,Singular,Plural\ndog,Hund,Hunde\nday,Tag,\nfish,Fisch,Fische\ntable,Tisch,Tische\n",
            "221748493b5af16ba30ecf9d21c5083fb3259a472968cf25bbbe2822bb77f39e",
            {2: "Tak", 3: "Take"},
            ("Tag,", "Tak,Take"),
        ),
        (
            "burn\tburned\tV;PST\nburn\tburnt\tV;PST\nwalk\twalked\tV;PST\n",
            "c462469f7d45897219236781ccb0dbfa4a841b1bc447fe44d87778c0d43acc44",
            {1: "brunt"},
            ("burnt", "brunt"),
        ),
        (
            ",walk,jump\npast,walked,jumped\npresent,walks,\nparticiple,walking,jumping\n",
            "953adae9189deb66c1c5ada1528500ce0f5e9c8ffcd57e3806b786686ac24175",
            {3: "jumps"},
            ("walks,", "walks,jumps"),
        ),
    ],
)
def test_corrections_of_the_first_version_become_edits(client, text, fingerprint, corrections, change):
    page = Page(client, text)
    assert page.ask("old-corrections", stored={"other": {0: "x"}}) == {"fingerprint": None, "edits": []}
    found = page.ask("old-corrections", stored={"other": {0: "x"}, fingerprint: corrections})
    page.log = found["edits"]
    assert (found["fingerprint"], page.ask("grid")["misfits"]) == (fingerprint, [])
    assert page.post("file", guesses=False).text == text.replace(*change)


def test_bad_requests_get_a_sentence(client, verbs):
    page = Page(client, verbs)
    many = [{"op": "add_word", "word": f"new:{n}"} for n in range(1000)]
    many += [{"op": "add_column", "column": f"new:{n}", "heading": str(n)} for n in range(MAX_SLOTS // 1000)]
    answers = [
        (client.post("grids", content=b"lemma\n\xff"), 400, "--encoding"),
        (client.post("grids", content=verbs, params={"sheet": "Nouns"}), 400, "no sheet"),
        (client.post("grids/unknown/grid", json={}), 404, "Upload it again"),
        (client.post(f"tables/{page.opened['id']}/guesses", json={}), 404, "Upload it again"),
        (page.post("grid", edits=[{"op": "sort"}]), 422, "sort"),
        (page.post("grid", edits=many), 400, f"{MAX_SLOTS:,}"),
        (page.post("analyses", text="a" * (MAX_ANALYSED + 1)), 422, str(MAX_ANALYSED)),
    ]
    for answer, status, words in answers:
        assert answer.status_code == status
        assert words in answer.json()["detail"]


@pytest.mark.parametrize(("route", "status"), [("file", 200), ("guesses", 409)])
def test_later_edits_and_closing_stop_guesses_but_no_download(monkeypatch, verbs, route, status):
    started, overtaken, fill = Event(), Event(), results.Forms.guesses

    def slow_guesses(forms, progress, only=None):
        started.set()
        assert overtaken.wait(60)
        progress("Voting", 1, 2)
        return fill(forms, progress, only)

    async def story():
        transport = httpx.ASGITransport(create_app(Knowledge(), OpenTables(), "127.0.0.1"))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1/api/") as client:
            table = "grids/" + (await client.post("grids", content=verbs)).json()["id"]
            first = asyncio.create_task(client.post(f"{table}/{route}", json={}))
            assert await asyncio.to_thread(started.wait, 60)
            later = {"edits": [{"op": "remove_column", "column": "note"}]}
            assert len((await client.post(f"{table}/grid", json=later)).json()["columns"]) == 3
            assert (await client.post(f"{table}/suspects", json=later)).is_success
            await client.delete(table)
            overtaken.set()
            return await first

    monkeypatch.setattr(results.Forms, "guesses", slow_guesses)
    answer = asyncio.run(story())
    assert (answer.status_code, b"talked" in answer.content) == (status, route == "file")
