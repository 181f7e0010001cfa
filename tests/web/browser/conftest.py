import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from . import BROWSER

PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser"),  # The first is the quickest.
    "firefox": ("firefox", "firefox-esr"),
}
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="package")
def browser():
    """Not for the session: Playwright holds the thread's event loop, which other tests need."""
    path = next(filter(None, map(shutil.which, PROGRAMS[BROWSER])), None)
    if path is None:
        pytest.skip(f"the browser tests need {BROWSER} on the PATH")
    with sync_playwright() as playwright:
        if BROWSER == "firefox":  # This channel drives an ordinary Firefox, by WebDriver BiDi.
            offline = {"network.dns.disabled": True}
            yield playwright.firefox.launch(executable_path=path, channel="moz-firefox", firefox_user_prefs=offline)
        else:
            yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def context(browser, address):
    """A fresh profile. A script error, breach of the content policy or outside request fails the test."""
    faults = []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: re.search("Content.Security.Policy", line.text) and faults.append(line.text))
        page.on("request", lambda sent: address.rstrip("/") in sent.url or faults.append(sent.url))

    with browser.new_context(base_url=address, viewport={"width": 1200, "height": 700}) as context:
        context.on("page", watch)
        yield context
        assert not faults


@pytest.fixture
def page(context):
    return context.new_page()
