from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

TILE: int

def register_widths() -> list[int]: ...
def learn_windows(
    encoder: NDArray[np.float32],
    decoder: NDArray[np.float32],
    gates: NDArray[np.float32],
    paces: NDArray[np.float32],
    words: NDArray[np.int32],
    sampled: NDArray[np.int32],
    rate: float,
    gate_rate: float,
    register_width: int,
) -> None: ...

class ChunkCache:
    def __init__(self, most_bytes: int, /) -> None: ...
    def encode(self, text: str, tokenize: Callable[[list[str]], list[list[int]]], /) -> bytes: ...
    def clear(self) -> None: ...
