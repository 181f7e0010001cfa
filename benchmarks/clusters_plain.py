"""Clusters in plain Python: group the pairs by count difference, then verify and split the groups.

The baseline of the benchmark. It follows the definition in docs/clusters.md and shares no code with the product.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, takewhile
from operator import eq

Ratio = tuple[int, int]
Graph = list[set[int]]


@cache
def distance(a: str, b: str) -> int:
    row = [0] * (len(b) + 1)
    for x in a:
        diagonal = 0
        for j, y in enumerate(b, 1):
            diagonal, row[j] = row[j], diagonal + 1 if x == y else max(row[j], row[j - 1])
    return len(a) + len(b) - 2 * row[-1]


def plain_clusters(
    words: Sequence[str], min_size: int, max_overlap: int, group_pairs: Callable[[Sequence[str]], Iterable[list[Ratio]]]
) -> list[tuple[tuple[str, str], ...]]:
    clusters = []
    for group in group_pairs(words):
        if len(group) < min_size:
            continue
        by_distance = defaultdict(list)
        for left, right in group:
            by_distance[distance(words[left], words[right])].append((left, right))
        for ratios in by_distance.values():
            if len(ratios) >= min_size:
                clusters += split(words, ratios, min_size, max_overlap)
    return clusters


def group_by_counters(words: Sequence[str]) -> Iterable[list[Ratio]]:
    counts = [Counter(sorted(word)) for word in words]
    groups = defaultdict(list)
    for left, right in combinations(range(len(words)), 2):
        lost = "".join((counts[left] - counts[right]).elements())
        gained = "".join((counts[right] - counts[left]).elements())
        if lost <= gained:
            groups[lost, gained].append((left, right))
        if lost >= gained:
            groups[gained, lost].append((right, left))
    return groups.values()


def group_by_integers(words: Sequence[str]) -> Iterable[list[Ratio]]:
    """A tuned variant: a word's counts are packed into one integer, so that a difference is one subtraction."""
    digit = {symbol: 1 << (8 * place) for place, symbol in enumerate(Counter("".join(words)))}
    packed = [sum(digit[symbol] for symbol in word) for word in words]
    groups = defaultdict(list)
    for left, right in combinations(range(len(words)), 2):
        difference = packed[right] - packed[left]
        if difference >= 0:
            groups[difference].append((left, right))
        if difference <= 0:
            groups[-difference].append((right, left))
    return groups.values()


def split(
    words: Sequence[str], ratios: list[Ratio], min_size: int, max_overlap: int
) -> Iterator[tuple[tuple[str, str], ...]]:
    left, right = ratios[0]
    mirrored = sorted(words[left]) == sorted(words[right])
    step = 1 if (len(words[left]), left) < (len(words[right]), right) else -1
    pairs = [(words[left], words[right])[::step] for left, right in ratios]
    graph: Graph = [set() for _ in pairs]
    for (i, (a, b)), (j, (c, d)) in combinations(enumerate(pairs), 2):
        if distance(a, c) == distance(b, d):
            graph[i].add(j)
            graph[j].add(i)

    def upright(clique: list[int]) -> list[int]:
        return min(sorted(clique), sorted(vertex ^ mirrored for vertex in clique))

    every = maximal_cliques(graph, [], set(range(len(graph))), set(), min_size)
    cliques = list(islice((clique for clique in every if sorted(clique) == upright(clique)), max_overlap + 1))
    if len(cliques) > max_overlap:
        cliques = list(islice(cover(graph, count_alike(pairs), min_size, mirrored), max_overlap))
    return (tuple(pairs[vertex] for vertex in upright(clique)) for clique in cliques)


def maximal_cliques(
    graph: Graph, members: list[int], candidates: set[int], tried: set[int], min_size: int
) -> Iterator[list[int]]:
    if len(members) + len(candidates) < min_size:
        return
    if not candidates and not tried:
        yield members
        return
    pivot = max(candidates | tried, key=lambda vertex: len(candidates & graph[vertex]))
    for vertex in candidates - graph[pivot]:
        yield from maximal_cliques(
            graph, [*members, vertex], candidates & graph[vertex], tried & graph[vertex], min_size
        )
        candidates.remove(vertex)
        tried.add(vertex)


def count_alike(pairs: Sequence[tuple[str, str]]) -> list[int]:
    def swap(a: str, b: str) -> tuple[str, str]:
        shared = sum(1 for _ in takewhile(bool, map(eq, a, b)))
        return a[shared:], b[shared:]

    swaps = [(swap(a, b), swap(a[::-1], b[::-1])) for a, b in pairs]
    endings, beginnings = map(Counter, zip(*swaps, strict=True))
    return [max(endings[ending], beginnings[beginning]) for ending, beginning in swaps]


def cover(graph: Graph, weights: list[int], min_size: int, mirrored: bool) -> Iterator[list[int]]:
    order = sorted(range(len(graph)), key=lambda vertex: (-weights[vertex], -len(graph[vertex])))
    covered: set[int] = set()
    for seed in order:
        if seed in covered:
            continue
        clique, candidates = [seed], graph[seed]
        for vertex in sorted(order, key=covered.__contains__):
            if vertex in candidates:
                clique.append(vertex)
                candidates = candidates & graph[vertex]
        if len(clique) >= min_size:
            covered.update(clique, (vertex ^ mirrored for vertex in clique))
            yield clique
