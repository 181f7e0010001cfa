"""Word vectors in the model store: memory-mapped floats, or four bits a number."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.formats import store
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.formats.vectors_faults import name_entries, unusable_rows, warn

KIND = "vector set"
VERSION = 1

# The 16 values that stand for a standard normal number with the least squared error (Lloyd and Max).
_HALF = np.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326], np.float32)
LEVELS = np.concatenate([-_HALF[::-1], _HALF])


class VectorTable(NamedTuple):
    words: list[str]
    matrix: NDArray[np.float32]
    counts: NDArray[np.int64] | None = None
    bias: NDArray[np.float32] | None = None


class Codes(NamedTuple):
    """A quantised store as it lies on disk. They give the directions of its vectors, but not their lengths."""

    words: PackedStrings
    codes: NDArray[np.uint8]
    dimensions: int
    counts: NDArray[np.int64]


def save_store(folder: PathName, table: VectorTable, *, quantise: bool = False) -> None:
    arrays = PackedStrings.pack(table.words).to_arrays("words")
    arrays |= _quantise(table.matrix) if quantise else {"matrix": table.matrix}
    if table.counts is not None:
        arrays["counts"] = table.counts
    if table.bias is not None:
        arrays["bias"] = table.bias
    for name in arrays.keys() & {"words_offsets", "counts"}:
        arrays[name] = arrays[name].astype(np.min_scalar_type(arrays[name].max()).newbyteorder("<"))
    store.save(folder, KIND, VERSION, {"dimensions": table.matrix.shape[1]}, arrays)


def load_store(folder: PathName) -> VectorTable:
    with store.loading(folder, KIND, VERSION) as stored:
        arrays, dimensions = stored.arrays, stored.settings["dimensions"]
        words = list(PackedStrings.from_arrays(arrays, "words"))
        matrix = _restore(arrays["codes"], arrays["scales"])[:, :dimensions] if "codes" in arrays else arrays["matrix"]
        counts = arrays["counts"].astype(np.int64) if "counts" in arrays else None
        if matrix.dtype != np.float32 or matrix.shape != (len(words), dimensions):
            raise ValueError("its matrix does not fit its words")
        if counts is not None and counts.shape != (len(words),):
            raise ValueError("its counts do not fit its words")
        if "bias" in arrays and arrays["bias"].shape != (dimensions,):
            raise ValueError("its bias does not fit its matrix")
        if bad := unusable_rows(matrix):
            warn(f"{folder}: read as zeros, as their numbers are not finite: {name_entries(words, bad)}.")
            matrix = matrix.copy()
            matrix[bad] = 0
        return VectorTable(words, matrix, counts, arrays.get("bias"))


def load_codes(folder: PathName) -> Codes:
    """Of a quantised store with counts, without unpacking them."""
    with store.loading(folder, KIND, VERSION) as stored:
        words = PackedStrings.from_arrays(stored.arrays, "words")
        return Codes(words, stored.arrays["codes"], stored.settings["dimensions"], stored.arrays["counts"])


def _quantise(matrix: NDArray[np.float32]) -> dict[str, NDArray[np.generic]]:
    """Two numbers a byte, and for each row the scale that gives it back its length."""
    dimensions = matrix.shape[1]
    codes, scales = np.empty((len(matrix), -(-dimensions // 2)), np.uint8), np.empty(len(matrix), np.float32)
    for start in range(0, len(matrix), 1 << 14):
        rows = slice(start, start + (1 << 14))
        lengths = np.linalg.norm(matrix[rows], axis=1)
        standard = matrix[rows] / np.maximum(lengths, 1e-30)[:, None] * dimensions**0.5
        nearest = np.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, standard)
        scales[rows] = lengths / np.linalg.norm(LEVELS[nearest], axis=1)
        nearest = np.pad(nearest, [(0, 0), (0, dimensions % 2)])
        codes[rows] = nearest[:, ::2] << 4 | nearest[:, 1::2]
    return {"codes": codes, "scales": scales}


def _restore(codes: NDArray[np.uint8], scales: NDArray[np.float32]) -> NDArray[np.float32]:
    pairs = np.stack([LEVELS.repeat(16), np.tile(LEVELS, 16)], axis=1).view(np.uint64)[:, 0]
    matrix: NDArray[np.float32] = pairs[codes].view(np.float32)
    matrix *= scales[:, None]
    return matrix
