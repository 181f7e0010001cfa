"""Rankings as the lines of a TREC run."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import numpy as np


def run_lines(query: str, hits: Iterable[tuple[str, float]], tag: str) -> Iterator[str]:
    """A line for each id and score, best first, with equal scores lowered just enough to keep their order.

    trec_eval ignores the ranks, and sorts by score and then by id, backwards. Up to 9.0.8 its scores are 32-bit floats.
    """
    lowest = np.float32(-np.inf)
    written = np.float32(np.inf)
    for rank, (id, score) in enumerate(hits, 1):
        written = min(np.float32(score), np.nextafter(written, lowest))
        yield f"{_one_column(query)} Q0 {_one_column(id)} {rank} {float(written):.9g} {tag}"


def _one_column(id: str) -> str:
    """An id with its white space percent-encoded."""
    return re.sub(r"\s", lambda blank: quote(blank[0]), id)
