import io
import re

from openpyxl import load_workbook

from quartum import Table

from . import MARKUP, drop, expect, fits_the_width


def settle(page):
    expect(page.locator("#table-tab")).to_have_attribute("data-busy", "false")


def upload(page, data, name="verbs.csv"):
    page.goto("#table")
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def downloaded(page, button="Download"):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=button).click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def test_a_table_from_upload_to_download_by_keyboard(page, verbs):
    upload(page, verbs)
    expect(cell(page, 1, 0)).to_have_class("suspect")
    page.keyboard.press("F8")
    expect(page.locator("#form")).to_have_value("jumped")
    expect(page.locator(".mistake")).to_contain_text("typo")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(cell(page, 1, 0)).to_have_text("jumped")

    page.keyboard.press("Control+End")
    expect(page.locator(".analogy")).to_contain_text("talks")
    page.keyboard.type("talketh\n")
    page.keyboard.press("ArrowUp")
    page.keyboard.type("oops\n")
    page.keyboard.press("Control+z")
    page.reload()
    expect(cell(page, 14, 1)).to_have_text("talketh")
    expected = verbs.replace(b"jumpde", b"jumped").replace(b"talk,,", b"talk,talked,talketh")
    assert downloaded(page) == ("verbs-filled.csv", expected)


def test_guesses_learn_from_a_correction_even_if_the_server_forgot_the_table(page, client):
    with page.expect_response("**/api/tables?*") as opened:
        upload(page, b"lemma,N;PL,N;DU\ncat,cats,\ndog,dogs,\n")
    expect(page.locator("#tallies .gap")).to_have_text("2 empty")
    settle(page)
    client.delete(f"tables/{opened.value.json()['id']}")
    cell(page, 0, 1).click()
    page.keyboard.type("catwo\n")
    expect(cell(page, 1, 1)).to_have_text("dogwo")


def test_a_dropped_workbook_comes_back_marked(page, verbs):
    page.goto("#solve")
    drop(page, {"v.xlsx": Table(verbs).to_bytes(name="v.xlsx")})
    name, data = downloaded(page)
    sheet = load_workbook(io.BytesIO(data)).active
    assert (name, sheet["B16"].value, sheet["D16"].value) == ("v-filled.xlsx", "talked", "new")
    assert sheet["B16"].comment and sheet["B3"].comment


def test_an_ambiguous_table_is_settled_on_the_page(page):
    upload(page, b"V;PST\twalk\twalked\nV;PST\ttalk\t\n")
    expect(page.get_by_role("alert")).to_contain_text("--columns")
    page.get_by_label("--columns").fill("features,lemma,form")
    page.keyboard.press("Enter")
    expect(cell(page, 1, 0)).to_have_text("talked")


def test_the_example_opens_and_closes(page):
    page.goto("#table")
    page.get_by_role("button", name="Open the example").click()
    page.get_by_label("Find a word").fill("vivir")
    expect(page.locator(".lemma.current")).to_have_text("vivir")
    expect(page.locator("#notes")).to_contain_text("CC BY-SA")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_text("Drop a table here")).to_be_visible()


def test_a_big_table_draws_only_what_is_in_view(page):
    page.route(re.compile("/(guesses|suspects)"), lambda route: route.fulfill(json=[]))  # The page is on trial here.
    header = ",".join(["lemma", *(f"V;C{column}" for column in range(50))])
    rows = (",".join([f"w{row}", *(f"w{row}e{column}" for column in range(50))]) for row in range(2000))
    upload(page, "\n".join([header, *rows]).encode())
    expect(cell(page, 0, 0)).to_be_visible()
    page.keyboard.press("Control+End")
    expect(cell(page, 1999, 49)).to_be_in_viewport(ratio=0.9)
    assert page.get_by_role("gridcell").count() < 600


def test_right_to_left_in_the_dark_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    upload(page, "lemma,N;SG,N;PL\nספר,ספר,ספרים\nסוס,סוס,סוסים\nדג,דג,\n".encode())
    expect(cell(page, 2, 1)).to_have_text("דגים")
    page.keyboard.press("ArrowLeft")
    expect(cell(page, 0, 1)).to_have_attribute("aria-selected", "true")
    assert cell(page, 0, 1).bounding_box()["x"] < cell(page, 0, 0).bounding_box()["x"]
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 23, 27)")
    assert fits_the_width(page)


def test_a_remark_on_an_analogy_is_no_part_of_its_last_term(page):
    reason = "ev : evler :: kol : kollar, with vowel harmony"
    guess = {"slot": 1, "form": "kollar", "confidence": 0.5, "reason": reason, "alternatives": []}
    page.route(re.compile("/guesses"), lambda route: route.fulfill(json=[guess]))
    upload(page, b"lemma,N;PL\nev,evler\nkol,\n")
    cell(page, 1, 0).click()
    expect(page.locator(".analogy .word").last).to_have_text("kollar")
    expect(page.locator("#evidence h3")).to_contain_text("with vowel harmony")


def test_an_error_keeps_the_case_of_the_file_name(page):
    upload(page, b"\xff", name="my verbs.csv")
    expect(page.get_by_role("alert")).to_contain_text("my verbs.csv: neither")


def test_users_text_stays_text(page):
    upload(page, f"lemma,N;PL\n{MARKUP},{MARKUP}s\n".encode(), name=f"{MARKUP}.csv")
    expect(cell(page, 0, 0)).to_have_text(f"{MARKUP}s")
    expect(page.locator("main img")).to_have_count(0)
