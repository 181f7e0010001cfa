"""Token ids in a temporary file, so that training can go over a corpus many times without holding it."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError


class Spool:
    """Append everything first; then threads may read slices of it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = 0
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return self._size

    def append(self, ids: NDArray[np.int32]) -> None:
        try:
            self._file.write(ids.data)
            self._file.flush()
        except OSError as error:
            raise QuartumError(
                f"cannot keep the corpus there: {error.strerror}. Set TMPDIR to a folder with room for 4 bytes a word.",
                path=tempfile.gettempdir(),
            ) from None
        self._size += len(ids)

    def __getitem__(self, span: slice, /) -> NDArray[np.int32]:
        with self._lock:
            self._file.seek(4 * span.start)
            return np.frombuffer(self._file.read(4 * (span.stop - span.start)), np.int32)


@contextmanager
def open_spool() -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(file)
