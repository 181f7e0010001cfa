"""The window autoencoder at scale, a form of CBOW with a weight for each position and a sampled softmax.

1. The middle word is hidden. The window's code is the sum of the other words' encoder rows, each multiplied by a
   learned gate for its place.
2. The decoder must pick the hidden word in a softmax with 16 sampled ones. A tile of 16 windows shares one sample, so
   the arithmetic stays in the cache.
3. A word's vector is the sum of its encoder and decoder rows, centred and partly whitened.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from quartum.base.parallel import ordered_map
from quartum.base.progress import Progress
from quartum.formats.spool import Spool
from quartum.meaning import _native
from quartum.meaning.counting import LINE_END
from quartum.meaning.distances import centred, partly_whitened

Ids = NDArray[np.int32]
_Batch = tuple[NDArray[np.int64], float, np.random.Generator]
"""Where its pieces of text start, the share of training that remains, and its own random numbers."""

RATE = 0.3
GATE_RATE = 0.04
TILES_PER_GATE_STEP = 8
"""Every window uses the same gates, so one tile of windows in this many teaches them enough."""
COMMON_SHARE = 1e-4
COMMON_COUNT = 50
"""A word is common past this share of the text, and this count."""
_LONGEST_PIECE = 2048
_PIECES_IN_BATCH = 64


class WindowModel:
    """An encoder and a decoder with a row for each word, and a gate for each place in the window."""

    def __init__(self, counts: NDArray[np.int64], *, dimensions: int, window: int, seed: int) -> None:
        self._dimensions = dimensions
        self._rng = np.random.default_rng(seed)
        self._encoder = _aligned_zeros(len(counts), dimensions)
        self._decoder = _aligned_zeros(len(counts), dimensions)
        self._gates = _aligned_zeros(2 * window + 1, dimensions)
        self._encoder[:, :dimensions] = (self._rng.random((len(counts), dimensions), np.float32) - 0.5) * 0.06
        self._gates[:] = 1
        # Common words say little each time, so most of their occurrences are skipped. Rare ones learn in longer steps.
        common = max(COMMON_SHARE * counts.sum(), COMMON_COUNT)
        self._kept_shares = np.sqrt(common / np.maximum(counts, common)).astype(np.float32)
        self._rate_scales = ((1 + counts * self._kept_shares / 50) ** -0.35).astype(np.float32)
        self._sampling_table = _sampling_table(counts.astype(np.float64) ** 0.75)

    def train(self, text: Spool, rows: Ids, *, epochs: float, threads: Executor, progress: Progress) -> None:
        """`rows` gives the row of each id in the text, or -1 for a word to pass over."""
        kept_shares = np.append(np.where(rows < 0, 0, self._kept_shares[rows]), np.float32(1))
        rows = np.append(rows, np.int32(LINE_END))
        size = len(text)
        piece = int(np.clip(size // 1024, 256, _LONGEST_PIECE))
        line_end = np.array([LINE_END], np.int32)
        starts = np.arange(0, size, piece)
        batches = -(-len(starts) // _PIECES_IN_BATCH)
        steps = round(epochs * batches)

        def draw_batches() -> Iterator[_Batch]:
            """Pieces come in a new order each time, so that the corpus's last topic does not dominate."""
            for first in range(0, steps, batches):
                shuffled = np.array_split(self._rng.permutation(starts), batches)
                for step, piece_starts in enumerate(shuffled[: steps - first], first):
                    yield piece_starts, 1 - step / steps, self._rng.spawn(1)[0]

        def learn_batch(batch: _Batch) -> None:
            piece_starts, remaining, rng = batch
            pieces = (text[start : start + piece] for start in piece_starts.tolist())
            ids = np.concatenate([part for one in pieces for part in (one, line_end)])
            kept = np.flatnonzero(rng.random(len(ids), np.float32) < kept_shares.take(ids))
            self._learn(rows.take(ids.take(kept)), remaining, rng)

        with closing(ordered_map(learn_batch, draw_batches(), threads)) as finished:
            for done, _ in enumerate(finished, 1):
                progress("Training", done, steps)

    def word_vectors(self, threads: Executor) -> NDArray[np.float32]:
        """Encoder and decoder each see a word from one side, with noise of their own; their sum is better than both."""
        both, decoder = threads.map(centred, (rows[:, : self._dimensions] for rows in (self._encoder, self._decoder)))
        both += decoder
        del decoder
        return partly_whitened(centred(both))

    def _learn(self, words: Ids, remaining: float, rng: np.random.Generator) -> None:
        sampled = self._sampling_table.take(rng.integers(len(self._sampling_table), size=len(words) + _native.TILE))
        # Threads that wrote to one set of gates would wait on each other, so each changes a copy.
        before, gates = self._gates.copy(), _aligned_zeros(*self._gates.shape)
        gates[:] = before
        rates = RATE * remaining, GATE_RATE * remaining
        widest = _native.register_widths()[-1]
        _native.learn_windows(
            self._encoder, self._decoder, gates, self._rate_scales, words, sampled, *rates, TILES_PER_GATE_STEP, widest
        )
        self._gates += gates - before


def _sampling_table(weights: NDArray[np.float64]) -> Ids:
    """Each word as often as its weight calls for, so that a uniform draw from the table is a weighted one."""
    ends = np.cumsum(weights) / weights.sum() * (8 * len(weights) + 1024)
    return np.repeat(np.arange(len(weights), dtype=np.int32), np.diff(ends.astype(int), prepend=0))


def _aligned_zeros(rows: int, columns: int) -> NDArray[np.float32]:
    """Rows padded to whole cache lines of 16 floats, each starting on one."""
    width = -(-columns // 16) * 16
    numbers = np.zeros(rows * width + 16, np.float32)
    start = -numbers.ctypes.data % 64 // 4
    return numbers[start : start + rows * width].reshape(rows, width)
