"""Saves that are killed, that race, that run out of space, or that lack permission."""

import errno
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from quartum import QuartumError
from quartum.formats import store
from quartum.formats.output import replacing
from quartum.formats.store_folder import own_files

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
SIZE = 20_000
NOBODY = 65534


class Store:
    files = 4

    def __init__(self, folder):
        self.folder = folder

    def write(self, number):
        arrays = {"same": np.arange(9), "first": np.full(SIZE, number), "second": np.full(SIZE + number, -number)}
        store.save(self.folder, "thing", 1, {"number": number}, arrays)

    def read(self):
        with store.loading(self.folder, "thing", 1) as stored:
            number, arrays = stored.settings["number"], stored.arrays
        assert (arrays["first"] == number).all() and (arrays["second"] == -number).all()
        return number


class Output:
    files = 1

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "out.csv"

    def write(self, number):
        with replacing(self.path) as draft, draft.open("wb") as file:
            for _ in range(8):
                file.write(bytes([number]) * (SIZE + number))

    def read(self):
        data = self.path.read_bytes()
        assert data == data[:1] * 8 * (SIZE + data[0])
        return data[0]


@pytest.fixture(params=[Store, Output])
def target(request):
    with tempfile.TemporaryDirectory() as folder:  # Another user could not reach `tmp_path`.
        Path(folder, "embeddings-20240115.npy").write_text("mine")
        target = request.param(Path(folder))
        target.write(1)
        yield target
        assert Path(folder, "embeddings-20240115.npy").read_text() == "mine"


def is_tidy(target):
    return len(list(target.folder.iterdir())) == target.files + 1


def start(action, *arguments):
    if child := os.fork():
        return child
    try:
        action(*arguments)
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def wait(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def test_a_kill_at_a_random_moment_leaves_it_whole(target):
    def keep_writing():
        for number in count():
            target.write(2 + number % 5)

    rng, found = random.Random(0), []
    for _ in range(30):
        child = start(keep_writing)
        time.sleep(rng.uniform(0, 0.04))
        os.kill(child, signal.SIGKILL)
        assert wait(child) == -signal.SIGKILL
        found.append(target.read())
    target.write(9)
    assert set(found) <= {1, 2, 3, 4, 5, 6}
    assert is_tidy(target)


def test_a_kill_before_any_step_leaves_it_whole_and_the_next_save_clears_up(target):
    def write_until(last_step):
        steps = count()

        def die_there(event, _):
            if event in ("open", "os.rename", "os.remove") and next(steps) == last_step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(die_there)
        target.write(2)

    left_something = 0
    for step in count():
        if not (status := wait(start(write_until, step))):
            break
        assert status == -signal.SIGKILL
        assert target.read() in (1, 2)
        left_something += not is_tidy(target)
        if isinstance(target, Store):
            assert set(os.listdir(target.folder)) - own_files(target.folder) == {"embeddings-20240115.npy"}  # noqa: PTH208
        target.write(1)
        assert is_tidy(target)
    assert left_something and target.read() == 2


def test_two_writers_and_a_reader(target):
    def write_in_turn(*numbers):
        for number in numbers * 20:
            target.write(number)

    writers, statuses = {start(write_in_turn, 2, 3), start(write_in_turn, 3, 4)}, []
    try:
        while writers:
            assert target.read() in (1, 2, 3, 4)
            for writer in list(writers):
                ended, status = os.waitpid(writer, os.WNOHANG)
                if ended:
                    writers.remove(writer)
                    statuses.append(status)
    finally:
        statuses += map(wait, writers)
    assert statuses == [0, 0]
    assert target.read() in (3, 4) and is_tidy(target)


def test_a_full_disk_is_called_that(target, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(QuartumError, match="No space") as refusal:
        target.write(2)
    assert "draft" not in str(refusal.value)
    assert target.read() == 1 and is_tidy(target)


def limit_files_to(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_write_that_stops_midway_gives_its_cause(target):
    def write():
        limit_files_to(SIZE)
        with pytest.raises(QuartumError, match="File too large"):
            target.write(2)

    assert wait(start(write)) == 0
    assert target.read() == 1 and is_tidy(target)


@pytest.mark.parametrize("target", [Output], indirect=True)
def test_a_linked_file_that_cannot_grow_stays_as_it_was(target):
    def write():
        with pytest.raises(QuartumError, match="File too large"), replacing(target.path) as draft:
            draft.write_bytes(bytes(20 * SIZE))
            limit_files_to(10 * SIZE)

    (target.folder / "link.csv").hardlink_to(target.path)
    assert wait(start(write)) == 0
    assert target.read() == 1


def as_ordinary_user(action):
    """Whether it ends well. Root may write anywhere."""

    def act():
        if os.geteuid() == 0:
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        action()

    return wait(start(act)) == 0


def test_what_is_read_only_is_read_and_not_replaced(target):
    def use():
        assert target.read() == 1
        with pytest.raises(QuartumError, match="write-protected"):
            target.write(2)

    for path in target.folder.iterdir():
        path.chmod(0o444)
    target.folder.chmod(0o555)
    assert as_ordinary_user(use)


@pytest.mark.parametrize("target", [Output], indirect=True)
@pytest.mark.parametrize("folder_mode", [0o777, 0o555])
def test_a_shared_file_is_written_and_keeps_its_owner(target, folder_mode):
    target.path.chmod(0o666)
    target.folder.chmod(folder_mode)
    assert as_ordinary_user(lambda: target.write(2))
    assert (target.read(), target.path.stat().st_uid) == (2, os.geteuid())
    assert is_tidy(target)
