"""Opening a table, reviewing its guesses and suspects, and saving it."""

import io
import re

from openpyxl import Workbook, load_workbook

from quartum import Table

from . import MARKUP, drop, expect, fits_the_width, only_in_chromium
from .table_page import (
    NOUNS,
    cell,
    choose,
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


def test_a_table_from_upload_to_download_by_keyboard(page, verbs):
    upload(page, verbs)
    press(page, "F8")
    expect(page.locator(":focus")).to_have_attribute("aria-activedescendant", "cell-1-1")
    expect(cell(page, 1, 1)).to_have_attribute("aria-description", "suspect")
    expect(page.locator(".mistake")).to_contain_text("typo")
    press(page, "Control+Enter", "Control+End", "ArrowLeft")
    expect(page.locator(".analogy")).to_contain_text("talks")
    page.keyboard.type("talketh\n")
    press(page, "ArrowUp", "ArrowLeft", "Enter", "Enter")
    expect(page.locator("#tallies .settled")).to_have_text("3 yours")
    with page.expect_download() as waiting:
        press(page, "Control+s")
    assert waiting.value.suggested_filename == "table-filled.csv"
    expected = verbs.replace(b"jumpde", b"jumped").replace(b"talk,,", b"talk,talked,talketh")
    assert waiting.value.path().read_bytes() == expected
    press(page, "Escape", "Tab")
    expect(page.get_by_role("tab", name="Cell")).to_be_focused()


def test_a_lemma_can_be_suspect(page, verbs):
    upload(page, verbs.replace(b"look,", "lооk,".encode()))
    cell(page, 3, 0).click()
    expect(page.locator(".mistake")).to_contain_text("look-alike")
    page.get_by_role("button", name="Change it").click()
    expect(cell(page, 3, 0)).to_have_text("look")
    page.get_by_role("button", name="Back to lооk").click()
    expect(cell(page, 3, 0)).to_have_text("lооk")


def test_guesses_learn_from_a_correction_even_if_the_server_forgot_the_table(page, client):
    with page.expect_response("**/api/grids?*") as opened:
        upload(page, "lemma,N;PL,N;DU\ncat,cats,\ndog,dogs,\n")
    expect(page.locator("#tallies .gap")).to_have_text("2 empty")
    client.delete(f"grids/{opened.value.json()['id']}")
    enter(page, 0, 2, "catwo")
    expect(cell(page, 1, 2)).to_have_text("dogwo")


def test_a_dropped_workbook_comes_back_with_or_without_tints(page, verbs):
    page.goto("#solve")
    drop(page, {"v.xlsx": Table(verbs).to_bytes(name="v.xlsx")})
    name, data = downloaded(page)
    sheet = load_workbook(io.BytesIO(data)).active
    assert (name, sheet["B16"].value, sheet["D16"].value) == ("v-filled.xlsx", "talked", "new")
    assert sheet["B16"].comment and sheet["B3"].comment and sheet["B16"].fill.fill_type
    sheet = load_workbook(io.BytesIO(downloaded(page, "without tints")[1])).active
    assert (sheet["B16"].value, sheet["B16"].comment, sheet["B16"].fill.fill_type) == ("talked", None, None)
    name, data = downloaded(page, "Only my edits")
    assert (name, load_workbook(io.BytesIO(data)).active["B16"].value) == ("v-edited.xlsx", None)


def test_an_ambiguous_table_is_settled_by_a_role_above_each_column(page):
    upload(page, "V;PST\twalk\twalked\nV;PST\ttalk\t\n", "table.tsv")
    expect(page.locator("#problem")).not_to_contain_text("--")
    page.get_by_role("button", name="Choose the columns' roles").click()
    for select, role in enumerate(["features", "lemma", "form"]):
        page.locator("#layout-file select").nth(select).select_option(role)
        settle(page)
    expect(page.locator("#layout-summary")).to_have_text("A form a row: 2 words with 1 form each.")
    expect(page.locator("#layout-result td")).to_have_text(["walk", "walked", "talk", ""])
    page.get_by_role("button", name="Apply").click()
    expect(cell(page, 1, 1)).to_have_text("talked")


def test_an_encoding_is_chosen_from_a_list(page):
    upload(page, "lemma,N;PL\nстол,столы\nзуб,\n".encode("cp1251"), "my nouns.csv")
    expect(page.locator("#layout-problem")).to_contain_text("my nouns.csv: this is not its encoding")
    page.get_by_label("Encoding").select_option(label="Cyrillic (Windows-1251)")
    page.get_by_role("button", name="Apply").click()
    expect(cell(page, 1, 1)).to_have_text("зубы")


def go_to_sheet(page, name):
    page.get_by_role("button", name="Layout").click()
    page.get_by_role("combobox", name="Sheet").select_option(name)
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("heading", name=f"· {name}")).to_be_visible()
    settle(page)


