"""The one model store: a folder with a JSON manifest and memory-mapped `.npy` arrays. Loading it runs no code.

Each array's file is named by its checksum, and the manifest is replaced last. So a save that is cut short leaves
the earlier contents whole, and the same contents give the same bytes.
"""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quartum.errors import QuartumError
from quartum.formats.manifest import NAME, damaged, read_manifest
from quartum.formats.output import replacing, writing_text
from quartum.formats.text import PathName

ARRAY_FILE = re.compile(r"[\w.]+-([0-9a-f]{8})\.npy")
CHECKED_BYTES = 8 << 20  # Larger arrays go unchecked, as reading them whole would undo the memory map.


@dataclass(frozen=True)
class Stored:
    version: int
    settings: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


def check_target(folder: PathName, kind: str) -> None:
    """Refuse a place where `save` would fail or replace something else. Call it before long work."""
    path = Path(folder)
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise QuartumError(f"{nearest} is a file. Name a folder for the {kind}.", path=folder)
    with suppress(OSError, json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        if (found := json.loads((path / NAME).read_bytes())["kind"]) != kind:
            raise QuartumError(f"it holds a stored {found}. Name another folder for the {kind}.", path=folder)


def save(
    folder: PathName, kind: str, version: int, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> None:
    check_target(folder, kind)
    path = Path(folder)
    path.mkdir(parents=True, exist_ok=True)
    files = {name: f"{name}-{_checksum(array)}.npy" for name, array in arrays.items()}
    for name, array in arrays.items():
        with replacing(path / files[name]) as draft:
            np.save(draft, array, allow_pickle=False)
    with writing_text(path / NAME) as stream:
        manifest = {"kind": kind, "version": version, "settings": settings, "arrays": files}
        stream.write(json.dumps(manifest, ensure_ascii=False) + "\n")
    for old in path.iterdir():
        if ARRAY_FILE.fullmatch(old.name) and old.name not in files.values():
            with suppress(PermissionError):  # Windows keeps a file that a reader has mapped.
                old.unlink()


@contextmanager
def loading(folder: PathName, kind: str, version: int) -> Iterator[Stored]:
    """What a folder holds. Build the object inside the block: a missing or misshapen part is reported as damage."""
    manifest = read_manifest(folder, kind, version)
    try:
        arrays = {name: _map_array(Path(folder), file) for name, file in manifest["arrays"].items()}
        yield Stored(manifest["version"], manifest["settings"], arrays)
    except QuartumError:
        raise
    except KeyError as error:
        raise damaged(folder, kind, f"it lacks {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError) as error:
        raise damaged(folder, kind, str(error).rstrip(".")) from None


def _map_array(folder: Path, file: str) -> NDArray[Any]:
    if not (name := ARRAY_FILE.fullmatch(file)):
        raise ValueError(f"{file!r} is not the name of an array")
    try:
        array = np.asarray(np.load(folder / file, mmap_mode="r", allow_pickle=False))
    except (OSError, EOFError, ValueError, SyntaxError, TokenError):
        raise ValueError(f"{file} is missing, cut short or not an array") from None
    if array.nbytes <= CHECKED_BYTES and _checksum(array) != name[1]:
        raise ValueError(f"{file} does not match its checksum")
    return array


def _checksum(array: NDArray[Any]) -> str:
    layout = zlib.crc32(f"{array.dtype.str}{array.shape}".encode())
    return f"{zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, layout):08x}"
