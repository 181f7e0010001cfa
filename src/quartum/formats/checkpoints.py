"""The folder in which a long job keeps its state until it ends. What it holds goes through the store."""

from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.store_folder import check_target, find_manifest

FOLDER = "checkpoint"
STATE = "run"
"""The setting that tells a checkpoint from a finished store."""


def prepare(folder: Path, kind: str) -> bool:
    """Make the folder now, so that a place that cannot be written fails before the work. True if it holds a state."""
    check_target(folder, kind)
    if find_manifest(folder) and not holds_state(folder):
        raise QuartumError(
            f"checkpoints would replace the finished {kind} in this folder. Move it away, or name another output.",
            path=folder,
        )
    folder.mkdir(parents=True, exist_ok=True)
    return holds_state(folder)


def holds_state(folder: Path) -> bool:
    return STATE in find_manifest(folder).get("settings", {})
