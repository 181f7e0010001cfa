"""Learning which of a collection's common terms are forms of each other."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.change.index import ChangeIndex
from quartum.change.sorted_words import Pairs
from quartum.search.distribution import compare
from quartum.search.form_model import FormModel, likely_by_spelling, may_be_forms, probability
from quartum.search.rows import Rows

LEAST_PROBABILITY = 0.1
MOST_FORMS = 32
_BLOCK = 2048


def learn_forms(
    changes: ChangeIndex, contexts: NDArray[np.float32], frequencies: NDArray[np.int64], progress: Progress
) -> tuple[FormModel, Rows, NDArray[np.float16]]:
    """The model; for each term that has a context, the probability of each of its forms; and their closeness."""
    common = len(contexts)
    blocks = list(_pairs_of_common_terms(changes, common, progress))
    distinct, places = _distinct_pairs(blocks, common)
    numbers = np.array([distinct["source"], distinct["target"]])
    shares, evidence = compare(numbers, likely_by_spelling(distinct), contexts, frequencies)
    model = FormModel.fit(distinct, evidence, len(frequencies))
    entries = []
    for block, own_places in zip(blocks, places, strict=True):
        fitted = block["target"] < common
        odds, closeness = model.log_odds(block, fitted), np.full(len(block), np.nan, np.float16)
        odds[fitted] += evidence[own_places]
        closeness[fitted] = shares[own_places]
        chances = probability(odds)
        kept = likeliest(block["source"], chances)
        entries.append((block["source"][kept], block["target"][kept], chances[kept], closeness[kept]))
    terms, forms, chances, closeness = map(np.concatenate, zip(*entries, strict=True))
    return model, Rows.from_entries(terms, forms, chances, common), closeness


def relatives(changes: ChangeIndex, spellings: Iterable[str]) -> Pairs:
    """Each bare spelling with the terms that could be its other forms."""
    pairs = changes.relatives(spellings)
    return pairs.compress(may_be_forms(pairs))


def likeliest(sources: NDArray[np.integer], chances: NDArray[np.floating]) -> NDArray[np.intp]:
    """The places of the pairs that stand as forms, term by term and likeliest first."""
    likely = np.flatnonzero(chances > LEAST_PROBABILITY)
    ranked = likely[np.lexsort((-chances[likely], sources[likely]))]
    rank_within_source = np.arange(len(ranked)) - np.searchsorted(sources[ranked], sources[ranked])
    return ranked[rank_within_source < MOST_FORMS]


def _pairs_of_common_terms(changes: ChangeIndex, common: int, progress: Progress) -> Iterator[Pairs]:
    """In blocks, of which there is at least one."""
    for start in range(0, max(common, 1), _BLOCK):
        end = min(start + _BLOCK, common)
        block = relatives(changes, map(changes.word, range(start, end)))
        block["source"] += start
        progress("Finding word forms", end, common)
        yield block


def _distinct_pairs(blocks: list[Pairs], common: int) -> tuple[Pairs, list[NDArray[np.intp]]]:
    """The pairs of two common terms, and for each block the places of its own among them.

    A pair is mostly found from both of its words, and must count once.
    """
    parts = [block.compress(block["target"] < common) for block in blocks]
    cuts, pairs = np.cumsum([len(part) for part in parts])[:-1], np.concatenate(parts)
    del parts
    first, second = pairs["source"].astype(np.int64), pairs["target"]
    keys = np.minimum(first, second) << 32 | np.maximum(first, second)
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return pairs.take(firsts), np.split(places, cuts)
