import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from quartum import QuartumError
from quartum.formats.output import is_stream, replacing, writing_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


def write(path, text):
    with writing_text(path) as stream:
        stream.write(text)


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "out.txt").write_text("earlier")
    return tmp_path / "out.txt"


def test_a_failed_write_leaves_the_earlier_file(earlier):
    with pytest.raises(KeyboardInterrupt), writing_text(earlier) as stream:
        stream.write("later")
        raise KeyboardInterrupt
    assert [file.read_text() for file in earlier.parent.iterdir()] == ["earlier"]


def test_a_second_writer_leaves_the_draft_of_the_first(earlier):
    with writing_text(earlier) as stream:
        stream.write("slow")
        write(earlier, "quick")
    assert [file.read_text() for file in earlier.parent.iterdir()] == ["slow"]


@pytest.mark.parametrize("text", ["", "short", "longer than it was"])
def test_both_names_of_a_file_see_the_result(earlier, text):
    earlier.with_name("link.txt").hardlink_to(earlier)
    write(earlier, text)
    assert [file.read_text() for file in earlier.parent.iterdir()] == [text, text]


@posix
def test_a_symbolic_link_stays_one(earlier):
    link = earlier.with_name("link.txt")
    link.symlink_to(earlier.name)
    write(link, "later")
    assert (link.is_symlink(), earlier.read_text()) == (True, "later")


@posix
def test_a_private_file_and_its_draft_stay_private(earlier):
    earlier.chmod(0o600)
    owner = (1234, 4321) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(earlier, *owner)
    os.utime(earlier, (0, 0))
    with replacing(earlier) as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
        draft.write_text("later")
    status = earlier.stat()
    assert (status.st_mode & 0o777, status.st_uid, status.st_gid) == (0o600, *owner)
    assert status.st_mtime > 0


@posix
def test_an_open_descriptor_is_appended_to(earlier):
    with earlier.open("a") as appending:
        link = earlier.with_name("stdout")
        link.symlink_to(f"/dev/fd/{appending.fileno()}")
        write(link, ", later")
    assert earlier.read_text() == "earlier, later"


@posix
def test_a_pipe_gets_the_whole_result_or_none(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as reader:
        received = reader.submit(pipe.read_text)
        with pytest.raises(KeyboardInterrupt), writing_text(pipe) as stream:
            stream.write("half")
            raise KeyboardInterrupt
        write(pipe, "whole")
    assert (received.result(), pipe.is_fifo()) == ("whole", True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_device_is_written_and_not_replaced():
    assert is_stream("/dev/full")
    with pytest.raises(QuartumError, match="/dev/full: cannot write it: No space"):
        write("/dev/full", "text")


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("absent/out.txt", "cannot write it")])
def test_a_place_that_cannot_be_written_fails_before_the_work(tmp_path, name, message):
    with pytest.raises(QuartumError, match=message), writing_text(tmp_path / name):
        pytest.fail("the block ran")


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("[x]" * 40 + ".txt" if os.name == "nt" else "語" * 83 + ".txt")
    write(path, "text")
    assert path.read_text() == "text"
