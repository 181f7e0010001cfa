"""The equations that the combiner is fitted on, each set with the vectors to solve it by."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from quartum.formats.corpus import read_corpus
from quartum.meaning.counting import WordCounter
from quartum.meaning.space import Space
from quartum.meaning.training import embed
from quartum.meaning.vectors import Vectors
from quartum.meaning.window_model import WindowModel
from quartum.progress import silent
from recipes.equations import Analogy, Pairs, draw, read_cells
from recipes.mining import parallel_relations, spelled_relations

Lesson = tuple[Vectors, list[Analogy]]


def make_lessons(data: Path, rng: random.Random) -> Iterator[Lesson]:
    """Several sizes and kinds of vectors, in two languages, so that the combiner suits users' own too."""
    cells = read_cells(data)
    foreign = [cell for found in cells.values() for cell in found]
    english = Vectors.load("en")
    plain, attested = _plain_vectors(data / "text/wikipedia-en.txt.gz")
    spelled = spelled_relations(Space(english), attested)
    inflected = [cell for name, found in cells.items() if "english" in name for cell in found]
    # Vectors would find their own parallels too easily, so each set is asked those of the other.
    by_plain, by_english = parallel_relations(Space(plain), rng), parallel_relations(Space(english), rng)
    for vectors, parallel, size in [
        (english, by_plain, 12_000),
        (_thinned(english, rng), by_plain, 10_000),
        (plain, by_english, 6000),
        (Vectors(plain.words[:4000], plain.matrix[:4000]), by_english, 1500),
    ]:
        analogies = [
            *_take(_draw_spelled(spelled, rng), vectors, size * 0.5),
            *_take(draw(_known(inflected, vectors), rng), vectors, size * 0.17),
            *_take(_draw_parallel(parallel, rng), vectors, size * 0.25),
            *_take(_draw_invented(vectors.words[:20_000], rng), vectors, size * 0.05),
            *_take(draw(foreign, rng), vectors, size * 0.03),
        ]
        yield vectors, analogies
    yield _with_coincidences(english, [pairs for pairs in by_plain if len(pairs) == 2], rng)
    german = embed(data / "text/novels-de.txt.gz", dimensions=96, epochs=6)
    inflected = _known([cell for name, found in cells.items() if "german" in name for cell in found], german)
    yield german, _take(draw(inflected, rng), german, 3000)


def _plain_vectors(corpus: Path) -> tuple[Vectors, list[str]]:
    """Vectors that owe nothing to spelling, like word2vec's; and every word that the text has twice."""
    counter = WordCounter()
    text = np.concatenate([counter.encode(block) for block in read_corpus(corpus)])
    words, counts, rows = counter.commonest(8)
    model = WindowModel(counts, dimensions=80, window=4, seed=1)
    model.train(text, rows, epochs=3, workers=1, progress=silent)
    return Vectors(words, model.word_vectors()), counter.commonest(2)[0]


def _thinned(vectors: Vectors, rng: random.Random) -> Vectors:
    """Without some words, so that the right answer is often one to coin."""
    rows = [row for row in range(len(vectors)) if row < 5000 or rng.random() > 0.3]
    return Vectors([vectors.words[row] for row in rows], vectors.matrix[rows])


def _with_coincidences(vectors: Vectors, twos: list[Pairs], rng: random.Random) -> Lesson:
    """C is respelled to end in A, so that form has an exact answer which is wrong; sometimes it is a word too."""
    words, used, analogies = list(vectors.words), set(), []
    for (a, b), (c, d) in twos:
        start = rng.choice(words[:5000])[: rng.randint(2, 3)]
        if used.isdisjoint((a, b, c, d)) and c in vectors and start + a not in vectors and start + b not in vectors:
            used.update((a, b, c, d))
            words[vectors.indices([c])[0]] = start + a
            if rng.random() < 0.3:
                words[rng.randrange(20_000, len(words))] = start + b
            analogies.append((a, b, start + a, d))
    return Vectors(words, vectors.matrix), analogies


def _known(cells: list[Pairs], vectors: Vectors) -> list[Pairs]:
    kept = ([(lemma.lower(), form.lower()) for lemma, form in cell if lemma in vectors] for cell in cells)
    return [pairs for pairs in kept if len(pairs) > 1]


def _take(analogies: Iterator[Analogy], vectors: Vectors, count: float) -> list[Analogy]:
    """Those that the combiner would be asked: with a known C, or a known answer."""
    return list(islice((one for one in analogies if one[2] in vectors or one[3] in vectors), int(count)))


def _draw_spelled(relations: list[list[Pairs]], rng: random.Random) -> Iterator[Analogy]:
    """Both pairs take the same change, or two that mean the same. Where C takes that of A and B, that one is right."""
    weights = [sum(map(len, changes)) ** 0.75 for changes in relations]
    while True:
        for changes in rng.choices(relations, weights, k=256):
            first, second = rng.choices(changes, [len(pairs) ** 0.75 for pairs in changes], k=2)
            second = first if rng.random() < 0.35 else second
            if first and second:
                (a, b), (c, d) = rng.choice(first), rng.choice(second)
                d = next((target for source, target in first if source == c), d)
                if a != c:
                    yield (a, b, c, d) if rng.random() < 0.85 else (b, a, d, c)


def _draw_parallel(relations: list[Pairs], rng: random.Random) -> Iterator[Analogy]:
    weights = [len(pairs) for pairs in relations]
    while True:
        for pairs in rng.choices(relations, weights, k=256):
            (a, b), (c, d) = rng.sample(pairs, 2)
            yield a, b, c, d


def _draw_invented(words: list[str], rng: random.Random) -> Iterator[Analogy]:
    """Known words under changes that mean nothing, where only form can be right."""
    while True:
        a, c, other = rng.sample(words, 3)
        part, mark = "".join(rng.choices(other, k=rng.randint(1, 4))), rng.choice(["", "", "-", " "])
        yield rng.choice(
            [
                (a, a + mark + part, c, c + mark + part),
                (a, part + mark + a, c, part + mark + c),
                (a, f"{other} {a}", c, f"{other} {c}"),
                (a, a[:1] + part + a[1:], c, c[:1] + part + c[1:]) if a[0] == c[0] else (a, a + a[-1], c, c + c[-1]),
                (a, a + mark + a, c, c + mark + c),
                (a, a[::-1], c, c[::-1]),
            ]
        )
