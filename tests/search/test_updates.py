"""Building an index on a previous one."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Document, Index, QuartumError, Section
from quartum.formats.document import Unchanged
from quartum.search import building
from quartum.search.index import previous_index

SAMPLES = Path(__file__).parents[1] / "samples"
WORDS = ["walk", "walked", "talk", "talked", "max_size", "é", "猫", "zoo"]
TEXT = st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
SHELF = st.lists(
    st.tuples(st.sampled_from("abcde"), st.just("zoo walk") | TEXT), min_size=1, unique_by=lambda pair: pair[0]
)
QUERIES = [*WORDS, '"zoo walk"', "wal* -zoo", "size:3..", "path:a"]


def documents(shelf):
    return [
        Document(id, text, text[:4], f"{id}.md", {"size": len(text)}, (Section(len(text) // 2, id, 2),), stamp=text)
        for id, text in shelf
    ]


def update(index, shelf):
    given = [
        Unchanged(each.id, each.stamp) if index.stamps.get(each.id) == each.stamp else each for each in documents(shelf)
    ]
    return Index.build(given, previous=index)


def found(index, mode):
    results = index.search_many(QUERIES, mode=mode, operators=True)
    return [[(hit.id, hit.score, hit.heading, hit.snippet) for hit in hits] for hits in results]


@settings(max_examples=15)
@given(st.lists(SHELF, min_size=2, max_size=3), st.sampled_from([-1, 1e9]))
def test_an_update_finds_what_a_fresh_index_does(shelves, most_drift):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "MOST_DRIFT", most_drift)
        index = Index.build(documents(shelves[0]))
        for shelf in shelves[1:]:
            index = update(index, shelf)
    fresh = Index.build(documents(shelves[-1]))
    assert [index.document(id) for id in index.stamps] == [fresh.document(id) for id in fresh.stamps]
    assert found(index, "bm25") == found(fresh, "bm25")
    by_concept = found(index, "concept")
    assert by_concept == found(fresh, "concept") or not index.changes.learned


@pytest.fixture(scope="module")
def many():
    shelf = [(f"n{number}", f"we walk walked talk talked play played x{number}") for number in range(40)]
    return shelf, Index.build(documents(shelf))


def test_a_small_change_keeps_what_was_learned_and_new_words_get_forms(many, tmp_path):
    shelf, index = many
    index.save(tmp_path)
    changed = [("n0", "we jumped in Łódź"), *shelf[2:], ("new", "we talk")]
    update(previous_index(tmp_path), changed).save(tmp_path)
    assert update(index, changed).changes == (1, 1, 1, 38, False)
    loaded = Index.load(tmp_path)
    assert [[hit.id for hit in hits[:1]] for hits in loaded.search_many(["jump", "lodz", "x1"])] == [["n0"], ["n0"], []]
    assert index.search("x1")[0].id == "n1"


def test_the_words_of_a_removed_document_leave_the_store(many, tmp_path):
    shelf, _ = many
    Index.build(documents([*shelf, ("secret", "zanzibar zanzibared")])).save(tmp_path)
    index = update(previous_index(tmp_path), shelf)
    index.save(tmp_path)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert not index.changes.learned
    assert not any("zanzibar".encode(encoding) in stored for encoding in ("utf-8", "utf-32-le"))
    assert (index.search("zanzibar"), index.suggest("zanzibat")) == ([], None)
    assert {match.word for match in index.search("walked")[0].matches} >= {"walk", "walked"}
    assert "walked" in index.export_forms()
    assert update(index, [*shelf, ("back", "zanzibared")]).search("zanzibar")[0].id == "back"


def test_small_changes_add_up_until_all_is_learned_again(many):
    shelf, index = many
    learned = []
    for step in range(1, 6):
        index = update(index, [*shelf, *((f"m{at}", f"new words {at} " * 3) for at in range(step))])
        learned.append(index.changes.learned)
    assert learned == [
        False,
        False,
        False,
        True,
        False,
    ]  # Four documents of nine words pass a tenth of 320.


def test_only_a_document_that_the_index_has_can_be_unchanged(many):
    with pytest.raises(QuartumError, match="'zebra' is given as unchanged"):
        Index.build([Unchanged("zebra", "")], previous=many[1])


def test_only_a_whole_index_of_this_version_is_built_on(tmp_path):
    folder = shutil.copytree(SAMPLES / "index-2", tmp_path / "index")
    assert len(previous_index(folder)) == 3
    next(folder.glob("tokens.items*")).write_bytes(b"")
    assert [previous_index(each) for each in (folder, SAMPLES / "index-1", tmp_path / "none")] == [None] * 3
