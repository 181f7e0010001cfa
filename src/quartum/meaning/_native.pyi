from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

TILE: int
SCANNED_TOGETHER: int

def register_widths() -> list[int]: ...
def learn_windows(
    encoder: NDArray[np.float32],
    decoder: NDArray[np.float32],
    gates: NDArray[np.float32],
    rate_scales: NDArray[np.float32],
    words: NDArray[np.int32],
    sampled: NDArray[np.int32],
    rate: float,
    gate_rate: float,
    tiles_per_gate_step: int,
    register_width: int,
) -> None: ...
def products_with_rows(
    matrix: NDArray[np.float32], rows: NDArray[np.intp], vectors: NDArray[np.float32]
) -> NDArray[np.float32]: ...

class ChunkCache:
    def __len__(self) -> int: ...
    def encode(self, text: str, tokenize: Callable[[list[str]], list[list[int]]], /) -> NDArray[np.int32]: ...
    def clear(self) -> None: ...

class UnitRows:
    def __init__(self, bytes: NDArray[np.uint8], centre: NDArray[np.float32], levels: NDArray[np.float32]) -> None: ...
    def gather(self, rows: NDArray[np.intp], out: NDArray[np.float32]) -> None: ...

class Scanner:
    def __init__(self, rows: UnitRows, costs: NDArray[np.float32], /) -> None: ...
    def nearest(
        self,
        targets: NDArray[np.float32],
        allowances: NDArray[np.float32],
        weight: float,
        count: int,
        register_width: int,
        /,
    ) -> NDArray[np.intp]: ...

class NumberedWords:
    def __init__(self, characters: NDArray[np.uint32], offsets: NDArray[np.int64]) -> None: ...
    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> str: ...
    def distinct(self) -> int: ...
    def row(self, word: str, /) -> int: ...
