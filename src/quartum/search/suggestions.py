""" "Did you mean": the terms that are a slip of the keys away from a word that no document has."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from quartum.search.contents import Contents
from quartum.search.queries import WILDCARD
from quartum.search.shapes import shape_of
from quartum.search.terms import locate, words

SHORTEST, TWO_SLIPS_FROM = 3, 8
_SURE_FORM = 0.9


class Speller:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def corrected(self, query: str, typed: Iterable[str]) -> str | None:
        """The query with each slip among its `typed` terms put right, or None if it has none."""
        corrections: dict[str, str] = {}
        for term in dict.fromkeys(term for term in typed if not term.endswith(WILDCARD)):
            missing = [word for word in words(term) if self._is_missing(word)]
            if missing and self._is_missing(term) and (nearest := self._nearest(term)):
                corrections[term] = nearest
            elif missing != [term]:
                corrections |= {word: nearest for word in missing if (nearest := self._nearest(word))}
        corrected, done = "", 0
        for term, start, end in sorted(locate(query, corrections), key=lambda place: (place[1], -place[2])):
            if start >= done:
                corrected, done = corrected + query[done:start] + corrections[term], end
        return corrected + query[done:] if done else None

    def _is_missing(self, term: str) -> bool:
        """Whether no document has it in any spelling, and it is written in letters: a near number is another one."""
        variants = np.array(self._contents.forms.variants(term), np.int32)
        has_letters = not set(shape_of(term)).isdisjoint("aok")
        return has_letters and not self._contents.postings.frequencies_of(variants).any()

    def _nearest(self, term: str) -> str | None:
        """By the fewest letters added, dropped, changed or swapped, and then the commonest."""
        from rapidfuzz.distance import OSA  # Here, so that a search that needs none does not pay for the import.

        contents = self._contents
        forms = contents.forms_of([term], contents.vocabulary.numbers([term]))
        found = contents.postings.frequencies_of(forms.columns) > 0
        has_sure_form = forms.values[found].max(initial=0) >= _SURE_FORM
        has_synonym = contents.synonyms is not None and len(contents.synonyms.of([term]).columns) > 0
        if len(term) < SHORTEST or has_sure_form or has_synonym:
            return None
        slips = 1 + (len(term) >= TWO_SLIPS_FROM)
        # A word that has forms is most likely right, unless one of those is near it.
        numbers = forms.columns if found.any() else self._within_reach(term, slips)
        frequencies = contents.postings.frequencies_of(numbers).tolist()
        ranked = (
            (OSA.distance(term, other, score_cutoff=slips), -frequency, other)
            for other, frequency in zip(contents.vocabulary.terms.take(numbers), frequencies, strict=True)
            if frequency
        )
        distance, _, nearest = min(ranked, default=(slips + 1, 0, ""))
        return nearest if distance <= slips else None

    def _within_reach(self, term: str, slips: int) -> NDArray[np.int32]:
        """The numbers of the terms that have about its length and its letters: few, and all that can be near."""
        lengths, letters = self._sketches
        own = np.bitwise_or.reduce(_bits(np.array([*map(ord, term)], np.uint32)))
        alike = (np.bitwise_count(letters & ~own) <= slips) & (np.bitwise_count(own & ~letters) <= slips)
        return np.flatnonzero(alike & (np.abs(lengths - len(term)) <= slips)).astype(np.int32)

    @cached_property
    def _sketches(self) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """Each term's length, and a set of its letters in bits."""
        points, starts = self._contents.vocabulary.terms.characters()
        bits = np.append(_bits(points), np.uint32(0))  # The last term may have been erased.
        return np.diff(starts), np.bitwise_or.reduceat(bits, starts[:-1])


def _bits(points: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return np.uint32(1) << (points & np.uint32(31))
