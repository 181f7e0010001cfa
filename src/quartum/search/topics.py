"""What the compressed vectors add to a ranking by words."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from quartum.search.rows import Rows, dot_products, sum_vectors

Floats = NDArray[np.float32]

POOL = 100
"""How many of the best sections by words are ranked again by their vectors."""
LEAST_COSINE = 0.5
"""How near to the query a section must be, to be a hit with no word that matches."""
_FEEDBACK_TEMPERATURE = 0.07
_FAR_BEHIND = 8  # In temperatures. Such a section would have under a thousandth of the leader's say.


def add_topics(ranked: Rows, directions: Floats, vectors: Floats, gains: tuple[float, float], top: int) -> Rows:
    """The top sections after adding cosines with the query, and then with the leaders (relevance feedback)."""
    sizes = ranked.sizes
    filled = np.arange(max(sizes.max(), 1)) < sizes[:, None]
    sections, totals = np.zeros(filled.shape, np.int32), np.zeros(filled.shape, np.float32)
    sections[filled], totals[filled] = ranked.columns, ranked.values
    pools, in_pool = totals[:, :POOL], filled[:, :POOL]
    members = Rows.of(np.append(0, np.cumsum(np.minimum(sizes, POOL))), sections[:, :POOL][in_pool], pools[in_pool])
    pools[in_pool] += gains[0] * np.maximum(dot_products(members, directions, vectors), 0)
    # One clear leader gets all the weight and keeps its place, so feedback costs an exact question little.
    behind = (pools.max(axis=1, keepdims=True) - pools) / _FEEDBACK_TEMPERATURE
    leaders = np.exp(-np.minimum(behind, _FAR_BEHIND)) * (behind < _FAR_BEHIND)
    leaders /= leaders.sum(axis=1, keepdims=True)
    centres = sum_vectors(members._replace(values=leaders[in_pool]), vectors)
    pools[in_pool] += gains[1] * np.maximum(dot_products(members, centres, vectors), 0)
    order = np.arange(len(sizes))[:, None], _highest(totals, top)
    kept = filled[order]
    return Rows.of(np.append(0, np.cumsum(kept.sum(axis=1))), sections[order][kept], totals[order][kept])


def append_near(
    ranked: Rows, directions: Floats, vectors: Floats, top: int, allowed: NDArray[np.bool_], groups: NDArray[np.int64]
) -> Rows:
    """Where some sections match a word but fewer than `top`, those near the query follow: the nearest of each group."""
    sizes = ranked.sizes
    short = np.flatnonzero((sizes > 0) & (sizes < top) & directions.any(axis=1))
    if not len(short):
        return ranked
    entries = [(ranked.row_numbers(), ranked.columns, ranked.values)]
    ends = list(pairwise(ranked.starts.tolist()))
    for query, cosines in zip(short.tolist(), directions[short] @ vectors.T, strict=True):
        start, end = ends[query]
        near = np.flatnonzero((cosines * allowed if len(allowed) else cosines) >= LEAST_COSINE)
        listed = np.append(ranked.columns[start:end], near[np.argsort(-cosines[near], kind="stable")])
        firsts = np.unique(groups.searchsorted(listed, "right") if len(groups) else listed, return_index=True)[1]
        added = listed[np.sort(firsts)[end - start : top]].astype(np.int32)
        entries.append((np.full(len(added), query), added, ranked.values[end - 1] * np.minimum(cosines[added], 1)))
    queries, sections, scores = map(np.concatenate, zip(*entries, strict=True))
    return Rows.from_entries(queries, sections, scores, len(sizes))


def _highest(scores: Floats, top: int) -> NDArray[np.int64]:
    """The places of each row's highest scores, none of which is negative. A stable `argsort` is far slower."""
    last = (1 << 32) - 1
    keys = scores.view(np.int32).astype(np.int64) << 32 | (last - np.arange(scores.shape[1]))
    return np.asarray(last - (np.sort(keys)[:, : -top - 1 : -1] & last))
