"""The JSON file that says what a stored folder holds, and in which version of its format."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from quartum.base.errors import QuartumError

NAME = "quartum.json"
SHIPPED = Path(__file__).parent.parent / "models"


def read_manifest(folder: str | PathLike[str], kind: str, version: int) -> dict[str, Any]:
    """The manifest of a folder that holds a `kind`, in a format no newer than `version`."""
    with open_manifest(folder, kind) as file:
        return parse_manifest(file.read(), folder, kind, version)


def open_manifest(folder: str | PathLike[str], kind: str) -> BinaryIO:
    try:
        return Path(folder, NAME).open("rb")
    except (FileNotFoundError, NotADirectoryError):
        cause = f"it has no {NAME}" if Path(folder).exists() else "there is no such folder"
        raise QuartumError(f"not a stored {kind}: {cause}.", path=folder) from None


def parse_manifest(data: bytes, folder: str | PathLike[str], kind: str, version: int) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(data)
        found, newer = manifest["kind"], manifest["version"] > version
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(folder, kind, f"{NAME} cannot be read") from None
    if found != kind:
        raise QuartumError(f"it holds a stored {found}, where a stored {kind} is needed.", path=folder)
    if newer:
        raise QuartumError(
            f"this {kind} has format {manifest['version']}, and this Quartum reads up to {version}. Upgrade Quartum.",
            path=folder,
        )
    return manifest


def damaged(folder: str | PathLike[str], kind: str, cause: str) -> QuartumError:
    return QuartumError(f"the {kind} is damaged: {cause}. Restore it or make it again.", path=folder)
