import gzip
import zipfile

import numpy as np
import pytest

from quartum import QuartumError, Vectors
from quartum.formats.vectors_store import VectorTable, save_store

SPELLINGS = [b"", b"cat", "caffè".encode()[:-1], "日本".encode()[:-1], "né".encode(), b""]
ROWS = np.arange(12, dtype="<f4").reshape(6, 2)
BINARY = [b"%s %s" % (word, row.tobytes()) for word, row in zip(SPELLINGS, ROWS, strict=True)]
TEXT = [b"%s %.1f %.1f" % (word, *row) for word, row in zip(SPELLINGS, ROWS, strict=True)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("v.bin", b"6 2\n" + b"\n".join(BINARY) + b"\n"),
        ("v.bin", b"6 2\n" + b"".join(BINARY)),
        ("v.vec", b"6 2\n" + b"\n".join(TEXT)),
        ("glove.txt", b"\n".join(TEXT)),
    ],
    ids=["binary", "binary without line ends", "text", "text without a header"],
)
def test_cut_and_empty_words_are_skipped_and_named(tmp_path, caplog, name, data):
    (tmp_path / name).write_bytes(data)
    vectors = Vectors.load(tmp_path / name)
    assert (vectors.words, vectors.matrix.tolist()) == (["cat", "né"], [[2, 3], [8, 9]])
    assert "entry 1, ''; entry 3, 'caff�'; entry 4, '日�'; entry 6, ''" in caplog.text


@pytest.mark.parametrize("name", ["v.bin", "v.vec"])
def test_another_encoding_is_not_taken_for_cut_words(tmp_path, name):
    path = tmp_path / name
    Vectors(["café", "año"], np.eye(2)).save(path)
    path.write_bytes(path.read_bytes().replace("é".encode(), b"\xe9").replace("ñ".encode(), b"\xf1"))
    with pytest.raises(QuartumError, match="--encoding"):
        Vectors.load(path)
    assert Vectors.load(path, encoding="cp1252").words == ["café", "año"]


@pytest.mark.parametrize("number", [np.nan, np.inf, -1e30, 1e300, None])
def test_a_number_that_would_spoil_scores_is_refused(number):
    with pytest.raises(QuartumError, match=r"NaN.* entry 2, 'dog'"):
        Vectors(["cat", "dog"], [[1, 0], [0, number]])


@pytest.mark.parametrize(
    "build",
    [
        lambda: Vectors(["cat", 7], np.eye(2)),
        lambda: Vectors(["cat", "dog"], [[1, 0], [1]]),
        lambda: Vectors(["cat", "dog"], [["a"], ["b"]]),
        lambda: Vectors(["cat", "dog"], np.eye(2), counts=np.array([1, np.nan])),
        lambda: Vectors(["cat", "dog"], np.eye(2), bias=[0, np.nan]),
        lambda: Vectors(["cat", "7"], np.eye(2)).neighbors(7),
    ],
)
def test_other_wrong_values_are_refused(build):
    with pytest.raises(QuartumError):
        build()


def test_a_store_that_holds_nan_opens_and_gives_finite_scores(tmp_path, caplog):
    save_store(tmp_path, VectorTable(["cat", "dog", "ox"], np.array([[1, 0], [np.nan, 1], [1, 0]], np.float32)))
    assert Vectors.load(tmp_path).neighbors("cat") == [("ox", 1), ("dog", 0)]
    assert "entry 2, 'dog'" in caplog.text


@pytest.mark.parametrize("name", ["v.vec", "v.bin", "v.vec.gz", "v.zip"])
@pytest.mark.parametrize(
    ("contents", "kind"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"an old Excel workbook"),
        (("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "an OpenDocument spreadsheet"),
        (("glove.txt", "cat 1 0"), "a zip archive, not a vector file. Unpack it"),
    ],
)
def test_another_kind_of_file_is_named(tmp_path, name, contents, kind):
    if isinstance(contents, bytes):
        (tmp_path / name).write_bytes(contents)
    else:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(*contents)
    with pytest.raises(QuartumError, match=f"this is {kind}"):
        Vectors.load(tmp_path / name)


def test_a_gzip_file_without_its_ending_is_named(tmp_path):
    (tmp_path / "v.vec").write_bytes(gzip.compress(b"cat 1 0\n"))
    with pytest.raises(QuartumError, match=r"a name that ends in \.gz"):
        Vectors.load(tmp_path / "v.vec")
