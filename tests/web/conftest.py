import subprocess
import sys

import httpx
import pytest

from quartum import Index

VERBS = ["walk", "jump", "kick", "look", "help", "work", "park", "pull", "push", "lift", "call", "burn", "hunt", "rest"]
MARKUP = "<img src=x onerror=alert(1)>"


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
