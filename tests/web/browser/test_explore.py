from . import MARKUP, expect


def test_explore_and_users_text_stays_text(page):
    page.goto("#explore")
    page.get_by_label("A word", exact=True).fill("walk")
    expect(page.locator(".hits")).to_contain_text(MARKUP)
    expect(page.locator(".hits mark")).to_have_text("walk")
    expect(page.locator("#neighbors li")).to_have_count(12)
    page.locator("#clusters").get_by_role("link", name="jumped").first.click()
    expect(page.get_by_label("A word", exact=True)).to_have_value("jumped")
