"""Tests of the page in a real browser. A package, so that they share one browser and end it before other tests run."""

import os

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

BROWSER = os.environ.get("QUARTUM_TEST_BROWSER", "chromium")
MARKUP = "<img src=x onerror=alert(1)>"


def only_in_chromium(what):
    """Marks a test that Playwright cannot carry out in another browser."""
    return pytest.mark.skipif(BROWSER != "chromium", reason=f"only in Chromium can a test {what}")


def drop(page, files):
    """Drops files, given as names and bytes, on the page."""
    page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [[name, list(data)] for name, data in files.items()],
    )


def paste(field, text):
    """Only the event: a test cannot fill the clipboard in every browser."""
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
            field.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
        }""",
        text,
    )


def hold(page, route):
    """From now on, requests to a route of the API are never answered."""
    page.route(f"**/api/{route}?*", lambda request: None)


def fits_the_width(page):
    return page.evaluate("[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= innerWidth)")
