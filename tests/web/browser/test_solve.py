import re

from . import MARKUP, expect, fits_the_width, hold, paste

WALK = "#solve?a=walk&b=walked&c=talk"


def field(page, name):
    return page.get_by_label(name, exact=True)


def test_solve_as_you_type_with_the_equation_in_the_address(page):
    page.goto("#solve")
    field(page, "A").click()
    page.keyboard.type("walk")
    for term in ("walked", "talk"):
        page.keyboard.press("Tab")
        page.keyboard.type(term)
    expect(page.locator("#answer")).to_have_text("talked")
    assert page.url.endswith(WALK)
    page.reload()
    expect(page.locator(".pieces tr").last).to_have_text("Dtalked")
    expect(page.locator("#methods .word")).to_have_text(["talked"] * 5)
    expect(page.locator("#matrices canvas")).to_have_count(4)

    paste(field(page, "B"), "लड़का : लड़के :: कमरा : ?\n")
    expect(page.locator("#answer")).to_have_text("कमरे")
    expect(page.locator(".reason q").first).to_have_text("◌ा")  # A vowel sign alone has a circle to sit on.


def test_doubt_shows_and_no_answer_says_what_would_help(page):
    page.goto(WALK)
    expect(page.locator("#confidence")).to_have_text(re.compile(r"^\d+% confidence"))
    expect(page.locator("#answer")).to_have_css("border-top-style", "solid")
    expect(page.get_by_text("What would help")).to_have_count(0)
    page.goto("#solve?a=كتب&b=مكتوب&c=درس")
    expect(page.locator("#confidence")).to_contain_text(re.compile("Doubtful|Probably wrong"))
    expect(page.locator("#answer")).to_have_css("border-top-style", "dashed")
    page.goto("#solve?a=dog&b=puppy&c=qwrt")
    expect(page.locator("#answer")).to_have_text("no answer")
    expect(page.locator("#why")).to_contain_text(re.compile("count rule.*What would help.*spelled more like C"))


def test_an_example_keeps_the_method(page):
    page.goto(WALK)
    page.get_by_role("button", name="Lepage").click()
    page.get_by_role("link", name="singen").click()
    expect(page.locator("#answer")).to_have_text("klang")
    expect(page.get_by_label("Method")).to_have_value("lepage")
    page.get_by_label("Method").select_option("auto")
    page.get_by_role("link", name="king").click()
    expect(page.locator("#answer")).to_have_text("queen")
    assert "method" not in page.url


def test_long_terms_at_a_phones_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    letters = "abcdefghijklmnopqrstuvwxyz0123"
    page.goto(f"#solve?a={letters}&b={letters}s&c=cat")
    labels = page.locator(".heat-map .across").first.locator(".word")
    expect(labels).to_have_text(list(f"{letters}s"))
    assert labels.last.evaluate("label => parseFloat(getComputedStyle(label).fontSize)") >= 11
    assert fits_the_width(page)

    stem = "한국말" * 40  # 120 characters, but 360 symbols.
    page.goto(f"#solve?a={stem}&b={stem}요&c=먹어")
    expect(page.locator("#matrices")).to_contain_text("the network takes 300")
    expect(page.locator("#answer")).to_have_text("먹어요")
    expect(page.get_by_role("button", name="Form")).to_contain_text("먹어요")
    assert fits_the_width(page)


def test_text_past_the_limit_is_refused_and_not_cut(page):
    page.goto(WALK)
    field(page, "C").click()
    page.keyboard.press("End")
    page.keyboard.insert_text("𐌰" * 197)
    expect(page.get_by_role("alert")).to_have_text("C has 201 characters, and the limit is 200.")
    expect(field(page, "C")).to_have_value("talk" + "𐌰" * 197)
    expect(page.locator("#answer")).to_have_text("?")
    page.keyboard.press("Backspace")
    expect(page.locator("#answer")).to_contain_text("𐌰" * 196)


def test_results_go_as_soon_as_their_input_does(page):
    page.goto(WALK)
    expect(page.locator("#matrices canvas")).to_have_count(4)
    expect(page.locator("#methods .word")).to_have_count(5)
    hold(page, "solve")
    field(page, "C").fill("jump")
    assert not re.search("talk|walk|%", page.locator("#solve-tab").inner_text())
    assert page.locator("#matrices canvas").count() == 0


def test_back_returns_to_what_was_typed(page):
    page.goto(WALK)
    field(page, "C").fill("jump")
    page.keyboard.press("Enter")
    field(page, "C").fill(MARKUP)
    expect(page.locator("#answer")).to_contain_text("<img")
    expect(page.locator("main img")).to_have_count(0)
    page.get_by_role("link", name="orang").click()
    expect(page.locator("#answer")).to_have_text("anak-anak")
    page.get_by_role("link", name="Explore").click()
    for typed in ("anak", MARKUP, "jump", "talk"):
        page.go_back()
        expect(field(page, "C")).to_have_value(typed)
    expect(page.locator("#answer")).to_have_text("talked")
    expect(page).to_have_title("walk : walked :: talk – Quartum")


def test_an_answer_is_a_step_back_only_if_it_stood_long_enough_to_be_read(page):
    page.add_init_script("window.now = 1; performance.now = () => now")
    page.goto("#solve?a=walk&b=walked")
    steps = page.evaluate("history.length")
    for typed, milliseconds in [("tal", 100), ("talk", 5000), ("jump", 0)]:
        field(page, "C").fill(typed)
        expect(page.locator("#answer")).to_contain_text(typed)
        page.evaluate(f"now += {milliseconds}")
    page.go_back()
    expect(field(page, "C")).to_have_value("talk")
    assert page.evaluate("history.length") == steps + 1
