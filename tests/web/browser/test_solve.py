import re

from . import MARKUP, expect


def test_solve_as_you_type_with_the_equation_in_the_address(page):
    page.goto("#solve")
    page.get_by_label("A", exact=True).focus()
    page.keyboard.type("walk")
    for term in ("walked", "talk"):
        page.keyboard.press("Tab")
        page.keyboard.type(term)
    expect(page.locator("#answer")).to_have_text("talked")
    assert page.url.endswith("#solve?a=walk&b=walked&c=talk")
    page.reload()
    expect(page.locator(".pieces tr").last).to_have_text("Dtalked")
    expect(page.locator("#methods .word")).to_have_text(["talked"] * 5)
    expect(page.locator("#matrices canvas")).to_have_count(4)
    page.get_by_role("button", name="Lepage").click()
    expect(page).to_have_url(re.compile("method=lepage"))


def test_a_vowel_sign_alone_has_a_circle_to_sit_on(page):
    page.goto("#solve?a=लड़का&b=लड़के&c=कमरा")
    expect(page.locator(".reason q").first).to_have_text("◌ा")


def test_users_text_stays_text(page):
    page.goto(f"#solve?a=a&b=as&c={MARKUP}")
    expect(page.locator("#answer")).to_contain_text("<img")
    expect(page.locator("main img")).to_have_count(0)
