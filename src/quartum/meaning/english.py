"""The shipped English vectors, as the source that joins when all the terms are common English words."""

from functools import cache

from quartum.meaning.source import MeaningSource

COMMON_WORDS = 30_000
"""The alphabetic ones among so many of the commonest words are in `models/en/common.txt`."""


@cache
def english_vectors() -> MeaningSource:
    return MeaningSource("en")