def test_each_sheet_has_its_own_edits_and_roles_and_a_download_has_all_edits(page):
    book, data = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Other")):
        for row in (["lemma", "N;PL", "gloss"], ["cat", "cats", "feline"], ["ox", None, "bovine"]):
            sheet.append(row)
    book.save(data)
    upload(page, data.getvalue(), "book.xlsx")
    enter(page, 1, 1, "oxen")
    enter(page, 2, 0, "cat")
    page.get_by_role("button", name="Layout").click()
    page.get_by_role("combobox", name="Role of gloss").select_option("other")
    page.get_by_role("button", name="Apply").click()
    roles = page.locator("[role=columnheader] small")
    expect(roles).to_have_text(["lemma", "forms", "note"])
    go_to_sheet(page, "Other")
    expect_column(page, 0, ["cat", "ox"])
    enter(page, 1, 1, "oxes")
    go_to_sheet(page, "Sheet")
    expect(roles).to_have_text(["lemma", "forms", "note"])

    upload(page, data.getvalue(), "copy-filled.xlsx")
    page.get_by_role("tab", name="Edits").click()
    page.get_by_role("button", name="Bring in").click()
    expect(cell(page, 1, 1)).to_have_text("oxen")
    name, written = downloaded(page, "Only my edits")
    first, other = ([row[:2] for row in sheet.values][2:] for sheet in load_workbook(io.BytesIO(written)))
    assert (name, first, other) == ("copy-edited.xlsx", [("ox", "oxen"), ("cat", None)], [("ox", "oxes")])


def test_a_new_homonym_and_a_removal_leave_the_texts_of_a_changed_file_alone(page):
    upload(page, "lemma,past,V;3;SG\nwalk,walked,\nring,,\nhop,,\n")
    enter(page, 3, 0, "ring")
    enter(page, 3, 1, "rang")
    for row, column, item in [(2, 0, "Remove the word"), (0, 2, "Remove the column")]:
        cell(page, row, column).click()
        choose(page, "Edit", item)
    settle(page)
    upload(page, "lemma,past,V;3;SG\nwalk,walked,walks\nring,,\nhop,hopped,\n")
    expect(page.locator("#misfit-count")).to_have_text("2 edits no longer fit")
    _, written = downloaded(page, "Only my edits")
    assert written == b"lemma,past,V;3;SG\nwalk,walked,walks\nring,,\nhop,hopped,\nring,rang,\n"


def test_a_closed_table_is_kept_until_it_is_forgotten(page):
    upload(page, NOUNS)
    enter(page, 3, 1, "ratten")
    page.get_by_role("button", name="Close").click()
    reload(page)
    page.get_by_role("button", name="table.csv", exact=True).click()
    expect(cell(page, 3, 1)).to_have_text("ratten")
    page.get_by_role("button", name="Close").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget table.csv").click()
    settle(page)
    upload(page, NOUNS)
    expect(cell(page, 3, 1)).to_have_text("rats")


