import gzip
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from quartum import QuartumError, Vectors
from quartum.meaning.distances import unit

SAMPLES = Path(__file__).parents[1] / "samples/vectors-1"
PETS = Vectors(["cat", "café", "猫", "007"], [[1, 0.5], [-2, 0.25], [0, 3], [4, 5]])
LINES = "cat 1 0.5\ncafé -2 0.25\n猫 0 3\n007 4 5\n"


def assert_same(found, wanted):
    assert found.words == wanted.words
    assert np.array_equal(found.matrix, wanted.matrix)


def load(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Vectors.load(folder / name, **options)


@pytest.mark.parametrize("name", ["store", "v.vec", "v.txt.gz", "v.bin", "v.bin.gz"])
@settings(max_examples=30)
@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=4), min_size=1, max_size=4, unique=True), st.data())
def test_whatever_is_written_reads_back(tmp_path_factory, name, words, data):
    shape = len(words), data.draw(st.integers(1, 3))
    matrix = data.draw(arrays(np.float32, shape, elements=st.floats(-(2.0**40), 2.0**40, width=32)))
    target = tmp_path_factory.mktemp("vectors") / name
    Vectors(words, matrix).save(target)
    found = Vectors.load(target)
    assert np.array_equal(found.matrix, matrix)
    assert len(set(found.words)) == len(words)
    for word, spelling in zip(words, found.words, strict=True):
        assert word == spelling or (name != "store" and (not word or set(word) & set(" \t\r\n")))


@pytest.mark.parametrize("name", ["v.vec", "v.bin", "v.bin.gz"])
def test_gensim_reads_ours_and_we_read_its(tmp_path, name):
    models, binary = pytest.importorskip("gensim.models"), ".bin" in name
    Vectors([*PETS.words, "ice cream"], [*PETS.matrix, [6, 7]]).save(tmp_path / name)
    theirs = models.KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=binary)
    wanted = Vectors([*PETS.words, "ice_cream"], [*PETS.matrix, [6, 7]])
    assert_same(Vectors(theirs.index_to_key, theirs.vectors), wanted)
    theirs.save_word2vec_format(str(tmp_path / f"their-{name}"), binary=binary)
    assert_same(Vectors.load(tmp_path / f"their-{name}"), wanted)


@pytest.mark.parametrize("header", ["", "4 2\n", "\ufeff4 2\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n", " \r\n"])
def test_headers_line_ends_and_gzip(tmp_path, header, ending):
    content = (header + LINES).replace("\n", ending).encode()
    assert_same(load(tmp_path, "v.vec", content), PETS)
    assert_same(load(tmp_path, "v.txt.gz", gzip.compress(content)), PETS)


def test_a_token_may_have_a_space(tmp_path):
    found = load(tmp_path, "glove.txt", "ice cream 1 0\ncat 0 1\n")
    assert found.words == ["ice cream", "cat"]
    found.save(tmp_path / "out.vec")
    assert Vectors.load(tmp_path / "out.vec").vector("ice cream").tolist() == [1, 0]


def test_another_encoding_needs_its_name(tmp_path):
    with pytest.raises(QuartumError, match="--encoding"):
        load(tmp_path, "v.vec", "café 1 2\n".encode("cp1252"))
    assert Vectors.load(tmp_path / "v.vec", encoding="cp1252").words == ["café"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.vec", "", "no vectors"),
        ("v.vec", "Some running text.\n", "quartum embed"),
        ("v.vec", "3 2\na 1 2\nb 1\nc 1 2\n", r"3.*'b' has 1 numbers"),
        ("v.vec", "2 2\na 1 2\nb nan 2\n", r"3.*'b' has 'nan'"),
        ("v.bin", b"2 1\na \0\0\0\0\nf\xfcr \0\0\0\0\n", "entry 2, 'f.r', is not utf-8"),
        ("v.bin", b"2 1\na \0\0\0\0\nlast \0\0", "entry 2, 'last', is cut short"),
        ("v.bin", b"1 1\nbad \0\0\xc0\x7f", "entry 1, 'bad'.*not finite"),
        ("v.bin", b"\xba\x16O/\x0c\0\0\0", "fastText"),
        ("v.vec.gz", gzip.compress(LINES.encode(), mtime=0)[:-9], "gzip"),
    ],
)
def test_a_fault_is_named(tmp_path, name, content, message):
    with pytest.raises(QuartumError, match=message):
        load(tmp_path, name, content)


@pytest.mark.parametrize("name", ["v.vec", "v.bin"])
@pytest.mark.parametrize("header", [b"999999999999 1", b"1 999999999999"])
def test_a_header_that_promises_too_much_takes_no_memory(tmp_path, name, header):
    tracemalloc.start()
    with pytest.raises(QuartumError, match="999,999,999,999"):
        load(tmp_path, name, header + b"\nword 1.00\n")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 << 20


def test_a_store_is_mapped_and_pickles(tmp_path):
    PETS.save(tmp_path)
    found = Vectors.load(tmp_path)
    assert not found.matrix.flags.writeable
    assert_same(pickle.loads(pickle.dumps(found)), PETS)


def test_quantising_keeps_lengths_and_nearly_keeps_directions(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(50, 99)).astype(np.float32)
    matrix[0] = 0
    Vectors(map(str, range(50)), matrix).save(tmp_path, quantise=True)
    found = Vectors.load(tmp_path).matrix
    assert np.linalg.norm(found, axis=1) == pytest.approx(np.linalg.norm(matrix, axis=1), rel=1e-4)
    assert (unit(found) * unit(matrix)).sum(axis=1)[1:].min() > 0.98


@pytest.mark.parametrize("name", ["floats", "quantised"])
def test_stores_of_format_1_open(name):
    found = Vectors.load(SAMPLES / name)
    assert (found.words, found.counts.tolist()) == (["cat", "café", "ice cream"], [300, 20, 1])
    assert found.matrix == pytest.approx(np.array([[1, 0.5, -1], [-2, 0.25, 1], [0, 3, 2]]), abs=0.3)
