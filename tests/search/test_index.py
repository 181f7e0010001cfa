import json
import pickle
import random
import shutil
from pathlib import Path

import bm25s
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartum import Document, Index, QuartumError, Vectors
from quartum.formats import store
from quartum.formats.strings import PackedStrings
from quartum.meaning.dictionary import Dictionary

ROOT = Path(__file__).parents[2]
MODES = ["concept", "bm25", "dot"]
TEXT = st.lists(st.sampled_from(["walk", "walked", "talk", "talked", "a", "猫", "!"]), max_size=8).map(" ".join)
TEXTS = st.lists(TEXT, min_size=1, max_size=6)
few = settings(max_examples=30)


@pytest.fixture(scope="module")
def notes():
    return Index.build(ROOT / "examples/notes")


def scores(hits):
    return {hit.id: hit.score for hit in hits}


def test_the_worked_example_of_the_post():
    hits = Index.build(["The dog ran", "My dog ran"]).search("My cat ran", mode="dot")
    assert [(hit.id, hit.score) for hit in hits] == [("2", 2), ("1", 1)]


@few
@given(TEXTS, TEXT)
def test_dot_is_the_product_of_sentence_vectors(texts, query):
    vector = Dictionary.from_texts(texts).sentence_vector
    expected = {str(number): dot for number, text in enumerate(texts, 1) if (dot := vector(text) @ vector(query))}
    assert scores(Index.build(texts).search(query, mode="dot")) == expected


@few
@given(TEXTS, TEXT)
def test_bm25_gives_the_scores_of_bm25s(texts, query):
    texts, query = [f"{text} end".replace("!", "") for text in texts], f"{query} walk"
    peer = bm25s.BM25()
    peer.index([text.split() for text in texts], show_progress=False)
    expected = {str(number): score for number, score in enumerate(peer.get_scores(query.split()), 1) if score}
    assert scores(Index.build(texts).search(query, mode="bm25")) == pytest.approx(expected)


@few
@given(st.lists(TEXT | st.text(), min_size=1, max_size=6), st.lists(TEXT | st.text(), max_size=3))
def test_any_collection_ranks_explains_and_reads_back(tmp_path_factory, texts, queries):
    index, folder = Index.build(texts), tmp_path_factory.mktemp("index")
    index.save(folder)
    for query, hits in zip(queries, Index.load(folder).search_many(queries, top=99), strict=True):
        assert scores(hits) == pytest.approx(scores(index.search(query)), rel=1e-3)
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits if hit.score > 0), reverse=True)
        assert all(hit.matches and hit.snippet.marks for hit in hits)


@pytest.mark.parametrize("mode", MODES)
def test_fewer_hits_or_none_are_no_error(mode):
    index = Index.build(["", "a cat", " ... "])
    assert [hit.id for hit in index.search("cat", top=10**30, mode=mode)] == ["2"]
    assert index.search_many(["zebra", "", "?"], mode=mode) == [[], [], []]
    assert Index.build(["", ""]).search("cat", mode=mode) == []


@pytest.fixture(scope="module")
def topics():
    rng = random.Random(0)
    return Index.build(
        Document(f"{topic}-{number}", " ".join(f"t{topic}w{word}" for word in rng.sample(range(6), 4)))
        for topic in range(150)
        for number in range(6)
    )


def test_a_document_on_the_topic_is_found_without_the_word_and_after_those_with_it(topics):
    literal, hits = topics.search("t7w0", mode="bm25"), topics.search("t7w0", top=6)
    assert 0 < len(literal) < 6
    assert scores(hits[: len(literal)]).keys() == scores(literal).keys()
    assert sorted(scores(hits)) == [f"7-{number}" for number in range(6)]
    assert {match.kind for match in hits[-1].matches} == {"topic"}


def test_asking_for_more_hits_keeps_the_first_ones(topics):
    query = " ".join(f"t{topic}w1" for topic in range(60))
    many = topics.search(query, top=200)
    assert len(many) == 200
    assert list(scores(many).items())[:5] == list(scores(topics.search(query, top=5)).items())