def test_the_example_opens_with_its_credit(page):
    page.route(
        re.compile("/suspects"), lambda route: route.fulfill(json=[])
    )  # They take seconds, and are not on trial.
    show(page).get_by_role("button", name="Open the example").click()
    expect(page.locator("#notes")).to_contain_text("CC BY-SA")
    page.get_by_label("Find a word").fill("Acompanar")
    expect(page.locator("[role=rowheader].current")).to_have_text("acompañar")


def test_a_big_table_draws_only_what_is_in_view(page):
    page.route(re.compile("/suspects"), lambda route: route.fulfill(json=[]))  # The page is on trial here.
    page.route(re.compile("/guesses"), lambda route: route.fulfill(json={"words": {}, "learned": []}))
    header = ",".join(["lemma", *(f"V;C{column}" for column in range(30))])
    rows = (",".join([f"w{row}x", *(f"w{row}xe{column}" for column in range(30))]) for row in range(500))
    upload(page, "\n".join([header, *rows]))
    press(page, "Control+End")
    expect(cell(page, 499, 30)).to_be_in_viewport(ratio=0.9)
    expect(cell(page, 499, 0)).to_be_in_viewport(ratio=0.9)
    assert page.get_by_role("gridcell").count() < 400
    cell(page, 498, 0).dblclick()
    expect(page.locator("#cell-field")).to_have_value("w498x")
    expect(page.locator("#cell-field")).to_be_in_viewport(ratio=0.9)


def test_right_to_left_in_the_dark_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    upload(page, "lemma,N;SG,N;PL\nספר,ספר,ספרים\nסוס,סוס,סוסים\nדג,דג,\n")
    expect(cell(page, 2, 2)).to_have_text("דגים")
    press(page, "ArrowLeft", "Enter")
    expect_chosen(page, 0, 1)
    lemma, form, field = (one.bounding_box() for one in (cell(page, 0, 0), cell(page, 0, 1), page.locator(".field")))
    assert form["x"] < lemma["x"] and abs(form["x"] - field["x"]) < 1
    cell(page, 1, 1).click()
    expect_chosen(page, 1, 1)
    choose(page, "Edit", "Add a word")
    page.keyboard.type("עץ\n")
    expect(cell(page, 3, 0)).to_have_text("עץ")
    assert fits_the_width(page)


def test_a_second_tap_opens_a_cell_and_only_that_asks_for_the_keyboard(browser, address):
    with browser.new_context(base_url=address, viewport={"width": 360, "height": 740}, has_touch=True) as context:
        page = context.new_page()
        upload(page, NOUNS)
        cell(page, 1, 1).tap()
        expect(page.locator(":focus")).to_have_attribute("inputmode", "none")
        cell(page, 1, 1).tap()
        expect(page.locator(":focus")).to_have_attribute("inputmode", "text")
        page.keyboard.type("es")
        cell(page, 0, 0).tap()
        expect(cell(page, 1, 1)).to_have_text("dogses")


def test_users_text_stays_text(page):
    upload(page, f"lemma,{MARKUP}\n{MARKUP},{MARKUP}s\n", name=f"{MARKUP}.csv")
    expect(cell(page, 0, 1)).to_have_text(f"{MARKUP}s")
    page.get_by_role("button", name="Layout").click()
    expect(page.locator("#layout-result")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


@only_in_chromium("pass on a request's body")
def test_a_remark_on_an_analogy_is_no_part_of_its_last_term(page):
    def with_remark(route):
        found = route.fetch().json()
        for guesses in found["words"].values():
            for guess in guesses.values():
                guess["reason"] = "ev : evler :: kol : kollar, with vowel harmony"
        route.fulfill(json=found)

    page.route(re.compile("/guesses"), with_remark)
    upload(page, "lemma,N;PL\nev,evler\nkol,\n")
    cell(page, 1, 1).click()
    expect(page.locator(".analogy .word").last).to_have_text("kollar")
    expect(page.locator("#verdict h3").first).to_contain_text("with vowel harmony")
