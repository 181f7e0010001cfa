"""Lists the files of a folder that may be documents."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quartum.formats.folders import ignoring, unwanted
from quartum.formats.manifest import NAME
from quartum.formats.store_folder import JOURNAL, own_files


class Skipped(NamedTuple):
    path: str
    cause: str
    """With the remedy. Files that are skipped for one reason have the very same text."""
    is_expected: bool = False
    """Hidden, ignored or excluded, and so not worth a note."""

    def __str__(self) -> str:
        return f"Skipped {self.path}: {self.cause}".replace("\n", r"\n")


@dataclass(frozen=True)
class Selection:
    exclude: Sequence[str] = ()
    also: Sequence[str] = ()
    """Patterns of what to read although it is hidden, ignored, unwanted or large."""
    follow_links: bool = False


class File(NamedTuple):
    path: Path
    name: str
    """Its path within the folder, as text that can be stored."""
    status: os.stat_result
    is_asked_for: bool


def walk(folder: Path, selection: Selection, on_skip: Callable[[Skipped], None]) -> Iterator[File]:
    """A folder's own files by name, and then those of each folder in it."""
    root = folder.resolve()
    judge = _Judge(selection, folder)
    seen: set[Path] = set()
    waiting = [(Path(), ignoring.inherited_rules(root))]
    while waiting:
        inner, rules = waiting.pop()
        here = root / inner
        try:
            if selection.follow_links:
                real = here.resolve()
                is_read_anyway = real != here and real.is_relative_to(root)
                if is_read_anyway or real in seen:
                    continue
                seen.add(real)
            rules = ([] if ignoring.is_repository(here) else rules) + ignoring.folder_rules(here)
            entries = _users_entries(here)
        except OSError as error:  # If it is an ignore file that cannot be read, the rest may be private.
            on_skip(Skipped(str(folder / inner), cannot_read(error)))
            continue
        folders = []
        for entry in entries:
            found = judge.examine(entry, folder, inner / entry.name, rules)
            if isinstance(found, Skipped):
                on_skip(found)
            elif stat.S_ISDIR(found.status.st_mode):
                folders.append((inner / entry.name, rules))
            else:
                yield found
        waiting += reversed(folders)


class _Judge:
    def __init__(self, selection: Selection, folder: Path) -> None:
        self._follow = selection.follow_links
        self._excluded = ignoring.given_rules(selection.exclude, folder)
        self._also = ignoring.given_rules(selection.also, folder)
        self._leading = ignoring.leading_rules(selection.also, folder)
        self._passed: dict[Path, str] = {}
        """Why each folder is left out that is entered only for what `also` names in it."""

    def examine(self, entry: os.DirEntry[str], folder: Path, inner: Path, rules: list[ignoring.Rule]) -> File | Skipped:
        """A file or folder to read, or why it is not one."""
        shown, path = folder / inner, entry.path.replace(os.sep, "/")
        try:
            is_folder = entry.is_dir(follow_symlinks=self._follow)
            is_asked_for = ignoring.matches(self._also, path, is_folder)
            if ignoring.matches(self._excluded, path, is_folder):
                return Skipped(str(shown), "excluded.", is_expected=True)
            unseen = self._passed.get(inner.parent) or _unseen(entry.name, path, is_folder, rules)
            if not is_asked_for and (cause := unseen or _unwanted(entry, is_folder)):
                if not ignoring.matches(self._leading, path, is_folder):
                    return Skipped(str(shown), cause, is_expected=bool(unseen))
                self._passed[inner] = cause
            status = entry.stat(follow_symlinks=self._follow)
        except OSError as error:
            return Skipped(str(shown), cannot_read(error))
        if cause := _not_a_file(status):
            return Skipped(str(shown), cause)
        return File(shown, storable(inner.as_posix()), status, is_asked_for)


def _users_entries(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in listing}
    stored = own_files(folder) if entries.keys() & {NAME, JOURNAL} else ()
    return [entries[name] for name in sorted(entries) if name not in stored]


def storable(name: str) -> str:
    """A name in another encoding than the system's has its odd bytes spelled out, so that it is still its own id."""
    return name.encode(errors="backslashreplace").decode()


def cannot_read(error: OSError) -> str:
    return f"cannot read it: {error.strerror or error}."


def _not_a_file(status: os.stat_result) -> str | None:
    if stat.S_ISLNK(status.st_mode):
        return "a symbolic link. To read what it leads to, add --follow-links."
    return None if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else "a pipe, a socket or a device."


def _unseen(name: str, path: str, is_folder: bool, rules: list[ignoring.Rule]) -> str | None:
    """Why it is left out, if that is what its owner expects."""
    if unwanted.is_litter(name):
        return unwanted.LITTER
    return unwanted.IGNORED if ignoring.matches(rules, path, is_folder) else None


def _unwanted(entry: os.DirEntry[str], is_folder: bool) -> str | None:
    if is_folder:
        return unwanted.INSTALLED if unwanted.is_installed(Path(entry.path)) else None
    return unwanted.unwanted_name(entry.name)
