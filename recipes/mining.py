"""Mine relations between words from a text and its vectors. The labels are the model's, and some are wrong."""

import random
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Indel

from quartum import ChangeIndex
from quartum.meaning.distances import unit
from quartum.meaning.space import Space
from recipes.equations import Pairs

Steps = list[tuple[int, int]]

_SHORTEST_STEM, _LONGEST_AFFIX, _LONGEST_REMOVED = 3, 5, 3
_MOST_WITH_STEM, _MOST_CHANGES, _LEAST_PAIRS, _LEAST_RELATION = 60, 10_000, 10, 25
_SAME_MEANING, _RELATED, _PARALLEL, _ROUGHLY_PARALLEL = 0.65, 0.35, 0.48, 0.15  # Cosines.
_LEAST_RELATED_SHARE, _MOST_OVERLAP = 0.45, 0.3
_RELIABLE_WORDS = 35_000  # Rarer words owe so much of their vectors to spelling that any two alike seem related.
_COMMON_WORDS = 9000
_NEIGHBORS = 16


def spelled_relations(space: Space, attested: list[str]) -> list[list[Pairs]]:
    """Changes of an ending or a start that mean one thing, joined where they mean the same, as -ed, -d and -ied do.

    `attested` has the text's rarer words too, so some pairs end in a word that has no vector.
    """
    index, relations = ChangeIndex(filter(str.isalpha, attested)), []
    for at_start in (False, True):
        rules = _meaningful(space, _recurring(index, at_start))
        directions = unit(np.array([direction for direction, _ in rules]))
        free = np.ones(len(rules), bool)
        for leader, direction in enumerate(directions):
            if free[leader]:
                alike = np.flatnonzero(free & (directions @ direction > _SAME_MEANING))
                members = _complementary({member: rules[member][1] for member in alike.tolist()})
                free[members] = False
                relations.append([rules[member][1] for member in members])
    return [changes for changes in relations if sum(map(len, changes)) >= _LEAST_RELATION]


def _complementary(changes: dict[int, Pairs]) -> list[int]:
    """The changes that are in complementary distribution: few words take two of them, or come from two."""
    chosen, sources, targets = [], set(), set()
    for number, pairs in changes.items():
        if sum(source in sources or target in targets for source, target in pairs) <= _MOST_OVERLAP * len(pairs):
            chosen.append(number)
            sources.update(source for source, _ in pairs)
            targets.update(target for _, target in pairs)
    return chosen


def _recurring(index: ChangeIndex, at_start: bool) -> list[Pairs]:
    """The pairs of each change that adds a prefix, or that changes an ending and hardly shortens. Commonest first."""
    removable, lengths = 0 if at_start else _LONGEST_REMOVED, index.lengths[:_RELIABLE_WORDS].tolist()
    stems = [
        (word, max(size - removable, _SHORTEST_STEM)) for word, size in enumerate(lengths) if size >= _SHORTEST_STEM
    ]
    found = []
    for change, _ in index.affix_changes(
        stems, at_start=at_start, longest_affix=_LONGEST_AFFIX, most_words=_MOST_WITH_STEM, top=_MOST_CHANGES
    ):
        removed, added = len(change.affix.removed), len(change.affix.added)
        if removed <= added + 1:
            found.append([pair for pair in index.pairs(change) if len(pair[0]) - removed >= _SHORTEST_STEM])
    return sorted((pairs for pairs in found if len(pairs) >= _LEAST_PAIRS), key=len, reverse=True)


