"""Write a file beside its target and rename it into place, so that a failure loses nothing."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from quartum.errors import QuartumError
from quartum.formats.text import PathName


@contextmanager
def replacing(path: PathName) -> Iterator[Path]:
    """A draft's path, with the target's suffix. The draft becomes the target if the block ends well."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise QuartumError("this is not a plain file. Name a file to write.", path=path)
    draft = target.with_name(f".draft-{secrets.token_hex(4)}{target.suffix}")
    try:
        draft.touch()
    except OSError as error:
        raise QuartumError(f"cannot write it: {error.strerror}.", path=path) from None
    try:
        yield draft
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing_text(path: PathName, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text stream, with line ends written as given, that replaces `path` if the block ends well."""
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as stream:
        yield stream
