import asyncio

import pytest
from fastapi import HTTPException

from quartum import QuartumError
from quartum.formats.document import Document
from quartum.web import uploads
from quartum.web.knowledge import Knowledge
from quartum.web.limits import OPEN_COLLECTIONS

NOTES = "# Notes\n\n𐌰 Nothing yet.\n\n## Birds\n\nA wren.\nThen a Heron came.\n"


@pytest.fixture
def collection(client):
    return client.post("collections").json()["id"]


def add(client, collection, name, data):
    return client.post(f"collections/{collection}/files", params={"name": name}, content=data)


def search(client, collection, query):
    return client.get("search", params={"query": query, "collection": collection}).raise_for_status().json()


@pytest.mark.parametrize(
    ("route", "name", "word"),
    [("neighbors", "word", "king"), ("clusters", "word", "kick"), ("search", "query", "river")],
)
def test_letter_case_and_stray_spaces_change_nothing(client, route, name, word):
    found, *others = (
        client.get(route, params={name: typed}).raise_for_status().json()
        for typed in (word, word.title(), f" {word.upper()} ")
    )
    assert found and others == [found, found]


def test_a_word_is_spelled_as_its_list_has_it():
    german = Knowledge(given_words=["essen", "Essen", "Haus", "Bäume"])
    typed = ["Essen", "essen", "ESSEN", "haus", "ba\u0308ume", "Maus"]
    assert list(map(german.as_listed, typed)) == ["Essen", "essen", "essen", "Haus", "Bäume", "Maus"]
    assert Knowledge(given_words=["walk"]).as_listed("Talk") == "talk"


def test_what_the_server_was_started_with_is_explored(client):
    assert "queen" in [one["word"] for one in client.get("neighbors", params={"word": "king", "top": 50}).json()]
    assert sorted(client.get("clusters", params={"word": "kick"}).json()[0]["ratios"][0]) == ["kick", "kicked"]
    hit = client.get("search", params={"query": "river"}).json()[0]
    assert (hit["id"], [text for text, match in hit["snippet"] if match]) == ("path", ["river"])


def test_a_hit_tells_its_place_and_the_excerpts_around_it_make_up_the_text(client, collection):
    add(client, collection, "field/notes.md", NOTES.encode())
    add(client, collection, "soup.txt", b"Boil the lentils.")
    (hit,) = search(client, collection, "heron")
    assert (hit["path"], hit["line"]) == ("field/notes.md", 8)

    def read(**stretch):
        return client.get("excerpt", params={"collection": collection, "id": hit["id"], **stretch}).json()["text"]

    passage = hit["passage"]
    assert [text for text, match in passage["pieces"] if match][passage["focus"]] == "Heron"
    around = [read(size=passage["start"]), *(text for text, _ in passage["pieces"]), read(start=passage["end"])]
    assert "".join(around) == read()
    assert read().endswith("𐌰 Nothing yet.\n\n## Birds\n\nA wren.\nThen a Heron came.")


def test_an_id_is_never_a_file_of_the_server(client):
    refused = client.get("excerpt", params={"id": "words.txt"})  # It lies in the server's folder.
    assert (refused.status_code, "no document" in refused.json()["detail"]) == (400, True)


def test_a_file_is_replaced_by_its_name_and_a_bad_one_harms_no_other(client, collection):
    add(client, collection, "empty.txt", b"")
    assert search(client, collection, "wren") == []
    add(client, collection, "a.txt", b"a wren")
    assert search(client, collection, "wren")
    add(client, collection, "a.txt", b"a heron")
    for name, data in [("old.txt", "héron".encode("cp1252")), ("cut.pdf", b"%PDF-1.4"), ("x.bin", b"\0\1")]:
        detail = add(client, collection, name, data).json()["detail"]
        assert detail.startswith(f"{name}: ") and "--" not in detail
    assert client.get(f"collections/{collection}").json()["files"] == ["empty.txt", "a.txt"]
    assert (len(search(client, collection, "wren")), len(search(client, collection, "heron"))) == (0, 1)
    assert client.get("search", params={"query": "heron"}).json() == []
    client.delete(f"collections/{collection}")
    assert client.get(f"collections/{collection}").status_code == 404


def test_a_collection_keeps_within_its_limits(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_COLLECTION_FILES", 2)
    monkeypatch.setattr(uploads, "MAX_COLLECTION_CHARACTERS", 10)
    held = uploads.Collection()
    for name, size in [("a", 8), ("a", 5), ("b", 4)]:
        asyncio.run(held.add(Document(name, "x" * size)))
    for name, size in [("c", 1), ("b", 6)]:
        with pytest.raises(QuartumError, match=f"{name}: the workbench holds 2 files and 10 characters"):
            asyncio.run(held.add(Document(name, "x" * size)))
    assert [one.text for one in held.documents.values()] == ["xxxxx", "xxxx"]


def test_the_collection_that_was_used_longest_ago_is_forgotten():
    collections = uploads.Collections()
    first, second, *_ = [collections.start() for _ in range(OPEN_COLLECTIONS)]
    kept = collections.get(first)
    collections.start()
    assert collections.get(first) is kept
    with pytest.raises(HTTPException):
        collections.get(second)
