import re

from . import MARKUP, drop, expect, fits_the_width, hold, only_in_chromium
from .table_page import enter, settle, upload


def field(page):
    return page.get_by_label("A word, or a search")


def visit(page, address="#explore"):
    page.goto(address)
    expect(page.locator("#documents-status")).to_have_text("2 documents in the index")


def test_a_word_is_explored_and_back_returns_to_it(page):
    visit(page)
    field(page).fill("lentisl")
    page.locator("#hits").get_by_role("link", name="lentils").click()
    expect(page.locator(".hits mark")).to_have_text("lentils")
    field(page).fill("Walk")
    expect(page.locator(".hits")).to_contain_text(MARKUP)
    expect(page.locator(".hits mark")).to_have_text("walk")
    expect(page.locator("#neighbors li")).to_have_count(12)
    page.locator("#clusters").get_by_role("link", name="jumped").first.click()
    expect(field(page)).to_have_value("jumped")
    page.go_back()
    expect(field(page)).to_have_value("Walk")
    page.get_by_role("button", name="path", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_earlier_results_go_at_once_and_long_text_is_refused(page):
    visit(page, "#explore?word=walk")
    for found in ("#hits li", "#neighbors li", "#clusters li"):
        expect(page.locator(found).first).to_be_visible()
    hold(page, "{search,suggestion,neighbors,clusters}")
    field(page).fill("soup")
    assert page.locator("#explore-tab li").count() == 0
    field(page).fill("x" * 1001)
    expect(page.get_by_role("alert")).to_have_text("The search has 1,001 characters, and the limit is 1,000.")
    expect(field(page)).to_have_value("x" * 1001)


def test_a_dropped_document_opens_at_its_match_at_a_phones_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    days = "".join(f"Day {day} had rain. 𐌰\n\n" for day in range(1200))
    diary = f"# Diary\n\nBegun.\n\n{days}## Birds\n\nA heron came.\n\n{days}Ended."
    visit(page, "#explore?word=heron")
    drop(page, {"diary.md": diary.encode(), f"{MARKUP}.txt": b"\xff"})
    expect(page.locator("#unread")).to_contain_text(f"{MARKUP}.txt: not utf-8")
    expect(page.locator(".hit-name")).to_have_text("diary.mdDiary › Birds · line 2407")
    assert fits_the_width(page)

    page.get_by_role("button", name="diary.md").click()
    expect(page.locator("#reader-view")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#reader mark")).to_be_in_viewport()
    for more in ("Earlier text", "Later text"):
        page.get_by_role("button", name=more).click()
        expect(page.get_by_role("button", name=more)).to_be_hidden()
    assert page.locator("#reader .text").text_content().endswith(diary.removeprefix("# Diary\n\n"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="diary.md")).to_be_focused()


@only_in_chromium("choose a folder")
def test_a_folder_gives_its_paths_and_not_its_hidden_files(page, tmp_path):
    for name in ("notes/walks/river.txt", "notes/.git/river.txt"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("By the river.")
    visit(page, "#explore?word=river")
    page.set_input_files("#chosen-folder", tmp_path / "notes")
    expect(page.locator(".hit-name button")).to_have_text(["notes/walks/river.txt"])


def test_added_files_outlast_a_reload_and_are_kept_apart_from_the_index(page, client):
    visit(page, "#explore?word=river")
    page.set_input_files("#chosen-files", {"name": "walk.txt", "mimeType": "text/plain", "buffer": b"By the river."})
    expect(page.locator(".hit-name button")).to_have_text(["walk.txt"])
    page.reload()
    expect(page.locator(".hit-name button")).to_have_text(["walk.txt"])
    page.get_by_label("Which documents").select_option("index")
    expect(page.locator(".hit-name button")).to_have_text(["path"])

    client.delete("collections/" + page.evaluate("sessionStorage['quartum-collection']"))
    drop(page, {"bank.txt": b"The river bank."})
    expect(page.locator(".hit-name button")).to_have_text(["bank.txt"])
    page.get_by_role("button", name="Remove them").click()
    expect(page.locator(".hit-name button")).to_have_text(["path"])


def test_too_many_files_are_refused_at_once(page):
    visit(page)
    drop(page, {f"{number}.txt": b"a" for number in range(2001)})
    expect(page.get_by_role("alert")).to_contain_text("more than 2,000 files")
    expect(page.locator("#documents-status")).to_have_text("2 documents in the index")


def test_a_text_is_analysed_with_the_open_table_as_it_is_edited(page, verbs):
    visit(page)
    page.get_by_label("Analyse a text").fill(f"Kicked, blinked!\n{MARKUP}")
    page.get_by_role("link", name="open a table").click()
    expect(page).to_have_url(re.compile("#table"))
    upload(page, verbs)
    enter(page, 0, 1, "wolk")
    settle(page)
    page.goto("#explore")
    page.reload()
    words = page.locator(".interlinear button")
    expect(words.first).to_have_text("KickedkickV;PST")
    expect(words.first).to_have_class("known")
    expect(page.locator(".interlinear")).to_contain_text(re.compile("<.*onerror.*>"))
    words.first.click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".readings")).to_contain_text(re.compile(r"blinked is not in the table\d+%blink V;PST"))

    page.get_by_label("Analyse a text").fill("wolk")
    expect(words).to_have_text(["wolkwalkV;PST"])
    page.get_by_label("Analyse a text").fill("a" * 20_001)
    expect(page.get_by_role("alert")).to_contain_text("20,001 characters")
    expect(words).to_have_count(0)
