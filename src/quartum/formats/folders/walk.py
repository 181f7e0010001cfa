"""Lists the files of a folder that may be documents."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quartum.formats.folders import ignoring, unwanted
from quartum.formats.store_folder import own_files


class Skipped(NamedTuple):
    path: str
    cause: str
    """With the remedy. Files that are skipped for one reason have the very same text."""

    def __str__(self) -> str:
        return f"Skipped {self.path}: {self.cause}"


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
    excluded, also = ignoring.given_rules(selection.exclude, root), ignoring.given_rules(selection.also, root)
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
            with os.scandir(here) as listing:
                stored, entries = own_files(here), sorted(listing, key=lambda entry: entry.name)
        except OSError as error:  # If it is an ignore file that cannot be read, the rest may be private.
            on_skip(Skipped(str(folder / inner), cannot_read(error)))
            continue
        folders, prefix = [], here.as_posix().rstrip("/")
        for entry in entries:
            shown, path = folder / inner / entry.name, f"{prefix}/{entry.name}"
            try:
                is_folder = entry.is_dir(follow_symlinks=selection.follow_links)
                is_asked_for = ignoring.matches(also, path, is_folder)
                if entry.name in stored or ignoring.matches(excluded, path, is_folder):
                    continue
                if not is_asked_for and (unwanted.is_litter(entry.name) or ignoring.matches(rules, path, is_folder)):
                    continue
                status = entry.stat(follow_symlinks=selection.follow_links)
                cause = _not_a_file(status) or (None if is_asked_for else _unwanted(entry, is_folder))
            except OSError as error:
                cause = cannot_read(error)
            if cause:
                on_skip(Skipped(str(shown), cause))
            elif is_folder:
                folders.append((inner / entry.name, rules))
            else:
                yield File(shown, storable((inner / entry.name).as_posix()), status, is_asked_for)
        waiting += reversed(folders)


def storable(name: str) -> str:
    """A name in another encoding than the system's has its odd bytes spelled out, so that it is still its own id."""
    return name.encode(errors="backslashreplace").decode()


def cannot_read(error: OSError) -> str:
    return f"cannot read it: {error.strerror or error}."


def _not_a_file(status: os.stat_result) -> str | None:
    if stat.S_ISLNK(status.st_mode):
        return "a symbolic link. To read what it leads to, add --follow-links."
    return None if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else "a pipe, a socket or a device."


def _unwanted(entry: os.DirEntry[str], is_folder: bool) -> str | None:
    if is_folder:
        return unwanted.INSTALLED if unwanted.is_installed(Path(entry.path)) else None
    return unwanted.unwanted_name(entry.name)
