"""No edit is lost."""

import json
import re
from pathlib import Path

from . import drop, expect, only_in_chromium
from .table_page import NOUNS, cell, downloaded, enter, expect_column, press, reload, settle, show, upload

VERSION_1 = Path(__file__).parents[2] / "samples/browser-1"


def test_typing_is_entered_however_it_ends_but_for_escape(page):
    upload(page, NOUNS)
    endings = [
        lambda: press(page, "Tab"),
        lambda: cell(page, 4, 0).click(),
        lambda: page.get_by_label("Find a word").click(),
        lambda: press(page, "Escape"),
        lambda: reload(page),
    ]
    page.on("dialog", lambda dialog: dialog.accept())
    for row, end in enumerate(endings):
        cell(page, row, 2).click()
        page.keyboard.type(f"text {row}")
        end()
    expect_column(page, 2, ["text 0", "text 1", "text 2", "rodent", "text 4"])

    cell(page, 3, 1).dblclick()
    cell(page, 0, 0).click()
    expect(page.locator("#tallies .settled")).to_have_text("4 yours")  # A guess that was only opened is not accepted.


@only_in_chromium("say which press is the second")
def test_a_double_click_edits_the_cell_of_its_first_press(page):
    upload(page, NOUNS)
    cell(page, 1, 0).hover()
    page.mouse.down()
    page.mouse.up()
    page.evaluate("document.getElementById('problem').hidden = false")  # Moves the grid under the pointer.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.type("go\n")
    expect_column(page, 0, ["cat", "doggo", "hen", "rat", "cow"])


def test_edits_come_back_to_a_changed_file_and_misfits_are_listed(page):
    upload(page, NOUNS)
    enter(page, 3, 1, "ratten")
    enter(page, 4, 1, "kine")
    settle(page)
    upload(page, NOUNS.replace("cat,", "ant,ants,insect\ncat,").replace("cow,,bovine\n", ""))
    expect_column(page, 1, ["ants", "cats", "dogs", "hens", "ratten"])
    expect(page.locator("#misfits li")).to_contain_text(["kine"])
    page.get_by_role("button", name="Dismiss", exact=True).click()
    expect(page.locator("#misfits li")).to_have_count(0)

    page.get_by_role("button", name="Layout").click()
    page.get_by_label("Role of gloss").select_option("other")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("[role=columnheader] small").last).to_have_text("note")
    expect(cell(page, 4, 1)).to_have_text("ratten")

    upload(page, "gloss,lemma,N;PL\npet,cat,cats\nvermin,rat,\n")
    expect(page.locator("[role=columnheader] small")).to_have_text(["note", "lemma", "forms"])
    expect_column(page, 2, ["cats", "ratten"])


def test_a_file_of_another_name_gets_edits_only_when_asked(page):
    upload(page, NOUNS)
    enter(page, 3, 1, "ratten")
    settle(page)
    upload(page, NOUNS, "copy.csv")
    expect(cell(page, 3, 1)).to_have_text("rats")
    page.get_by_role("tab", name="Edits").click()
    page.get_by_role("button", name="Bring in").click()
    expect(cell(page, 3, 1)).to_have_text("ratten")


def test_undo_redo_and_the_choice_of_guesses_survive_a_reload(page):
    upload(page, NOUNS)
    enter(page, 0, 2, "first")
    enter(page, 1, 2, "second")
    press(page, "Control+z")
    page.get_by_label("Which guesses to keep").select_option("0.9")
    settle(page)
    reload(page)
    expect(page.get_by_label("Which guesses to keep")).to_have_value("0.9")
    page.route(re.compile("/grids/"), lambda route: None)  # Neither needs the server.
    page.get_by_role("button", name="Redo").click()
    expect(cell(page, 1, 2)).to_have_text("second")
    press(page, "Control+z", "Control+z")
    expect_column(page, 2, ["feline", "canine", "fowl", "rodent", "bovine"])


