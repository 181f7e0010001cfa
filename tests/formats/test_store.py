import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from quartum import QuartumError
from quartum.formats import store
from quartum.formats.output import writing_text
from quartum.formats.strings import PackedStrings


def load(folder, kind="thing"):
    with store.loading(folder, kind, 1) as stored:
        return stored.settings, stored.arrays["numbers"].tolist()


@pytest.fixture
def saved(tmp_path):
    store.save(tmp_path, "thing", 1, {"size": 3}, {"numbers": np.arange(3)})
    return tmp_path


@given(arrays(np.int32, array_shapes(min_side=0)), st.lists(st.text()))
def test_write_then_read(tmp_path, numbers, strings):
    store.save(tmp_path, "thing", 1, {}, {"numbers": numbers, **PackedStrings.pack(strings).to_arrays("words")})
    with store.loading(tmp_path, "thing", 1) as stored:
        assert np.array_equal(stored.arrays["numbers"], numbers)
        assert list(PackedStrings.from_arrays(stored.arrays, "words")) == strings
    assert len(list(tmp_path.iterdir())) == 4


def test_a_failed_save_leaves_the_earlier_contents(saved):
    with pytest.raises(TypeError):
        store.save(saved, "thing", 1, {"unwritable": object()}, {"numbers": np.arange(9)})
    assert load(saved) == ({"size": 3}, [0, 1, 2])


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), writing_text(path) as stream:
        stream.write("later")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_another_kind_is_neither_read_nor_replaced(saved):
    with pytest.raises(QuartumError, match="holds a stored thing"):
        load(saved, "index")
    with pytest.raises(QuartumError, match="holds a stored thing"):
        store.save(saved, "index", 1, {}, {})


def test_a_newer_format_is_refused(saved):
    store.save(saved, "thing", 2, {}, {})
    with pytest.raises(QuartumError, match="format 2"):
        load(saved)


@pytest.mark.parametrize("spoil", [lambda data: data[:-8], lambda data: data[:-1] + b"x", lambda data: b""])
def test_a_damaged_array_is_named(saved, spoil):
    (path,) = saved.glob("*.npy")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(QuartumError, match=f"damaged: {path.name}"):
        load(saved)


def test_loading_unpickles_nothing_and_stays_in_its_folder(saved):
    (path,) = saved.glob("*.npy")
    np.save(path, np.array([print], object))
    with pytest.raises(QuartumError, match="not an array"):
        load(saved)
    manifest = saved / "quartum.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"arrays": {"numbers": f"../{path.name}"}}))
    with pytest.raises(QuartumError, match="not the name of an array"):
        load(saved)
