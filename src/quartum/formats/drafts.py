"""A draft: a hidden file that is written whole before it takes the place of another."""

import errno
import glob
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from quartum.base.errors import QuartumError

if sys.platform != "win32":
    import fcntl

Result = TypeVar("Result")

DRAFT_MARK = ".quartum-draft-"
_OWNER_ONLY = 0o600
_TOKEN_BYTES = 4


class Draft:
    """An empty file with the mode, owner and attributes of the file `like`, if there is one. Use it in a `with`.

    Its writer holds a marker file beside it, so a draft without one that is held was left by a killed process. The next
    draft of the same `label` removes it. A lock on the draft itself would bar writing to it on a network share.
    """

    def __init__(
        self, folder: Path, label: str, suffix: str = "", *, like: Path | None = None, mode: int = 0o666
    ) -> None:
        remove_abandoned(folder, label)
        like = like if like and like.exists() else None
        self._marker, self._held = _hold_marker(folder, label)
        self.path = Path(f"{self._marker}.part{suffix[:10]}")
        try:
            self._create(like, mode)
        except BaseException:
            self.__exit__()
            raise

    def _create(self, like: Path | None, mode: int) -> None:
        self.path.touch(_OWNER_ONLY if like else mode, exist_ok=False)
        self._mode = (like or self.path).stat().st_mode & 0o777
        if like:
            _copy_owner(like, self.path)
            with suppress(OSError):
                shutil.copystat(like, self.path)
                self.path.chmod(self._mode | _OWNER_ONLY)

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, *error: object) -> None:
        with self._held:
            self.path.unlink(missing_ok=True)
        self._marker.unlink(missing_ok=True)

    def has_owner_of(self, other: Path) -> bool:
        ours, theirs = self.path.stat(), other.stat()
        return (ours.st_uid, ours.st_gid) == (theirs.st_uid, theirs.st_gid)

    def rename(self, target: Path) -> None:
        """Put it in the target's place in one step, once it is safely on the disk."""
        with self.path.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # Some file systems have no modes.
            self.path.chmod(self._mode)
        when_not_in_use(lambda: self.path.replace(target))


def remove_abandoned(folder: Path, label: str) -> None:
    """Delete the drafts of this label that no running process holds."""
    prefix = _prefix(label)
    for path in list(folder.glob(glob.escape(prefix) + "*")):
        marker = path.with_name(path.name[: len(prefix) + 2 * _TOKEN_BYTES])
        with suppress(OSError):
            with suppress(FileNotFoundError):
                _remove_marker(marker)
            path.unlink()


def when_not_in_use(action: Callable[[], Result]) -> Result:
    """The result of an action on a file. Windows denies one while another process reads or renames it, so wait."""
    for _ in range(200 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


def cannot_write(error: OSError, path: str | os.PathLike[str]) -> QuartumError:
    """The message for a failed write, which names the user's path and not the draft."""
    remedy = "Free some space, or name" if is_full(error) else "Name"
    return QuartumError(f"cannot write it: {error.strerror or error}. {remedy} another place.", path=path)


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _prefix(label: str) -> str:
    return f".{label[:40]}{DRAFT_MARK}"


def _remove_marker(marker: Path) -> None:
    """An OSError if its writer still runs. Windows deletes no file that is open, so it needs no lock."""
    if sys.platform == "win32":
        marker.unlink()
    else:
        with marker.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            marker.unlink()


def _hold_marker(folder: Path, label: str) -> tuple[Path, BinaryIO]:
    """A new empty file, open and locked."""
    while True:
        path = folder / f"{_prefix(label)}{os.urandom(_TOKEN_BYTES).hex()}"
        file = path.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # Where there are no locks, no writer can take it for abandoned either.
                fcntl.flock(file, fcntl.LOCK_EX)
        if path.exists():
            return path, file
        file.close()  # Another writer removed it before it was locked.


def _copy_owner(source: Path, target: Path) -> None:
    """As far as this user may: only root gives a file away, but any member of a group can keep that."""
    if sys.platform != "win32":
        status = source.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
