from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Indices = NDArray[np.int64]
_Equation = tuple[str, str, str]
_Moves = tuple[_Floats, _Floats, _Floats]

PLACE_FEATURES: int
MATCH_FEATURES: int
PLACE_OUTPUTS: int
MATCH_OUTPUTS: int

def best_paths(equation: _Equation, moves: _Moves, copies: _Floats, limit: int, /) -> list[tuple[str, float]]: ...
def expected_copies(equation: _Equation, moves: _Moves, /) -> _Floats: ...

class Matches:
    def __init__(self, equations: Sequence[_Equation], /) -> None: ...
    def inputs(self) -> tuple[_Floats, _Indices, _Floats, _Indices, _Indices]: ...
    def move_scores(self, equation: int, places: _Floats, matches: _Floats, /) -> _Moves: ...
    def losses(
        self, answers: Sequence[str], places: _Floats, matches: _Floats, /
    ) -> tuple[_Floats, _Floats, _Floats]: ...
