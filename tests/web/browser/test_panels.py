"""The panels beside the grid: Ask next, Classes and By example."""

from . import expect
from .table_page import cell, clipboard, downloaded, enter, expect_chosen, expect_column, press, settle, show, upload

NOUNS = "lemma,N;PL\ncat,cats\ndog,dogs\nhen,hens\nbus,buses\nfox,foxes\nbox,boxes\nman,men\n"
PEOPLE = "Ada King\t1815\nAlan Turing\t1912\nGrace Brewster Hopper\t1906\nEmmy Noether\t1882\n"


def panel(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)
    return page.get_by_role("tabpanel", name=name)


def test_ask_next_walks_through_the_gaps(page):
    upload(page, NOUNS + "rat,\nwax,\nox,\nrice,\n")
    asking = panel(page, "Ask next")
    rows = {"rat": 7, "wax": 8, "ox": 9, "rice": 10}
    question, asked = asking.locator("h2 .word"), []

    def next_word():
        for word in asked[-1:]:
            expect(question).not_to_have_text(word)
        asked.append(question.inner_text())
        return rows[asked[-1]]

    row = next_word()
    asking.get_by_label("The form").click()
    expect_chosen(page, row, 1)
    page.keyboard.type("typed\n")
    expect(cell(page, row, 1)).to_have_text("typed")

    row = next_word()
    page.keyboard.type("half")
    settle(page)  # The questions are planned anew, and neither this one nor what is typed gives way.
    expect(question).to_have_text(asked[-1])
    expect(asking.get_by_label("The form")).to_have_value("half")
    asking.get_by_role("button", name="Skip").click()

    row = next_word()
    expect(asking.get_by_label("The form")).to_have_value("")
    asking.get_by_role("button", name="No such form").click()
    expect(cell(page, row, 1)).to_have_text("-")

    row = next_word()
    settle(page)
    guess = page.locator("#ask-guess").inner_text()
    asking.get_by_role("button", name="Accept").click()
    expect(page.locator(f"#cell-{row}-1.settled")).to_have_text(guess)
    expect(asking).to_contain_text("No other gap is left.")
    asking.get_by_role("button", name="skipped").click()
    expect(question).to_have_text(asked[1])


def test_classes_follow_edits_and_filter_the_table(page):
    upload(page, NOUNS)
    classes = panel(page, "Classes")
    expect(classes.locator("summary .figure")).to_have_text(["3 words", "3 words"])
    enter(page, 6, 1, "mans")
    expect(classes.locator("summary .figure")).to_have_text(["4 words", "3 words"])
    second = classes.locator("details").last
    if second.get_attribute("open") is None:
        second.locator("summary").click()
    expect(second.locator("td").first).to_have_text("~es")
    second.get_by_role("button", name="Show only these").click()
    expect_column(page, 0, ["bus", "fox", "box"])


def test_a_pasted_table_is_completed_by_example(page):
    show(page)
    page.locator("#paste-here").click()
    clipboard(page, "paste", PEOPLE)
    example = page.get_by_role("tabpanel", name="By example")
    example.get_by_role("button", name="Add a column").click()
    page.keyboard.type("initials\n")
    expect_chosen(page, 0, 2)
    page.keyboard.type("A.K.\n")
    expect(cell(page, 1, 2)).to_have_text("A.T.")
    expect(example.locator(".learned")).to_contain_text("first character")
    expect(example.locator(".to-check")).to_contain_text("Grace Brewster Hopper")

    example.get_by_role("button", name="Correct it").click()
    press(page, "ControlOrMeta+a")
    page.keyboard.type("G.H.\n")
    expect(example).to_contain_text("2 rows guessed.")
    example.get_by_role("button", name="Accept all").click()
    expect(page.locator("[id^=cell-].settled")).to_have_text(["A.K.", "A.T.", "G.H.", "E.N."])
    assert downloaded(page)[1].decode().endswith("Emmy Noether\t1882\tE.N.\n")


def test_a_column_beside_forms_is_guessed_by_example_on_request(page):
    upload(page, "lemma,N;PL,note\ncat,cats,cat.wav\ndog,dogs,\nhen,,\n")
    example = panel(page, "By example")
    cell(page, 1, 2).click()
    example.get_by_role("button", name="Guess note by example").click()
    expect_column(page, 2, ["cat.wav", "dog.wav", "hen.wav"])
    example.get_by_role("button", name="Stop guessing").click()
    expect_column(page, 2, ["cat.wav", "", ""])
    expect_column(page, 1, ["cats", "dogs", "hens"])
