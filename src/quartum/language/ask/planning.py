"""Pick questions one by one, each the best given that the earlier ones will be answered."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from quartum.base.ranking import Floats
from quartum.language.ask.influence import Influence
from quartum.language.ask.sets import Numbers

SAMPLED = 24
"""A question's worth is summed over so many gaps of its word, as many of its cell, and as many of the rest."""
RECONSIDERED = 48
"""After each pick, so many of the best questions are valued again."""
SINGLE_PICKS = 25
"""Further down a long list, several questions are picked before any is valued again."""
_BATCH = 400


class Pick(NamedTuple):
    """A gap, and by how many its answer is expected to lower the number of wrong guesses."""

    gap: int
    own: float
    in_word: float
    in_cell: float
    elsewhere: float


def plan(influence: Influence, count: int) -> Iterator[Pick]:
    gaps = np.arange(len(influence.doubts))
    count, gains = min(count, len(gaps)), _gains(influence, gaps)
    is_open = np.ones(len(gaps), bool)
    while (done := len(gaps) - is_open.sum()) < count:
        best = np.argsort(np.where(is_open, -gains.sum(1), np.inf), kind="stable")[: min(RECONSIDERED, is_open.sum())]
        before, gains[best] = gains[best].sum(1), _gains(influence, best)
        best = best[np.argsort(-gains[best].sum(1), kind="stable")]
        if gains[best[0]].sum() < before[-1] - 1e-6:  # One that was not valued again may be better.
            continue
        for gap in best[: min(1 + done // SINGLE_PICKS, count - done)].tolist():
            yield Pick(gap, *gains[gap].tolist())
            influence.suppose_answered(gap)
            is_open[gap] = False


def _gains(influence: Influence, asked: Numbers) -> Floats:
    """A row for each question, with the four parts of a `Pick`."""
    words, cells = influence.words, influence.cells
    samples = [_sample(groups, influence.doubts) for groups in (words, cells, np.zeros_like(words))]
    gains = []
    for batch in np.split(asked, range(_BATCH, len(asked), _BATCH)):
        helped, weights = (np.stack([sample[part][batch] for sample in samples], axis=1) for part in (0, 1))
        same_word, same_cell = (one[helped] == one[batch, None, None] for one in (words, cells))
        counts = np.stack([~same_cell[:, 0], ~same_word[:, 1], ~(same_word | same_cell)[:, 2]], axis=1)
        shares = np.zeros(helped.shape, np.float32)
        shares[counts] = influence.shares(batch[counts.nonzero()[0]], helped[counts])
        gains.append(np.column_stack([influence.doubts[batch], shares.sum(2) * weights]))
    return np.concatenate(gains, dtype=np.float32)


def _sample(groups: Numbers, doubts: Floats) -> tuple[Numbers, Floats]:
    """For each gap, gaps of its group drawn evenly by their doubt, and how much doubt each of those stands for."""
    order, totals = np.argsort(groups, kind="stable"), np.bincount(groups, doubts)
    marks = (totals.cumsum() - totals)[:, None] + totals[:, None] * (np.arange(SAMPLED) + 0.5) / SAMPLED
    drawn = order[np.minimum(np.searchsorted(doubts[order].cumsum(dtype=float), marks), len(order) - 1)]
    return drawn[groups], (totals / SAMPLED).astype(np.float32)[groups]
