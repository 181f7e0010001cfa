"""One array of a store, as a `.npy` file whose name ends in the checksum of its type, its shape and all its bytes."""

from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray
from zlib_ng.zlib_ng import crc32  # The same sum as zlib's, three times as fast.


def checksum(array: NDArray[Any]) -> str:
    return f"{crc32(_bytes_of(array), crc32(_layout(array))):08x}"


def write_array(path: Path, array: NDArray[Any]) -> None:
    """As `np.save` does, which would hide why a write failed."""
    with path.open("wb") as file:
        header = {"descr": np.lib.format.dtype_to_descr(array.dtype), "fortran_order": False, "shape": array.shape}
        np.lib.format.write_array_header_1_0(file, header)
        file.write(_bytes_of(array))


def map_array(path: Path) -> NDArray[Any]:
    """The array, memory-mapped and not yet checked. A file that is no array is a ValueError."""
    try:
        return np.asarray(np.lib.format.open_memmap(path, "r"))
    except (FileNotFoundError, IsADirectoryError, EOFError, ValueError, OverflowError, SyntaxError, TokenError):
        raise ValueError(f"{path.name} is missing, cut short or not an array") from None


def check_array(file: str, array: NDArray[Any]) -> None:
    if not file.endswith(f"-{checksum(array)}.npy"):
        raise ValueError(f"{file} does not match its checksum")


def holds_array(path: Path, array: NDArray[Any]) -> bool:
    """Whether a file has exactly this array."""
    try:
        stored = map_array(path)
    except (ValueError, OSError):
        return False
    ours, theirs, step = _bytes_of(array), _bytes_of(stored), 1 << 20
    return _layout(stored) == _layout(array) and all(
        ours[at : at + step].tobytes() == theirs[at : at + step].tobytes() for at in range(0, len(ours), step)
    )


def _layout(array: NDArray[Any]) -> bytes:
    return f"{array.dtype.str}{array.shape}".encode()


def _bytes_of(array: NDArray[Any]) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
