"""Give the second words of mined relations new spellings, and keep their vectors.

Mining finds only regular relations. Respelled, they stand for irregular ones and for those of meaning alone, and their
answers are still known.
"""

import random
from collections.abc import Callable

import numpy as np

from quartum.meaning.vectors import Vectors
from recipes.equations import Pairs

Style = Callable[[str, str], str]
"""From the two words of a pair to the new spelling of the second."""


def respell(
    vectors: Vectors, relations: list[Pairs], rng: random.Random, *, only_irregular: bool = False
) -> tuple[Vectors, list[Pairs]]:
    """Each relation in a random style. A word that one relation has used keeps its spelling in the others."""
    spellings: dict[str, str] = {}
    taken, matrix, respelled = set(vectors.words), vectors.matrix.copy(), []
    for pairs in relations:
        make_style = _irregular if only_irregular else rng.choices([_unrelated, _irregular, _prefixed], [2, 2, 1])[0]
        style, kept = make_style(vectors, rng), []
        for source, target in pairs:
            spelling = style(source, target)
            is_free = spellings.get(source, source) == source and target not in spellings
            if is_free and (spelling == target or spelling not in taken):
                spellings |= {source: source, target: spelling}
                taken.add(spelling)
                kept.append((source, spelling))
                # The regular spelling of an irregular word often exists too, as a rare name or a slip.
                if make_style is _irregular and spelling != target and rng.random() < 0.5:
                    row = rng.randrange(len(vectors) // 3, len(vectors))
                    if spellings.setdefault(vectors.words[row], target) == target:
                        matrix[row] += rng.uniform(0, 2) * vectors.vector(f"{source} {target}")
        respelled.append(kept)
    words = [spellings.get(word, word) for word in vectors.words]
    return Vectors(words, matrix, counts=vectors.counts), [pairs for pairs in respelled if len(pairs) >= 10]


def _unrelated(vectors: Vectors, rng: random.Random) -> Style:
    return lambda source, target: _made_up(vectors, rng)


def _irregular(vectors: Vectors, rng: random.Random) -> Style:
    """The commoner a word, the likelier it is to be irregular: by another stem, or by a change inside its own."""

    def style(source: str, target: str) -> str:
        if rng.random() > 600 / (vectors.indices([source])[0] + 1500):
            return target
        at, other = rng.randrange(1, len(source)), _made_up(vectors, rng)
        inside = source[:at] + other[1 : rng.randint(2, 3)] + source[at + rng.randint(0, 2) :]
        return rng.choice([other, inside, inside, source[:at] + other[-rng.randint(1, 3) :]])

    return style


def _prefixed(vectors: Vectors, rng: random.Random) -> Style:
    """Rival prefixes, some commoner than others."""
    prefixes = [_made_up(vectors, rng)[: rng.randint(2, 3)] for _ in range(rng.randint(2, 5))]
    weights = 0.4 ** np.arange(len(prefixes))
    return lambda source, target: rng.choices(prefixes, weights)[0] + source


def _made_up(vectors: Vectors, rng: random.Random) -> str:
    start, end = (vectors.words[rng.randrange(100, 10_000)] for _ in range(2))
    return start[: rng.randint(2, 4)] + end[-rng.randint(2, 4) :]