def test_outside_vectors_add_synonyms_and_are_saved(tmp_path):
    vectors = Vectors(["Car", "automobile", "soup"], [[1, 0], [0.9, 0.1], [0, 1]])
    texts = ["a car", "some soup"]
    Index.build(texts, vectors=vectors).save(tmp_path / "with")
    Index.build(texts).save(tmp_path / "without")
    assert Index.load(tmp_path / "without").search("automobile") == []
    for index in Index.load(tmp_path / "with"), Index.load(tmp_path / "without", vectors=vectors):
        (hit,) = index.search("automobile")
        assert hit.matches[0][:3] == ("automobile", "car", "vectors")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: Index.build([]), "no documents"),
        (lambda _: Index.build(["a", None]), "document 2 is not text"),
        (lambda _: Index.build([Document("x", "a"), Document("x", "b")]), "repeated ids: 'x'"),
        (lambda _: Index.build(["a"], vectors=Vectors(["b"], [[1]])), "no word of the documents"),
        (lambda index: index.search("a", top=0), "at least 1"),
        (lambda index: index.search("a", mode="best"), "concept, bm25, dot"),
        (lambda index: index.search(None), "must be text"),
        (lambda index: index.search_many("a"), "list of queries"),
    ],
)
def test_bad_calls_are_named(notes, call, message):
    with pytest.raises(QuartumError, match=message):
        call(notes)


def test_an_index_pickles(notes):
    assert scores(notes.search("baking")) == scores(pickle.loads(pickle.dumps(notes)).search("baking")) != {}


@pytest.mark.parametrize("version", [1, 2])
def test_the_committed_samples_open(version):
    notes = []
    index = Index.load(ROOT / f"tests/samples/index-{version}", on_note=notes.append)
    assert ["earlier format" in note for note in notes] == [True] * (version == 1)
    assert len(index) == 3
    (hit,) = index.search("play")
    assert (hit.id, hit.title, hit.snippet) == ("c", "Chess", ("We talked and played.", ((14, 20),)))
    assert hit.matches[0].evidence.startswith("play : played :: ")
    assert [hit.id for hit in index.search("stroll")] == ["b"]


def test_an_index_of_version_1_saves_in_place_with_its_documents_and_vectors(tmp_path):
    folder = shutil.copytree(ROOT / "tests/samples/index-1", tmp_path / "index")

    files = json.loads((folder / "quartum.json").read_text())["arrays"]
    held = [
        list(PackedStrings(*(np.load(folder / files[f"collection.{name}.{part}"]) for part in ("data", "offsets"))))
        for name in ("ids", "texts", "titles")
    ]
    Index.load(folder).save(folder)
    index = Index.load(folder, on_note=pytest.fail)
    assert [index.document(id)[:3] for id in index.stamps] == list(zip(*held, strict=True))
    assert [hit.id for hit in index.search("stroll")] == ["b"]
    assert [hit.id for hit in index.search('"talked and played" path:c')] == ["c"]
    assert len(list(folder.iterdir())) == len(list((ROOT / "tests/samples/index-2").iterdir()))


def test_damage_to_any_array_is_an_error_or_harmless(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "check_array", lambda *_: None)  # As if whoever spoiled it had mended the sums.
    folder = shutil.copytree(ROOT / "tests/samples/index-2", tmp_path / "index")
    errors = 0
    for file in json.loads((folder / "quartum.json").read_text())["arrays"].values():
        whole = np.load(folder / file)
        for spoiled in (
            whole[:-1],
            whole[::-1],
            whole[None],
            ~whole.view(np.uint8),
            *np.array([whole * 99, 0 - whole]),
        ):
            np.save(folder / file, spoiled)
            try:
                with np.errstate(all="ignore"):
                    for mode in MODES:
                        for hit in Index.load(folder).search("play walked stroll", mode=mode):
                            assert isinstance(hit.snippet.text + hit.title + repr(hit.matches), str)
            except QuartumError as error:
                assert "damaged" in str(error)
                errors += 1
        np.save(folder / file, whole)
    assert errors > 60


def test_the_keys_of_a_mapping_are_not_taken_for_queries(notes):
    with pytest.raises(QuartumError, match="values"):
        notes.search_many({"q1": "bread"})
