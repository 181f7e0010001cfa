from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Rows = tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.float32]]

def merge_postings(weights: _Rows, postings: _Rows, documents: int, /) -> tuple[bytes, bytes, bytes]: ...
def best_documents(
    products: Sequence[tuple[_Rows, _Rows]], documents: int, top: int, /
) -> tuple[bytes, bytes, bytes]: ...
def sort_spellings(symbols: NDArray[np.uint32], offsets: NDArray[np.int64], /) -> tuple[bytes, bytes, bytes]: ...

class Relatives:
    def __init__(
        self,
        symbols: NDArray[np.uint32],
        offsets: NDArray[np.int64],
        starts: NDArray[np.int32],
        insides: NDArray[np.int32],
        frames: NDArray[np.int32],
        /,
    ) -> None: ...
    def find(self, symbols: NDArray[np.uint32], offsets: NDArray[np.int64], /) -> bytes: ...
