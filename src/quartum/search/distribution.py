"""Whether two words occur in like passages, as forms of one word do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Of true pairs of forms, the share that is no closer than each share of random pairs, until a collection shows its own.
_RANDOM_SHARES = np.array([0, 0.5, 0.8, 0.9, 0.97, 0.99, 0.997, 1])
_FORM_SHARES = np.array([0, 0.3, 0.5, 0.6, 0.72, 0.82, 0.9, 1])
_ASSUMED_PAIRS = 100
# Common words are closer by chance, so a pair is compared with pairs that are about as common.
_FREQUENCY_BANDS = (2, 5, 15, 100)
_RANDOM_PAIRS, _RANDOM_PAIRS_PER_TERM = 50_000, 20
_SAME_COSINE = 0.005
_BLOCK = 2048


class Closeness(NamedTuple):
    share: NDArray[np.float64]
    """For each pair, the share of random pairs whose passages are less alike."""
    evidence: NDArray[np.float64]
    """The logarithm of how much likelier that share is for forms of one word than for unrelated words."""


def compare(
    pairs: NDArray[np.int32], trusted: NDArray[np.bool_], contexts: NDArray[np.float32], frequencies: NDArray[np.int64]
) -> Closeness:
    """`pairs` is two rows of term numbers. The `trusted` ones show how close true forms are in this collection."""
    drawn = np.random.default_rng(0).choice(pairs.ravel(), (2, min(_RANDOM_PAIRS, _RANDOM_PAIRS_PER_TERM * pairs.size)))
    drawn = drawn[:, drawn[0] != drawn[1]]
    chance, cosines = _cosines(drawn, contexts), _cosines(pairs, contexts)
    chance_bands, bands = _frequency_bands(drawn, frequencies), _frequency_bands(pairs, frequencies)
    closeness = Closeness(np.zeros(len(cosines)), np.zeros(len(cosines)))
    for band in np.unique(bands):
        inside, ranked = bands == band, np.sort(chance[chance_bands == band])
        # A pair gets a range of ranks. It is wide where many pairs tie or few were drawn, and so says little.
        low = np.searchsorted(ranked, cosines[inside] - _SAME_COSINE) / (len(ranked) + 1)
        high = (np.searchsorted(ranked, cosines[inside] + _SAME_COSINE) + 1) / (len(ranked) + 1)
        shares = _form_shares((low + high)[trusted[inside]] / 2)
        forms_within = np.interp(high, _RANDOM_SHARES, shares) - np.interp(low, _RANDOM_SHARES, shares)
        closeness.share[inside], closeness.evidence[inside] = low, np.log(forms_within / (high - low))
    return closeness


def _frequency_bands(pairs: NDArray[np.int32], frequencies: NDArray[np.int64]) -> NDArray[np.intp]:
    geometric_means = np.sqrt(frequencies[pairs].prod(axis=0))
    return np.asarray(np.digitize(geometric_means, _FREQUENCY_BANDS))


def _form_shares(ranks: NDArray[np.float64]) -> NDArray[np.float64]:
    """`_FORM_SHARES` revised by the ranks of this collection's trusted pairs among random ones."""
    seen = np.searchsorted(np.sort(ranks), _RANDOM_SHARES)
    return np.asarray((seen + _ASSUMED_PAIRS * _FORM_SHARES) / (len(ranks) + _ASSUMED_PAIRS))


def _cosines(pairs: NDArray[np.int32], contexts: NDArray[np.float32]) -> NDArray[np.float32]:
    cosines = np.empty(pairs.shape[1], np.float32)
    for start in range(0, len(cosines), _BLOCK):
        cosines[start : start + _BLOCK] = np.vecdot(*contexts[pairs[:, start : start + _BLOCK]])
    return cosines
