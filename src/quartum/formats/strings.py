"""A list of strings as two arrays, so that the store can map it and a reader decodes only what it asks for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class PackedStrings:
    data: NDArray[np.uint8]
    """All the strings in UTF-8, end to end."""
    offsets: NDArray[np.int64]
    """Where each starts, and where the last ends."""

    @classmethod
    def pack(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode() for string in strings]
        offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str) -> Self:
        return cls(arrays[name], arrays[f"{name}_offsets"])

    def to_arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {name: self.data, f"{name}_offsets": self.offsets}

    def characters(self) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        """The code points of all the strings end to end, and where each string starts among those."""
        later_bytes = np.flatnonzero(self.data & 0xC0 == 0x80)
        points = np.frombuffer(self.data.tobytes().decode().encode("utf-32-le"), "<u4").astype(np.uint32, copy=False)
        return points, self.offsets - later_bytes.searchsorted(self.offsets).astype(np.int64)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.data[self.offsets[index] : self.offsets[index + 1]].tobytes().decode()

    def take(self, indexes: NDArray[np.integer]) -> list[str]:
        """Several strings, faster than one at a time."""
        data, starts, ends = self.data.data, self.offsets[indexes].tolist(), self.offsets[indexes + 1].tolist()
        return [str(data[start:end], "utf-8") for start, end in zip(starts, ends, strict=True)]

    def __iter__(self) -> Iterator[str]:
        data = self.data.tobytes()
        return (data[start:end].decode() for start, end in pairwise(self.offsets.tolist()))
