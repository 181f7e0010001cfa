import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from quartum import QuartumError
from quartum.formats import checkpoints, store
from quartum.formats.store_folder import own_files
from quartum.formats.strings import PackedStrings


def load(folder, kind="thing"):
    with store.loading(folder, kind, 1) as stored:
        return stored.settings, stored.arrays["numbers"].tolist()


def save(folder, size):
    store.save(folder, "thing", 1, {"size": size}, {"numbers": np.arange(size)})


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.fixture
def saved(tmp_path):
    save(tmp_path, 3)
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
    assert len(names(saved)) == 2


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


@given(
    arrays(st.sampled_from(["<f4", "u1", ">i8", "?", "<U2", "u8,f4"]), array_shapes(min_dims=0, min_side=0)),
    st.booleans(),
)
def test_any_array_comes_back(tmp_path, array, transposed):
    array = array.T if transposed else array
    store.save(tmp_path, "thing", 1, {}, {"array": array})
    with store.loading(tmp_path, "thing", 1) as stored:
        found = stored.arrays["array"]
        assert (found.dtype, found.shape, found.tobytes()) == (array.dtype, array.shape, array.tobytes())


@pytest.mark.parametrize("place", [128, 5_000_000, -1])
def test_one_changed_bit_in_a_large_array_is_damage(tmp_path, place):
    save(tmp_path, 1_200_000)
    (path,) = tmp_path.glob("*.npy")
    data = bytearray(path.read_bytes())
    data[place] ^= 1
    path.write_bytes(data)
    with pytest.raises(QuartumError, match="does not match its checksum"):
        load(tmp_path)


def test_saving_again_mends_a_damaged_array(saved):
    (path,) = saved.glob("*.npy")
    path.write_bytes(path.read_bytes()[:-1] + b"x")
    save(saved, 3)
    assert load(saved)[1] == [0, 1, 2]
    assert len(names(saved)) == 2


def test_the_users_arrays_stay_whatever_their_names(tmp_path):
    save(tmp_path / "elsewhere", 3)
    (taken,) = (tmp_path / "elsewhere").glob("*.npy")
    theirs = [tmp_path / name for name in ("embeddings-20240115.npy", "numbers-00000000.npy", taken.name)]
    for path in theirs:
        path.write_text("mine")
    for size in (3, 4):
        save(tmp_path, size)
        assert load(tmp_path)[1] == list(range(size))
    assert own_files(tmp_path) == names(tmp_path) - {"elsewhere", *(path.name for path in theirs)}
    store.remove(tmp_path, "thing")
    assert [path.read_text() for path in theirs] == ["mine"] * 3
    assert len(names(tmp_path)) == 4


@pytest.mark.parametrize("text", ["", "my notes", "[]", '{"theme": "dark"}', '{"kind": "thing", "version": 1}'])
def test_the_users_own_manifest_is_refused_by_name(tmp_path, text):
    (tmp_path / "quartum.json").write_text(text)
    with pytest.raises(QuartumError, match=r"quartum\.json: the thing would replace this file"):
        save(tmp_path, 3)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
    assert own_files(tmp_path) == set()


def test_a_save_removes_nothing_outside_its_folder(tmp_path):
    outside = tmp_path / "numbers-00000000.npy"
    outside.write_text("mine")
    save(tmp_path / "store", 3)
    manifest = tmp_path / "store" / "quartum.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"arrays": {"numbers": f"../{outside.name}"}}))
    save(tmp_path / "store", 4)
    assert outside.read_text() == "mine"


def test_a_picture_is_the_stores_own_until_the_user_changes_it(saved):
    for size, data in enumerate([b"first", b"second"]):
        save(saved, size)
        store.add_picture(saved, "thing", "loss.png", data)
        assert (saved / "loss.png").read_bytes() == data
        assert own_files(saved) == names(saved)
    (saved / "loss.png").write_bytes(b"with my arrows")
    assert "loss.png" not in own_files(saved)
    with pytest.raises(QuartumError, match=r"loss\.png: the thing would replace"):
        store.add_picture(saved, "thing", "loss.png", b"third")
    save(saved, 9)
    assert (saved / "loss.png").read_bytes() == b"with my arrows"


def test_checkpoints_do_not_replace_a_finished_store(saved):
    with pytest.raises(QuartumError, match="the finished thing"):
        checkpoints.prepare(saved, "thing")


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_modes_and_owners_stay(saved):
    owner = (1234, 4321) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    for path in saved.iterdir():
        path.chmod(0o600 if path.suffix == ".npy" else 0o640)
        os.chown(path, *owner)
    store.save(saved, "thing", 1, {}, {"numbers": np.arange(5), "added": np.arange(2)})
    found = {path.name[:5]: path.stat() for path in saved.iterdir()}
    assert {name: one.st_mode & 0o777 for name, one in found.items()} == {
        "numbe": 0o600,
        "added": 0o640,
        "quart": 0o640,
    }
    assert {(one.st_uid, one.st_gid) for one in found.values()} == {owner}


def test_a_store_is_replaced_where_mapped_files_cannot_be_touched(saved, monkeypatch):
    (mapped,) = saved.glob("*.npy")
    replace, unlink = Path.replace, Path.unlink

    def deny(path):
        if path == mapped:
            raise PermissionError(13, "in use")
        return path

    with monkeypatch.context() as windows:
        windows.setattr(Path, "replace", lambda path, target: replace(path, deny(target)))
        windows.setattr(Path, "unlink", lambda path, **options: unlink(deny(path), **options))
        for size in (3, 4, 3, 5):
            save(saved, size)
            assert load(saved)[1] == list(range(size))
    assert mapped.name in own_files(saved)
    save(saved, 5)
    assert len(names(saved)) == 2


def test_a_reader_that_a_writer_overtakes_gets_the_new_store(saved, monkeypatch):
    map_array = store.map_array

    def overtaken(path):
        monkeypatch.undo()
        save(saved, 4)
        return map_array(path)

    monkeypatch.setattr(store, "map_array", overtaken)
    assert load(saved) == ({"size": 4}, [0, 1, 2, 3])
