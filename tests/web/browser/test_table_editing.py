"""Typing, ranges, the clipboard, and words and columns."""

import re

from . import expect, only_in_chromium
from .table_page import (
    NOUNS,
    cell,
    choose,
    clipboard,
    downloaded,
    enter,
    expect_chosen,
    expect_column,
    press,
    reload,
    settle,
    show,
    upload,
)


def add_column(page, heading, role="forms"):
    page.get_by_role("button", name="Add column").click()
    page.get_by_label("It holds").select_option(role)
    page.get_by_label("Heading").fill(heading)
    page.get_by_label("Heading").press("Enter")


def test_a_table_is_built_from_nothing(page):
    show(page).get_by_role("button", name="Start an empty table").click()
    add_column(page, "past")
    add_column(page, "meaning", "gloss")
    cell(page, 0, 0).click()
    for text in ["walk", "Tab", "walked", "Tab", "go on foot", "Enter", "talk", "Enter", "oops", "Enter"]:
        (page.keyboard.press if text.istitle() else page.keyboard.type)(text)
    expect_column(page, 1, ["walked", "talked", "oopsed"])
    press(page, "ArrowUp")
    choose(page, "Edit", "Remove the word")
    choose(page, "Menu of past", "Rename the column")
    page.keyboard.type("meaning\n")
    expect(page.locator("#column-heading:invalid")).to_be_visible()
    press(page, "Control+a")
    page.keyboard.type("V.PST\n")
    reload(page)
    assert downloaded(page)[1].decode("utf-8-sig").splitlines() == [
        "lemma,V.PST,meaning",
        "walk,walked,go on foot",
        "talk,talked,",
    ]
    choose(page, "Menu of meaning", "Remove the column")
    expect(page.locator("[role=columnheader] bdi")).to_have_text(["lemma", "V.PST"])


def test_a_pasted_block_starts_a_table_with_or_without_headings(page):
    clipboard(show(page), "paste", NOUNS.replace(",", "\t").replace("\n", "\r\n"))
    expect_column(page, 1, ["cats", "dogs", "hens", "rats", "cows"])
    page.get_by_role("button", name="Close").click()
    clipboard(page, "paste", "walk\twalked\ntalk\t\njump\tjumped\n")
    expect_column(page, 1, ["walked", "talked", "jumped"])
    expect(page.locator("[role=columnheader] small")).to_have_text(["lemma", "forms"])

    cell(page, 0, 1).click()
    clipboard(page, "paste", "long" * 1000)
    expect(page.locator("#table-error")).to_contain_text("does not fit")
    expect(cell(page, 0, 1)).to_have_text("walked")


def test_ranges_are_copied_cut_and_pasted_in_one_step_each(page):
    upload(page, NOUNS)
    cell(page, 2, 0).hover()
    page.mouse.down()
    cell(page, 3, 1).hover()
    page.mouse.up()
    assert clipboard(page, "copy") == "hen\thens\nrat\trats"
    cell(page, 0, 2).click()
    press(page, "Shift+ArrowDown")
    assert clipboard(page, "cut") == "feline\ncanine"
    expect_column(page, 2, ["", "", "fowl", "rodent", "bovine"])
    clipboard(page, "paste", "pet\r\n")
    expect_column(page, 2, ["pet", "pet", "fowl", "rodent", "bovine"])

    cell(page, 4, 0).click()
    clipboard(page, "paste", "ox\toxen\tbeast\tnote\nbee\n")
    settle(page)
    expect_column(page, 0, ["cat", "dog", "hen", "rat", "ox", "bee"])
    expect(cell(page, 4, 3)).to_have_text("note")
    press(page, "Control+z")
    expect(page.locator("#table-size")).to_have_text("5 words, 3 columns")
    expect(cell(page, 4, 0)).to_have_text("cow")


def test_a_block_survives_the_clipboard_and_holds_no_formula(page):
    texts = ["=1+1", "-en", "-", "@a", "'tis", '"so" said', 'a "b"', "a\tb", "two\nlines", "", '"']
    blocks = [[[one, other], [other, "x"]] for one in texts for other in texts]
    written, read, stray = show(page).evaluate(
        """async blocks => {
            const { readBlock, writeBlock } = await import("./table/blocks.js");
            return [blocks.map(writeBlock), blocks.map(writeBlock).map(readBlock), readBlock('"so" said\\t"x\\n')];
        }""",
        blocks,
    )
    assert read == blocks
    assert written[1] == "'=1+1\t'-en\n'-en\tx"
    assert stray == [['"so" said', '"x']]


def test_an_edit_shows_and_is_undone_before_the_server_answers(page):
    upload(page, NOUNS)
    page.route(re.compile("/grids/"), lambda route: None)
    enter(page, 0, 0, "kitten")
    enter(page, 5, 0, "bee")
    add_column(page, "dual")
    expect(page.locator("#table-size")).to_have_text("6 words, 4 columns")
    expect_column(page, 0, ["kitten", "dog", "hen", "rat", "cow", "bee"])
    press(page, "Control+z", "Control+z", "Control+z", "Control+y")
    expect_column(page, 0, ["kitten", "dog", "hen", "rat", "cow"])


def test_many_guesses_are_accepted_at_once(page):
    upload(page, NOUNS)
    page.get_by_role("columnheader").nth(1).click()
    page.get_by_role("button", name="Accept 2 guesses").click()
    expect(page.locator("#tallies .settled")).to_have_text("2 yours")
    press(page, "Control+z")
    settle(page)
    page.get_by_label("Find a word").fill("bovine")
    page.get_by_label("Which rows to show").select_option("found")
    choose(page, "Accept", "Accept every guess")
    assert downloaded(page, "Only my edits")[1].decode() == NOUNS.replace("cow,", "cow,cows")


def test_rows_are_sorted_and_filtered_and_hold_still_while_edited(page):
    upload(page, NOUNS)
    choose(page, "Menu of lemma", "Sort descending")
    expect_column(page, 0, ["rat", "hen", "dog", "cow", "cat"])
    enter(page, 0, 0, "ant")
    page.get_by_label("Which rows to show").select_option(label="With a guess")
    enter(page, 1, 1, "kine")
    settle(page)
    expect_column(page, 0, ["ant", "cow"])
    expect(page.locator("#table-size")).to_contain_text("2 of 5 words")
    assert downloaded(page)[1].decode() == NOUNS.replace("rat,", "ant,ants").replace("cow,", "cow,kine")

    page.get_by_label("Which rows to show").select_option("")
    page.get_by_label("Find a word").fill("nine")
    expect_chosen(page, 2, 2)
    page.get_by_label("Find a word").fill("ine")
    press(page, "Enter")
    expect(cell(page, 3, 1)).to_have_text("kine")
    expect_chosen(page, 3, 1)


@only_in_chromium("drive the input method")
def test_an_input_method_types_straight_into_a_cell(page):
    upload(page, NOUNS)
    cell(page, 0, 2).click()
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    for key in ("ArrowDown", "Enter"):  # They choose among the method's candidates.
        method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229})
    method.send("Input.insertText", {"text": "猫"})
    expect_chosen(page, 0, 2)
    press(page, "Enter")
    for text in ("い", ""):  # Given up, a composition leaves the cell as it was.
        method.send("Input.imeSetComposition", {"text": text, "selectionStart": 0, "selectionEnd": 0})
    press(page, "Tab")
    expect_column(page, 2, ["猫", "canine", "fowl", "rodent", "bovine"])
