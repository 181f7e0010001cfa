"""What the lengths and places of their affixes say about pairs of words, before anything is learned."""

import numpy as np
from numpy.typing import NDArray

from quartum.change.sorted_words import Pairs

LONG_STEM, _SHORT_AFFIX, _PART_OF_COMPOUND = 4, 3, 6


def may_be_forms(pairs: Pairs) -> NDArray[np.bool_]:
    """Leaves out equal spellings, and words that each have much besides what they share."""
    removed, added, stem = pairs["removed"], pairs["added"], pairs["stem"]
    short_affixes = (np.minimum(removed, added) <= _SHORT_AFFIX) & (removed + added <= stem + 1)
    other_ending = ~pairs["at_start"] & (np.maximum(removed, added) <= stem + _SHORT_AFFIX)
    return np.asarray((pairs["key"] != 0) & (one_holds_the_other(pairs) | short_affixes | other_ending))


def one_holds_the_other(pairs: Pairs) -> NDArray[np.bool_]:
    return np.asarray(np.minimum(pairs["removed"], pairs["added"]) == 0)


def is_compound(pairs: Pairs) -> NDArray[np.bool_]:
    return np.asarray(one_holds_the_other(pairs) & (pairs["stem"] >= _PART_OF_COMPOUND))


def need_no_analogy(pairs: Pairs) -> NDArray[np.bool_]:
    """The pairs that may be forms though no other pair has their change, such as a compound and its part."""
    removed, added, stem = pairs["removed"], pairs["added"], pairs["stem"]
    only_gains_a_short_affix = one_holds_the_other(pairs) & (removed + added <= stem)
    changed_at_both_edges = pairs["at_start"] & pairs["at_end"]
    long_stem = stem >= LONG_STEM + changed_at_both_edges - only_gains_a_short_affix
    return np.asarray(long_stem & ~pairs["inside"])


def differ_in_first_letter(pairs: Pairs) -> NDArray[np.bool_]:
    return np.asarray(pairs["at_start"] & ~pairs["at_end"] & (np.maximum(pairs["removed"], pairs["added"]) == 1))
