from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

TILE: int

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

class ChunkCache:
    def __len__(self) -> int: ...
    def encode(self, text: str, tokenize: Callable[[list[str]], list[list[int]]], /) -> NDArray[np.int32]: ...
    def clear(self) -> None: ...
