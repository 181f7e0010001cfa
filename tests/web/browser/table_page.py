"""The Table tab, as its tests drive it. Rows and columns count from 0, and the lemmas are a column."""

from . import expect

NOUNS = "lemma,N;PL,gloss\ncat,cats,feline\ndog,dogs,canine\nhen,hens,fowl\nrat,,rodent\ncow,,bovine\n"


def settle(page):
    """Waits until every edit is stored and the guesses and suspects are those of the edited table."""
    expect(page.locator("#table-tab")).to_have_attribute("data-busy", "false")


def show(page):
    page.goto("#table")
    settle(page)
    return page


def upload(page, data, name="table.csv"):
    if not page.url.endswith("#table"):
        show(page)
    buffer = data.encode() if isinstance(data, str) else data
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": buffer})
    settle(page)


def reload(page):
    page.reload()
    settle(page)


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def expect_column(page, column, texts):
    """The empty row under the table is left out."""
    expect(page.locator(f"[id^=cell-][aria-colindex='{column + 1}']:not(.new)")).to_have_text(texts)


def expect_chosen(page, row, column):
    expect(page.locator("#grid .chosen")).to_have_id(f"cell-{row}-{column}")


def enter(page, row, column, text):
    cell(page, row, column).click()
    page.keyboard.type(f"{text}\n")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(page, menu, item):
    page.get_by_role("button", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item).click()


def clipboard(page, kind, text=""):
    """Sends a `copy`, `cut` or `paste` to where the focus is, and returns what is then on the clipboard."""
    return page.evaluate(
        """([kind, text]) => {
            const [event, clipboardData] = [new Event(kind, { bubbles: true, cancelable: true }), new DataTransfer()];
            clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(Object.assign(event, { clipboardData }));
            return clipboardData.getData("text/plain");
        }""",
        [kind, text],
    )


def downloaded(page, item=None):
    """The name and the bytes of the download, or of the one that an item of its menu makes."""
    with page.expect_download() as waiting:
        if item:
            choose(page, "Other ways to save", item)
        else:
            page.get_by_role("button", name="Download").click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()
