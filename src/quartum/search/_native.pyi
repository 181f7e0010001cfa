from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Rows = tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.float32]]

def merge_postings(weights: _Rows, postings: _Rows, documents: int, /) -> tuple[bytes, bytes, bytes]: ...
def best_documents(
    products: Sequence[tuple[_Rows, _Rows]], documents: int, top: int, /
) -> tuple[bytes, bytes, bytes]: ...
