"""Whether two words occur in like passages, as forms of one word do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Of true pairs of forms, the share that is no closer than each share of random pairs.
_RANDOM_SHARES = (0, 0.5, 0.8, 0.9, 0.97, 0.99, 0.997, 1)
_FORM_SHARES = (0, 0.3, 0.5, 0.6, 0.72, 0.82, 0.9, 1)
# Common words are closer by chance, so a pair is compared with random pairs that are about as common.
_FREQUENCY_BANDS = (2, 5, 15, 100)
_RANDOM_PAIRS = 50_000
_SAME_COSINE = 0.005
_BLOCK = 2048


class Closeness(NamedTuple):
    share: NDArray[np.float64]
    """For each pair, the share of random pairs whose passages are less alike."""
    evidence: NDArray[np.float64]
    """The logarithm of how much likelier that share is for forms of one word than for unrelated words."""


def compare(
    left: NDArray[np.int32], right: NDArray[np.int32], contexts: NDArray[np.float32], frequencies: NDArray[np.int64]
) -> Closeness:
    def bands(a: NDArray[np.int32], b: NDArray[np.int32]) -> NDArray[np.intp]:
        return np.digitize(np.sqrt(frequencies[a] * frequencies[b]), _FREQUENCY_BANDS)

    words = np.concatenate([left, right])
    drawn = np.random.default_rng(0).choice(words, (2, min(_RANDOM_PAIRS, 20 * len(words))))
    first, second = drawn[:, drawn[0] != drawn[1]]
    chance, chance_bands = _cosines(first, second, contexts), bands(first, second)
    cosines, pair_bands = _cosines(left, right, contexts), bands(left, right)
    # A pair gets a range of ranks. It is wide where many pairs tie or few were drawn, and so says little.
    low, high = np.zeros(len(left)), np.ones(len(left))
    for band in np.unique(pair_bands):
        inside, ranked = pair_bands == band, np.sort(chance[chance_bands == band])
        low[inside] = np.searchsorted(ranked, cosines[inside] - _SAME_COSINE) / (len(ranked) + 1)
        high[inside] = (np.searchsorted(ranked, cosines[inside] + _SAME_COSINE) + 1) / (len(ranked) + 1)
    forms_within = np.interp(high, _RANDOM_SHARES, _FORM_SHARES) - np.interp(low, _RANDOM_SHARES, _FORM_SHARES)
    return Closeness(low, np.log(forms_within / (high - low)))


def _cosines(left: NDArray[np.int32], right: NDArray[np.int32], contexts: NDArray[np.float32]) -> NDArray[np.float32]:
    cosines = np.empty(len(left), np.float32)
    for start in range(0, len(left), _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines[block] = np.vecdot(contexts[left[block]], contexts[right[block]])
    return cosines
