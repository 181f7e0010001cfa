"""Whether writing an output would destroy an input, by whatever names and links the two are reached."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from quartum.formats.store_folder import find_manifest, own_files, users_files

Identity = tuple[int, int]


def would_replace(output: Path, source: Path) -> bool:
    """Each may be a file, a store or another folder. A source of `-` is standard input, which may be a file too."""
    if str(output) == "-" or not output.exists():
        return False
    replaced = set(_identities([output, *(output / name for name in own_files(output))]))
    return bool(replaced) and not replaced.isdisjoint(_identities(_read_from(source)))


def _read_from(source: Path) -> Iterator[Path | int]:
    """The source, and the files in it: a store's own, or of another folder all but those of the stores inside."""
    if str(source) == "-":
        yield 0
        return
    yield source
    if find_manifest(source):
        yield from (source / name for name in own_files(source))
    else:
        yield from users_files(source)


def _identities(places: Iterable[Path | int]) -> Iterator[Identity]:
    """Of files and folders only: a terminal may well be both read and written."""
    for place in places:
        with suppress(OSError):
            status = os.stat(place)  # noqa: PTH116
            if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
                yield status.st_dev, status.st_ino
