from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Starts = NDArray[np.int64]
_Numbers = NDArray[np.int32]
_Floats = NDArray[np.float32]
_Rows = tuple[_Starts, _Numbers, _Floats]
_GradedRows = tuple[_Rows, _Floats]

def sum_vectors(weights: _Rows, matrix: _Floats, /) -> _Floats: ...
def dot_products(pairs: _Rows, left: _Floats, right: _Floats, /) -> _Floats: ...
def find_terms(data: NDArray[np.uint8], offsets: _Starts, order: _Numbers, terms: Sequence[str], /) -> _Numbers: ...
def invert(
    tokens: _Numbers, starts: _Starts, terms: int, /
) -> tuple[_Starts, _Numbers, NDArray[np.uint16], _Numbers]: ...
def count_terms(tokens: _Numbers, starts: _Starts, terms: int, /) -> _Rows: ...
def find_phrase(
    tokens: _Numbers, starts: _Starts, sections: _Numbers, phrase: Sequence[Sequence[int]], /
) -> _Numbers: ...
def find_concepts(
    concepts: _Rows,
    grades: _Floats,
    starts: _Starts,
    sections: _Numbers,
    counts: NDArray[np.uint16],
    damping: _Floats,
    /,
) -> tuple[_Rows, _Floats, _Floats, _Floats]: ...
def best_sections(
    queries: _GradedRows, found: _GradedRows, sections: int, top: int, allowed: NDArray[np.bool_], groups: _Starts, /
) -> _Rows: ...
