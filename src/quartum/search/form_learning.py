"""Learning which of a collection's common terms are forms of each other."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.change.index import ChangeIndex
from quartum.change.sorted_words import Pairs
from quartum.search.affixes import may_be_forms
from quartum.search.distribution import compare
from quartum.search.form_model import FormModel, likely_by_spelling
from quartum.search.rows import Rows

MOST_FORMS = 32
CROWDED = 100_000
"""From so many terms on, the common ones are also compared among themselves."""
_BLOCK = 2048


def learn_forms(
    changes: ChangeIndex, contexts: NDArray[np.float32], frequencies: NDArray[np.int64], progress: Progress
) -> tuple[FormModel, Rows, NDArray[np.float16]]:
    """The model; for each term that has a context, the probability of each of its forms; and their closeness."""
    common = len(contexts)
    pairs, with_rare = _find_pairs(changes, common, progress)
    numbers = np.array([pairs["source"], pairs["target"]])
    shares, evidence = compare(numbers, likely_by_spelling(pairs), contexts, frequencies)
    model = FormModel.fit(pairs, evidence, len(frequencies))
    chances = model.standing(pairs, model.log_odds(pairs, True) + evidence)
    standing = np.flatnonzero(chances)
    entries = [(*each[:, standing], chances[standing], shares[standing]) for each in (numbers, numbers[::-1])]
    for block in with_rare:
        chances = model.standing(block, model.log_odds(block, False))
        kept = likeliest(block["source"], chances)
        entries.append((block["source"][kept], block["target"][kept], chances[kept], np.full(len(kept), np.nan)))
    terms, forms, chances, closeness = map(np.concatenate, zip(*entries, strict=True))
    kept = likeliest(terms, chances)
    return model, Rows.from_entries(terms[kept], forms[kept], chances[kept], common), closeness[kept].astype(np.float16)


def relatives(changes: ChangeIndex, spellings: Iterable[str]) -> Pairs:
    """Each bare spelling with the terms that could be its other forms."""
    pairs = changes.relatives(spellings)
    return pairs.compress(may_be_forms(pairs))


def likeliest(sources: NDArray[np.integer], chances: NDArray[np.floating]) -> NDArray[np.intp]:
    """The places of the pairs that stand as forms, term by term and likeliest first."""
    likely = np.flatnonzero(chances)
    ranked = likely[np.lexsort((-chances[likely], sources[likely]))]
    rank_within_source = np.arange(len(ranked)) - np.searchsorted(sources[ranked], sources[ranked])
    return ranked[rank_within_source < MOST_FORMS]


def _find_pairs(changes: ChangeIndex, common: int, progress: Progress) -> tuple[Pairs, list[Pairs]]:
    """The pairs of two common terms, each once; and in blocks, those of a common term and a rare one."""
    among_common, with_rare = [], []
    # Only a word's nearest neighbours in spelling are looked at. In a huge vocabulary, most of those are rare.
    is_crowded = len(changes) > CROWDED
    indexes = [changes, ChangeIndex.numbered(map(changes.word, range(common)))] if is_crowded else [changes]
    for start in range(0, max(common, 1), _BLOCK):
        spellings = list(map(changes.word, range(start, min(start + _BLOCK, common))))
        for index in indexes:
            block = relatives(index, spellings)
            block["source"] += start
            among_common.append(block.compress(block["target"] < common))
            with_rare.append(block.compress(block["target"] >= common))
        progress("Finding word forms", start + len(spellings), common)
    pairs = np.concatenate(among_common)
    among_common.clear()
    first, second = pairs["source"].astype(np.int64), pairs["target"]
    _, firsts = np.unique(np.minimum(first, second) << 32 | np.maximum(first, second), return_index=True)
    return pairs.take(firsts), with_rare
