import asyncio
import io
import signal
import subprocess
import sys
import time
from functools import partial
from threading import Event

import httpx
import pytest
from openpyxl import load_workbook

import quartum
from quartum.web import open_tables
from quartum.web.app import create_app
from quartum.web.knowledge import Knowledge
from quartum.web.limits import OPEN_TABLES

WALK = {"a": "walk", "b": "walked", "c": "talk"}


def opened(client, data, **options):
    return client.post("tables", content=data, params=options).raise_for_status().json()


@pytest.mark.parametrize("method", ["auto", "form", "lepage", "network", "vectors"])
def test_each_method_solves(client, method):
    best = client.get("solve", params=WALK | {"method": method}).json()["candidates"][0]
    assert best["text"] == "".join(piece["d"] for piece in best["pieces"]) == "talked"


def test_no_answer_is_told_from_the_empty_one(client):
    assert client.get("solve", params={"a": "aaa", "b": "aa", "c": "a"}).json()["candidates"][0]["text"] == ""
    none = client.get("solve", params={"a": "x", "b": "y", "c": "z", "method": "lepage"}).json()
    assert none["candidates"] == []
    assert "count rule" in none["why_not"]
    assert "Another method" in none["would_help"][-1]


def test_matrices_carry_their_symbols(client):
    matrices = {one["name"]: one for one in client.get("matrices", params=WALK).json()}
    assert list(matrices) == ["AB", "AC", "BD", "CD"]
    assert matrices["AC"]["values"][1] == [0, 1, 0, 0]
    assert matrices["BD"]["columns"] == list("talked")


def test_a_table_from_upload_to_download(client, verbs):
    grid = opened(client, verbs)
    assert (grid["cells"], grid["slots"][2]) == (["V;PST", "V;3;SG"], [1, 0, "jumpde"])
    table = f"tables/{grid['id']}"
    assert [one["form"] for one in client.post(f"{table}/guesses", json={}).json()] == ["talked", "talks"]
    suspect = client.post(f"{table}/suspects", json={}).json()[0]
    assert (suspect["slot"], suspect["suggestion"], suspect["kind"]) == (2, "jumped", "typo")
    assert client.post(f"{table}/suspects", json={"corrections": {2: "jumpde"}}).json() == []

    filled = client.post(f"{table}/file", json={"corrections": {2: "jumped"}}).content
    assert filled == verbs.replace(b"jumpde", b"jumped").replace(b"talk,,", b"talk,talked,talks")
    assert client.post(f"{table}/file", json={"min_confidence": 1}).content == verbs
    sheet = load_workbook(io.BytesIO(client.post(f"{table}/file", json={"format": "xlsx"}).content)).active
    assert "slip for jumped" in sheet["B3"].comment.text


def test_long_rows_are_shown_a_word_a_row(client):
    grid = opened(client, b"burn\tburned\tV;PST\ngo\t\tV;PST\nburn\tburnt\tPST;V\nburn\tburns\tV;3\n")
    assert (grid["words"], grid["cells"]) == (["burn", "burn", "go"], ["V;PST", "V;3"])
    assert grid["slots"] == [[0, 0, "burned"], [2, 0, ""], [1, 0, "burnt"], [0, 1, "burns"]]


def test_the_oldest_table_is_forgotten(client, verbs):
    first, *_, last = [opened(client, verbs)["id"] for _ in range(OPEN_TABLES + 1)]
    assert [client.get(f"tables/{key}/progress").status_code for key in (first, last)] == [404, 200]


def test_bad_requests_get_one_sentence(client, verbs):
    table = f"tables/{opened(client, verbs)['id']}"
    as_json = {"Content-Type": "application/json"}
    for response, status, words in [
        (client.get("solve", params=WALK | {"a": "x" * 201}), 422, "at most 200"),
        (client.get("solve", params=WALK | {"method": "language"}), 400, "--language"),
        (client.get("neighbors", params={"word": "qqqqzzzz"}), 400, "no word"),
        (client.post("tables", content=b"\xff\xfe\x00"), 400, "--encoding"),
        (client.post("tables", content=verbs, params={"encoding": "zip"}), 400, "unknown encoding"),
        (client.post(f"{table}/guesses", json={"corrections": {999: "x"}}), 400, "no slot 999"),
        (client.post(f"{table}/guesses", content=b"{", headers=as_json), 422, "JSON"),
        (client.post(f"{table}/file", content=rb'{"corrections": {"0": "\ud800"}}', headers=as_json), 422, "string"),
    ]:
        assert (response.status_code, words in response.json()["detail"]) == (status, True), response.text


def test_every_route_is_described(client):
    paths = client.get("openapi.json").json()["paths"]
    assert all(operation["description"] for path in paths.values() for operation in path.values())
    assert paths["/api/solve"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]


def in_process(story, **knowledge):
    """Runs a coroutine function with a client of an application in this process."""
    app = create_app(Knowledge(**knowledge), open_tables.OpenTables(), "127.0.0.1")
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1/api/")
    asyncio.run(story(client))


def test_a_language_given_at_start_solves_and_fills(verbs):
    async def story(client):
        assert (await client.get("about")).json()["default_method"] == "language"
        assert (await client.get("solve", params=WALK)).json()["candidates"][0]["text"] == "talked"
        key = (await client.post("tables", content=b"milk\t\tV;PST\n")).json()["id"]
        assert (await client.post(f"tables/{key}/guesses", json={})).json()[0]["form"] == "milked"

    in_process(story, language=quartum.learn(quartum.Table(verbs).entries))


def test_long_work_shows_progress_blocks_nothing_and_gives_way(verbs, monkeypatch):
    started = Event()

    def long_fill(entries, *, language, progress):
        for _ in range(3000):
            progress("Voting", 1, 2)
            started.set()
            time.sleep(0.01)
        return []

    async def story(client):
        table = "tables/" + (await client.post("tables", content=verbs)).json()["id"]
        stale = asyncio.create_task(client.post(f"{table}/guesses", json={}))
        assert await asyncio.to_thread(started.wait, 30)
        assert (await client.get(f"{table}/progress")).json() == {"name": "Voting", "done": 1, "total": 2}
        assert (await client.get("solve", params=WALK)).is_success
        assert (await client.post(f"{table}/suspects", json={"corrections": {0: "walkt"}})).is_success
        assert (await stale).status_code == 409

    monkeypatch.setattr(open_tables, "fill", long_fill)
    in_process(story)


def test_a_port_in_use_is_one_message(run, client):
    done = run("serve", "--port", client.base_url.port)
    assert done.returncode == 2
    assert "Try another --port" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly():
    command = [sys.executable, "-m", "quartum", "serve", "--port", "0"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job would inherit "ignore".
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 0