def _meaningful(space: Space, changes: list[Pairs]) -> list[tuple[np.ndarray, Pairs]]:
    """The direction and the fitting pairs of each change whose words are related in meaning."""
    rules = []
    for pairs in changes:
        rows = np.array([[space.words.row(word) for word in pair] for pair in pairs])
        sources, targets = space.vectors(rows.T)
        reliable = (rows >= 0) & (rows < _RELIABLE_WORDS)
        related = reliable.all(axis=1) & ((sources * targets).sum(axis=1) > _RELATED)
        if related.sum() < max(6, _LEAST_RELATED_SHARE * reliable.all(axis=1).sum()):
            continue
        steps = unit(targets - sources)
        direction = steps[related].mean(axis=0)
        length_by_chance = 0.2 + 0.6 / related.sum() ** 0.5
        if np.linalg.norm(direction) > length_by_chance:
            # A pair that its vectors cannot vouch for is kept if its first word is like those that they can.
            typical = sources @ unit(sources[related].mean(axis=0))
            rare = reliable[:, 0] & ~reliable[:, 1] & (typical > np.quantile(typical[related], 0.15))
            rare &= np.array([len(source) > 3 for source, _ in pairs])
            kept = rare | (related & (steps @ unit(direction) > _ROUGHLY_PARALLEL))
            rules.append((direction, [pair for pair, keep in zip(pairs, kept, strict=True) if keep]))
    return rules


def parallel_relations(space: Space, rng: random.Random) -> list[Pairs]:
    """Sets of pairs that take one step in meaning, however they are spelled: large sets, and twos."""
    rows = [row for row in range(100, _COMMON_WORDS) if space.words[row].isalpha()]
    words, matrix = [space.words[row] for row in rows], space.vectors(rows)
    cosines = matrix @ matrix.T
    nearest = np.array([np.argsort(-row)[1 : _NEIGHBORS + 1] for row in cosines])
    found = _large_sets(matrix, nearest[:, :8], rng) + _parallelograms(words, cosines, nearest)
    return [[(words[source], words[target]) for source, target in pairs] for pairs in found]


def _large_sets(matrix: np.ndarray, nearest: np.ndarray, rng: random.Random) -> list[Steps]:
    """From a random pair of neighbours, move toward the mean step of the pairs that are parallel to it."""
    pairs = [(row, other) for row, some in enumerate(nearest.tolist()) for other in some]
    sources, targets = np.array(pairs).T
    steps = unit(matrix[targets] - matrix[sources])
    sets, taken = [], set()
    for directions in np.array_split(steps[rng.sample(range(len(steps)), 1000)], 10):
        for _ in range(3):
            members = [_most_parallel(cosines, pairs) for cosines in directions @ steps.T]
            directions = unit(np.array([steps[found].sum(axis=0) for found in members]))
        for found in members:
            if len(found) >= 14 and len(taken.intersection(found)) <= 0.7 * len(found):
                taken.update(found)
                sets.append([pairs[index] for index in found])
    return sets


def _most_parallel(cosines: np.ndarray, pairs: Steps) -> list[int]:
    """The places of the pairs whose steps have the highest cosines, with no word twice."""
    parallel = np.flatnonzero(cosines > _PARALLEL)
    chosen, used = [], set()
    for index in parallel[np.argsort(-cosines[parallel])][:200].tolist():
        if used.isdisjoint(pairs[index]):
            used.update(pairs[index])
            chosen.append(index)
    return chosen[:30]


def _parallelograms(words: list[str], cosines: np.ndarray, nearest: np.ndarray) -> list[Steps]:
    """The most parallel fours of neighbours, one for each A, where B and C are spelled unlike it."""
    found = []
    for a, near in enumerate(nearest):
        near = np.array([other for other in near if Indel.normalized_similarity(words[a], words[other]) < 0.7], int)
        b, c, d = np.broadcast_arrays(near[:, None, None], near[:, None], nearest[near])
        ab, ac, ad, bc, bd, cd = (cosines[one, other] for one, other in combinations((a, b, c, d), 2))
        with np.errstate(divide="ignore", invalid="ignore"):
            along = (ac + bd - ad - bc) / (2 * np.sqrt((1 - ab) * (1 - cd)))
            across = (ab + cd - ad - bc) / (2 * np.sqrt((1 - ac) * (1 - bd)))
        scores = np.where((b != c) & (d != a) & (d != b), np.minimum(along, across), 0)
        if scores.size:
            best = scores.argmax()
            found.append((scores.flat[best], [(a, int(b.flat[best])), (int(c.flat[best]), int(d.flat[best]))]))
    return [pairs for _, pairs in sorted(found, reverse=True)[:2500]]
