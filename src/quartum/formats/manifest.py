"""The JSON file that says what a stored folder holds, and in which version of its format."""

import json
from pathlib import Path
from typing import Any

from quartum.errors import QuartumError
from quartum.formats.text import PathName

NAME = "quartum.json"
SHIPPED = Path(__file__).parent.parent / "models"


def read_manifest(folder: PathName, kind: str, version: int) -> dict[str, Any]:
    """The manifest of a folder that holds a `kind`, in a format no newer than `version`."""
    try:
        manifest: dict[str, Any] = json.loads(Path(folder, NAME).read_bytes())
        found, newer = manifest["kind"], manifest["version"] > version
    except (FileNotFoundError, NotADirectoryError):
        cause = f"it has no {NAME}" if Path(folder).exists() else "there is no such folder"
        raise QuartumError(f"not a stored {kind}: {cause}.", path=folder) from None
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


def damaged(folder: PathName, kind: str, cause: str) -> QuartumError:
    return QuartumError(f"the {kind} is damaged: {cause}. Restore it or make it again.", path=folder)
