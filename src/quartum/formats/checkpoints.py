"""The folder in which a long job keeps its state until it ends. What it holds goes through the store."""

from contextlib import suppress
from pathlib import Path

from quartum.formats.manifest import NAME
from quartum.formats.store import ARRAY_FILE, check_target

FOLDER = "checkpoint"


def prepare(folder: Path, kind: str) -> bool:
    """Make the folder now, so that a place that cannot be written fails before the work. True if it holds a state."""
    check_target(folder, kind)
    folder.mkdir(parents=True, exist_ok=True)
    return holds_state(folder)


def holds_state(folder: Path) -> bool:
    return (folder / NAME).exists()


def discard(folder: Path) -> None:
    """Remove what the store wrote there, and then the folder if that was all."""
    with suppress(OSError):
        (folder / NAME).unlink(missing_ok=True)
        for path in folder.iterdir():
            if ARRAY_FILE.fullmatch(path.name):
                path.unlink()
        folder.rmdir()
