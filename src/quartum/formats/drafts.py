"""A draft: a hidden file that is written whole before it takes the place of another."""

import errno
import glob
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from quartum.errors import QuartumError

if sys.platform != "win32":
    import fcntl

Result = TypeVar("Result")

DRAFT_MARK = ".quartum-draft-"
_OWNER_ONLY = 0o600


class Draft:
    """An empty file with the mode, owner and attributes of the file `like`, if there is one. Use it in a `with`.

    It is locked while it is in use, so one that is not locked was left by a killed process. The next draft of the
    same `label` in that folder removes it.
    """

    def __init__(
        self, folder: Path, label: str, suffix: str = "", *, like: Path | None = None, mode: int = 0o666
    ) -> None:
        remove_abandoned(folder, label)
        like = like if like and like.exists() else None
        self.path, self._file = _create(folder, label, suffix, _OWNER_ONLY if like else mode)
        self._mode = (like or self.path).stat().st_mode & 0o777
        if like:
            _copy_owner(like, self.path)
            with suppress(OSError):
                shutil.copystat(like, self.path)
                self.path.chmod(self._mode | _OWNER_ONLY)

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
        self.path.unlink(missing_ok=True)

    def has_owner_of(self, other: Path) -> bool:
        ours, theirs = self.path.stat(), other.stat()
        return (ours.st_uid, ours.st_gid) == (theirs.st_uid, theirs.st_gid)

    def rename(self, target: Path) -> None:
        """Put it in the target's place in one step, once it is safely on the disk."""
        os.fsync(self._file.fileno())
        with suppress(OSError):  # Some file systems have no modes.
            self.path.chmod(self._mode)
        if sys.platform == "win32":
            self._file.close()
        when_not_in_use(lambda: self.path.replace(target))


def remove_abandoned(folder: Path, label: str) -> None:
    """Delete the drafts of this label that no running process holds."""
    for path in folder.glob(glob.escape(_prefix(label)) + "*"):
        with suppress(OSError):
            if sys.platform == "win32":
                path.unlink()  # Windows refuses while its writer has it open.
            else:
                with path.open("rb") as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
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


def _create(folder: Path, label: str, suffix: str, mode: int) -> tuple[Path, BinaryIO]:
    """A new file, open and locked."""
    while True:
        path = folder / f"{_prefix(label)}{secrets.token_hex(4)}{suffix[:10]}"
        file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode), "wb")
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