def test_two_windows_agree(page, context):
    upload(page, NOUNS)
    other = show(context.new_page())
    cell(other, 3, 1).click()
    other.keyboard.type("ratt")
    cell(page, 0, 0).click(button="right")
    page.get_by_role("menuitem", name="Remove the word").click()
    expect_column(other, 0, ["dog", "hen", "rat", "cow"])
    other.keyboard.type("en\n")
    enter(page, 3, 1, "kine")
    for window in (page, other):
        expect_column(window, 1, ["dogs", "hens", "ratten", "kine"])
    upload(page, NOUNS + "ant,ants,insect\n")
    expect_column(other, 1, ["dogs", "hens", "ratten", "kine", "ants"])

    cell(other, 0, 1).click()
    other.keyboard.type("hounds")
    cell(page, 0, 0).click(button="right")
    page.get_by_role("menuitem", name="Remove the word").click()
    expect_column(other, 0, ["hen", "rat", "cow", "ant"])
    press(other, "Enter")
    other.get_by_role("tab", name="Edits").click()
    expect(other.locator("#misfits li")).to_contain_text(["hounds"])


def test_a_download_arrives_with_an_edit_made_meanwhile_even_if_the_table_is_closed(page):
    upload(page, NOUNS)
    held = []
    page.route(re.compile("/file"), lambda route: held.append(route), times=1)
    with page.expect_download() as waiting:
        with page.expect_request(re.compile("/file")):
            page.get_by_role("button", name="Download").click()
        enter(page, 4, 1, "kine")
        page.get_by_role("button", name="Close").click()
        held[0].continue_()
    assert b"cow,kine," in waiting.value.path().read_bytes()


def test_an_edit_that_the_browser_cannot_keep_is_reported_downloads_and_is_kept_with_the_next(page):
    upload(page, NOUNS)
    page.evaluate(
        """() => {
            const { prototype } = IDBObjectStore;
            const { add } = prototype;
            prototype.add = () => { prototype.add = add; throw new DOMException("full"); };
        }"""
    )
    enter(page, 4, 1, "kine")
    expect(page.locator("#table-error")).to_contain_text("could not keep this edit")
    assert b"cow,kine," in downloaded(page)[1]
    enter(page, 3, 1, "ratten")
    settle(page)
    reload(page)
    expect_column(page, 1, ["cats", "dogs", "hens", "ratten", "kine"])


def keep_as_version_1(page):
    """Puts back what that version stored after two files had been corrected, with verbs.csv still open."""
    page.goto("#solve")
    page.evaluate(
        """([kept, bytes]) => new Promise((resolve) => {
            Object.assign(localStorage, kept.localStorage);
            const opening = indexedDB.open("quartum", 1);
            const file = { ...kept.open, data: new Uint8Array(bytes).buffer };
            opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(file, "open");
            opening.onsuccess = () => resolve();
        })""",
        [json.loads((VERSION_1 / "kept.json").read_text()), list((VERSION_1 / "verbs.csv").read_bytes())],
    )


def test_what_version_1_kept_comes_back(page):
    keep_as_version_1(page)
    page.goto("#table")
    expect(cell(page, 9, 2)).to_have_text("went")
    settle(page)
    reload(page)
    expect(cell(page, 8, 0)).to_have_text("sauté")
    original = (VERSION_1 / "verbs.csv").read_bytes()
    corrected = original.replace(b"jumpde", b"jumped").replace(b"go;;", b"go;;went").replace(b";walks", b";")
    assert downloaded(page, "Only my edits")[1] == corrected
    upload(page, (VERSION_1 / "nouns.tsv").read_bytes(), "nouns.tsv")
    expect_column(page, 1, ["cats", "dogs", "mice"])


def test_corrections_of_version_1_reach_a_file_that_has_changed_since(page):
    keep_as_version_1(page)
    drop(page, {"verbs.csv": (VERSION_1 / "verbs.csv").read_bytes().replace(b"walk;", b"ask;;asked;asks\r\nwalk;")})
    expect(cell(page, 10, 2)).to_have_text("went")
