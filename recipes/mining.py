"""Mine relations between words from a text and its vectors. The labels are the model's, and some are wrong."""

import random
from collections import defaultdict
from itertools import combinations, permutations

import numpy as np
from rapidfuzz.distance import Indel

from quartum.meaning.distances import unit
from quartum.meaning.space import Space
from recipes.equations import Pairs

Steps = list[tuple[int, int]]

_LONGEST_AFFIX = 5
_COMMON_WORDS = 9000
_NEIGHBORS = 16


def spelled_relations(space: Space, attested: list[str]) -> list[list[Pairs]]:
    """Changes of an ending or a start that mean one thing, joined where they mean the same, as -ed, -d and -ied do.

    `attested` has the text's rarer words too, so some pairs end in a word that has no vector.
    """
    relations = []
    for step in (1, -1):
        rules = _rules(space, attested, step)
        directions = unit(np.array([direction for direction, _ in rules]))
        free = np.ones(len(rules), bool)
        for leader, direction in enumerate(directions):
            if free[leader]:
                members = np.flatnonzero(free & (directions @ direction > 0.72))
                free[members] = False
                relations.append([rules[member][1] for member in members])
    return [changes for changes in relations if sum(map(len, changes)) >= 25]


def _rules(space: Space, attested: list[str], step: int) -> list[tuple[np.ndarray, Pairs]]:
    """The direction and the pairs of each change whose words are related in meaning, the commonest change first."""
    endings = defaultdict(list)
    for word in (word[::step] for word in attested if word.isalpha()):
        for cut in range(max(3, len(word) - _LONGEST_AFFIX), len(word) + 1):
            endings[word[:cut]].append(word[cut:])
    changes = defaultdict(list)
    for stem, found in endings.items():
        for old, new in permutations(found[:12], 2):
            if old[:1] != new[:1] and len(old) <= min(len(new) + 1, 3 if step > 0 else 0):
                changes[old, new].append(((stem + old)[::step], (stem + new)[::step]))
    rules = []
    for pairs in sorted((pairs for pairs in changes.values() if len(pairs) >= 10), key=len, reverse=True):
        rows = np.array([[space.rows.get(word, -1) for word in pair] for pair in pairs])
        sources, targets = space.matrix[rows[:, 0]], space.matrix[rows[:, 1]]
        known = rows.min(axis=1) >= 0
        related = (sources * targets).sum(axis=1) > 0.3
        if related.sum() < max(6, 0.35 * known.sum()):
            continue
        steps = unit(targets - sources)
        direction = steps[related].mean(axis=0)
        if np.linalg.norm(direction) > 0.2 + 0.6 / related.sum() ** 0.5:
            rare = (rows[:, 0] >= 0) & ~known & np.array([len(source) > 4 for source, _ in pairs])
            kept = rare | related & (steps @ unit(direction) > 0.15)
            rules.append((direction, [pair for pair, keep in zip(pairs, kept, strict=True) if keep]))
    return rules


def parallel_relations(space: Space, rng: random.Random) -> list[Pairs]:
    """Sets of pairs that take one step in meaning, however they are spelled: large sets, and twos."""
    rows = [row for row in range(100, _COMMON_WORDS) if space.words[row].isalpha()]
    words, matrix = [space.words[row] for row in rows], space.matrix[rows]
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
    """With no word twice."""
    parallel = np.flatnonzero(cosines > 0.48)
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
