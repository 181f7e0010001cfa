from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class Vocabulary:
    def __init__(self, words: list[str], /) -> None: ...
    def count_anagram_ratios(self) -> int: ...
    def group_size(self, left: int, right: int, /) -> int: ...
    def clusters(
        self,
        part: int,
        parts: int,
        min_size: int,
        max_overlap: int,
        max_ratios: int,
        max_steps: int,
        least_wanted: int,
        focus: int | None,
        round: tuple[int, int, int, int],
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint8], NDArray[np.uint32]]: ...
    def agreeing_rows(self, rows: Sequence[Sequence[int | None]], /) -> list[int]: ...
