import shutil
import subprocess
import sys

import httpx
import pytest

from quartum import Index

VERBS = ["walk", "jump", "kick", "look", "help", "work", "park", "pull", "push", "lift", "call", "burn", "hunt", "rest"]
MARKUP = "<img src=x onerror=alert(1)>"
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="session")
def verbs():
    """A table with one typo, in slot 2, and two gaps, in the last two."""
    rows = "".join(f"{verb},{verb}ed,{verb}s,\r\n" for verb in VERBS).replace("jumped", "jumpde")
    return f"lemma,V;PST,V;3;SG,note\r\n{rows}talk,,,new\r\n".encode()


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    Index.build({"path": f"We walk by the river. {MARKUP}", "soup": "Boil the lentils."}).save(folder / "index")
    (folder / "words.txt").write_text("".join(f"{verb}\n{verb}ed\n" for verb in VERBS))
    command = [sys.executable, "-m", "quartum", "serve", "--port", "0", "--index", "index", "--words", "words.txt"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            yield address
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def client(address):
    with httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright holds the thread's event loop, which other tests need."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("the browser tests need Chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def page(browser, address):
    """A fresh profile. The test fails on any script error, breach of the content policy or outside request."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with browser.new_context(base_url=address, viewport={"width": 1200, "height": 700}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: address.rstrip("/") in sent.url or faults.append(sent.url))
        yield page
        assert not faults
