"""Which files in a folder are a store's own, and where a store may be saved."""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from quartum.base.errors import QuartumError
from quartum.formats.drafts import DRAFT_MARK, when_not_in_use
from quartum.formats.manifest import NAME
from quartum.formats.text import PathName

_ARRAY_FILE = re.compile(r"[\w.]+-[0-9a-f]{8}\.npy")
JOURNAL = ".quartum-journal"
"""Lists the arrays that a save may leave behind. It is there only during a save, or after one that was cut short."""
LOCK = ".quartum-lock"


def own_files(folder: PathName) -> set[str]:
    """The names of the files in a folder that a store put there. All others are the user's."""
    path = Path(folder)
    if not path.is_dir() or not os.access(path, os.R_OK):
        return set()
    manifest = find_manifest(path)
    of_saves = {JOURNAL, LOCK, *journalled_arrays(path)}
    return {
        file.name
        for file in path.iterdir()
        if _is_listed(file, manifest) or file.name in of_saves or (file.name[0] == "." and DRAFT_MARK in file.name)
    }


def users_files(folder: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """The files under a folder, its own first and by name, without hidden ones and those of stores."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from sorted(Path(parent, name) for name in set(names) - own_files(parent) if not name.startswith("."))


def check_target(folder: PathName, kind: str, pictures: Iterable[str] = ()) -> None:
    """Refuse a place where a save, with pictures of these names, would fail or replace something else.

    Call it before long work.
    """
    path = Path(folder)
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise QuartumError(f"{nearest} is a file. Name a folder for the {kind}.", path=folder)
    present = [name for name in (NAME, *pictures) if os.path.lexists(path / name)]
    manifest = find_manifest(path)
    if (found := manifest.get("kind", kind)) != kind:
        raise QuartumError(f"it holds a stored {found}. Name another folder for the {kind}.", path=folder)
    if foreign := [name for name in present if not _is_listed(path / name, manifest)]:
        raise QuartumError(
            f"the {kind} would replace this file, which no store in this folder lists as its own. "
            "Move it away, or name another folder.",
            path=path / foreign[0],
        )


def find_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of whatever store a folder holds. Empty if there is none, or the file of that name is not one."""
    manifest = _read_json(folder / NAME)
    shape = {"kind": str, "version": int, "settings": dict, "arrays": dict, "pictures": dict}
    if not isinstance(manifest, dict):
        return {}
    parts: dict[str, Any] = {"pictures": {}} | manifest
    return manifest if all(isinstance(parts.get(part), kind) for part, kind in shape.items()) else {}


def named_arrays(manifest: dict[str, Any]) -> dict[str, str]:
    """The file of each array."""
    return {name: file for name, file in manifest.get("arrays", {}).items() if is_array_file(file)}


def journalled_arrays(folder: Path) -> set[str]:
    listed = _read_json(folder / JOURNAL)
    return set(filter(is_array_file, listed)) if isinstance(listed, list) else set()


def picture_checksum(data: bytes) -> str:
    """By which a picture is known for the store's own, and no longer once the user has changed it."""
    return f"{zlib.crc32(data):08x}"


def is_array_file(name: object) -> bool:
    """A store may come from anyone, so a name that leads out of its folder counts for nothing."""
    return isinstance(name, str) and bool(_ARRAY_FILE.fullmatch(name))


def _is_listed(file: Path, manifest: dict[str, Any]) -> bool:
    """Whether a file is this manifest, one of its arrays, or one of its pictures and unchanged."""
    if not manifest:
        return False
    if checksum := manifest.get("pictures", {}).get(file.name):
        return file.is_file() and picture_checksum(file.read_bytes()) == checksum
    return file.name in (NAME, *manifest["arrays"].values())


def _read_json(path: Path) -> object:
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file():
            return json.loads(when_not_in_use(path.read_bytes))
    return None
