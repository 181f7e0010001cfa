"""The one model store: a folder with a JSON manifest and memory-mapped `.npy` arrays. Loading it runs no code.

A save locks the folder, lists in a journal the arrays that it adds and drops, writes the new ones under new names,
and replaces the manifest. Then it removes what the journal lists and the manifest does not. So a save that is cut short
leaves a whole store, and the next one clears up after it. Readers take no lock, and write nothing.
"""

import errno
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.formats.array_files import check_array, checksum, holds_array, map_array, write_array
from quartum.formats.drafts import Draft, cannot_write, remove_abandoned, when_not_in_use
from quartum.formats.manifest import NAME, damaged, open_manifest, parse_manifest
from quartum.formats.store_folder import (
    JOURNAL,
    LOCK,
    check_target,
    find_manifest,
    is_array_file,
    journalled_arrays,
    named_arrays,
    picture_checksum,
)
from quartum.formats.text import PathName

__all__ = ["Stored", "add_picture", "check_target", "loading", "remove", "save"]

_DRAFT_LABEL = "store"


@dataclass(frozen=True)
class Stored:
    version: int
    settings: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


def save(
    folder: PathName, kind: str, version: int, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> None:
    """Write a store, or replace one of the same kind. Its files keep their mode and owner, and all others stay."""
    with _changing(folder, kind) as path:
        earlier = find_manifest(path)
        predecessors = named_arrays(earlier)
        ours = {*predecessors.values(), *journalled_arrays(path)}
        files = {name: _choose_file(path, name, array, ours) for name, array in arrays.items()}
        _write_json(path / JOURNAL, sorted(ours | set(files.values())))
        for name, file in files.items():
            if not (path / file).exists():
                with _writing(path / file, predecessors.get(name, NAME)) as draft:
                    write_array(draft, arrays[name])
        manifest = {"kind": kind, "version": version, "settings": settings, "arrays": files}
        if "pictures" in earlier:
            manifest["pictures"] = earlier["pictures"]
        _write_json(path / NAME, manifest)


def add_picture(folder: PathName, kind: str, name: str, data: bytes) -> None:
    """Put a picture in a store, in place of its own earlier one of that name."""
    with _changing(folder, kind, name) as path, _writing(path / name, name) as draft:
        draft.write_bytes(data)
        manifest = find_manifest(path)
        manifest.setdefault("pictures", {})[name] = picture_checksum(data)
        (path / name).unlink(missing_ok=True)  # First, so that the manifest never disowns a picture that is there.
        _write_json(path / NAME, manifest)


def remove(folder: PathName, kind: str) -> None:
    """Delete a store's manifest and arrays, and then the folder if that was all."""
    with _changing(folder, kind) as path:
        _write_json(path / JOURNAL, sorted({*named_arrays(find_manifest(path)).values(), *journalled_arrays(path)}))
        (path / NAME).unlink(missing_ok=True)
    with suppress(OSError):
        path.rmdir()


@contextmanager
def loading(folder: PathName, kind: str, version: int) -> Iterator[Stored]:
    """What a folder holds, with every byte of its arrays checked.

    Build the object inside the block: a missing or misshapen part is reported as damage.
    """
    try:
        manifest, arrays = _map_store(Path(folder), kind, version)
        for name, array in arrays.items():
            check_array(manifest["arrays"][name], array)
        yield Stored(manifest["version"], manifest["settings"], arrays)
    except QuartumError:
        raise
    except KeyError as error:
        raise damaged(folder, kind, f"it lacks {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError) as error:
        raise damaged(folder, kind, str(error).rstrip(".")) from None


def _map_store(folder: Path, kind: str, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """A manifest and its arrays. If a writer replaces it and removes them meanwhile, those of the new one."""
    while True:
        # While the file is open, no later manifest can get its inode and pass for it.
        with when_not_in_use(lambda: open_manifest(folder, kind)) as file:
            manifest = parse_manifest(file.read(), folder, kind, version)
            if stray := [name for name in manifest["arrays"].values() if not is_array_file(name)]:
                raise ValueError(f"{stray[0]!r} is not the name of an array")
            try:
                return manifest, {name: map_array(folder / array) for name, array in manifest["arrays"].items()}
            except ValueError:
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(file.fileno()), (folder / NAME).stat()):
                        raise


@contextmanager
def _changing(folder: PathName, kind: str, *pictures: str) -> Iterator[Path]:
    """The folder, for this writer alone. Leftovers are cleared before, to make room, and after, come what may."""
    from filelock import FileLock

    path = Path(folder)
    check_target(folder, kind, pictures)
    try:
        if (path / NAME).exists() and not os.access(path / NAME, os.W_OK):
            raise PermissionError(errno.EACCES, f"{NAME} is write-protected")
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, mode=0o666):
            try:
                check_target(folder, kind, pictures)  # Another writer may have come first.
                _clear_leftovers(path)
                yield path
            finally:
                _clear_leftovers(path)
                with suppress(OSError):  # A writer that waits sees that the file has gone, and makes another.
                    (path / LOCK).unlink()
    except OSError as error:
        raise cannot_write(error, folder) from None


def _clear_leftovers(folder: Path) -> None:
    remove_abandoned(folder, _DRAFT_LABEL)
    manifest = find_manifest(folder)
    if not manifest and (folder / NAME).exists():  # There is no telling which arrays it needs.
        return
    leftovers = [folder / file for file in journalled_arrays(folder) - set(named_arrays(manifest).values())]
    for file in leftovers:
        with suppress(OSError):  # Windows keeps a file that a reader has mapped, so it stays in the journal.
            file.unlink()
    if not any(file.exists() for file in leftovers):
        (folder / JOURNAL).unlink(missing_ok=True)


def _choose_file(folder: Path, name: str, array: NDArray[Any], ours: set[str]) -> str:
    """A name that is free, or that of the store's own file with this very array. No array is ever overwritten."""
    ending = f"-{checksum(array)}.npy"
    return next(
        file
        for file in (f"{name}.{number}{ending}" if number else name + ending for number in count())
        if not os.path.lexists(folder / file) or (file in ours and holds_array(folder / file, array))
    )


@contextmanager
def _writing(target: Path, predecessor: str = NAME) -> Iterator[Path]:
    """A draft that becomes the target, with the mode and owner of the file it succeeds, or else of the manifest."""
    like = target.with_name(predecessor if target.with_name(predecessor).exists() else NAME)
    with Draft(target.parent, _DRAFT_LABEL, like=like) as draft:
        yield draft.path
        draft.rename(target)


def _write_json(target: Path, value: object) -> None:
    with _writing(target) as draft:
        draft.write_bytes(json.dumps(value, ensure_ascii=False).encode() + b"\n")
