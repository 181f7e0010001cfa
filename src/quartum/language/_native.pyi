from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quartum.language.candidates import Question
from quartum.language.settings import Settings

BETWEEN_TERMS: str
VOTE_MEASURES: list[str]
MEASURES: list[str]
REASON_KINDS: list[str]

class Table:
    def __init__(
        self,
        texts: Sequence[str],
        words: Sequence[int],
        cells: Sequence[int],
        features: Sequence[Sequence[int]],
        vowels: str,
        sample: Sequence[str],
        attributes: Sequence[Sequence[int]] = (),
        /,
    ) -> None: ...

class Transducer:
    def __init__(
        self, alphabet: str, contexts: NDArray[np.uint64], actions: NDArray[np.uint8], values: NDArray[np.float32], /
    ) -> None: ...
    def parts(self) -> tuple[str, NDArray[np.uint64], NDArray[np.uint8], NDArray[np.float32]]: ...
    def log_probability(self, table: Table, lemma: str, cell: int, form: str, /) -> float: ...

class Trainer:
    def __init__(self, table: Table, rows: Sequence[int], most_added: int, /) -> None: ...
    @property
    def pairs(self) -> int: ...
    def train(self, count: int, learning_rate: float, /) -> None: ...
    def finish(self) -> Transducer: ...

class Predictor:
    def __init__(self, table: Table, settings: Settings, transducer: Transducer | None) -> None: ...
    def predict(
        self, questions: list[Question], /
    ) -> tuple[list[int], list[str], NDArray[np.float32], list[str], list[int]]: ...

class Tagger:
    def __init__(self, table: Table, cells_tried: int, lookalikes: int, partners: int, /) -> None: ...
    def relate(self, a: str, b: str, /) -> list[tuple[int, int, float, float, bool]]: ...
    def knows(self, a: str, b: str, /) -> bool: ...
    def resemblance(self, text: str, cell: int, /) -> float: ...
