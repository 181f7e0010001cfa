"""The equations that the combiner is fitted on, each set with the vectors to solve it by."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel

from quartum.formats.corpus import read_corpus
from quartum.meaning.counting import WordCounter
from quartum.meaning.space import Space
from quartum.meaning.training import embed, embed_blocks
from quartum.meaning.vectors import Vectors
from recipes.combiner_draws import draw_invented, draw_related, draw_spelled
from recipes.equations import Analogy, Pairs, draw, read_cells
from recipes.mining import parallel_relations, spelled_relations
from recipes.respelling import respell

TrainingSet = tuple[Vectors, list[Analogy]]


def make_training_sets(data: Path, rng: random.Random) -> Iterator[TrainingSet]:
    """Several sizes and kinds of vectors, in two languages, so that the combiner suits users' own too."""
    corpus, cells = data / "text/wikipedia-en.txt.gz", read_cells(data)
    english = Vectors.load("en")
    # These owe nothing to spelling, like word2vec's.
    plain = embed_blocks(read_corpus(corpus), dimensions=96, window=5, epochs=3, min_count=8, spelling=False, seed=1)
    spelled = spelled_relations(Space(english), _seen_twice(corpus))
    # Vectors would find their own parallels too easily, so each set is asked those of the other.
    by_plain, by_english = parallel_relations(Space(plain), rng), parallel_relations(Space(english), rng)
    for vectors, parallel, size in [
        (english, by_plain, 12_000),
        (_commonest(english, 25_000), by_plain, 5000),
        (plain, by_english, 5000),
        (_commonest(plain, 4000), by_english, 1500),
    ]:
        shares = [
            (draw_spelled(spelled, english, rng), 0.5),
            (draw_related(_cells_of("english", cells, vectors), english, rng), 0.26),
            (draw_related(parallel, english, rng), 0.15),
            (draw_invented(vectors.words[:20_000], rng), 0.06),
            (draw(list(chain.from_iterable(cells.values())), rng), 0.03),
        ]
        yield vectors, [one for analogies, share in shares for one in _take(analogies, vectors, size * share)]
    for vectors in (english, plain) * 4:
        vectors, relations = respell(vectors, _common_pairs(spelled, vectors, rng), rng)
        yield vectors, _take(draw_related(relations, vectors, rng), vectors, 1300)
        yield _with_coincidences(vectors, islice(draw_related(relations, vectors, rng), 400), rng)
    for analogy in islice(draw_spelled(spelled, english, rng), 1500):
        yield _tiny_vectors(analogy, english.words[100:20_000], rng)
    german = embed(data / "text/novels-de.txt.gz", dimensions=96, epochs=6)
    yield german, _take(draw_related(_cells_of("german", cells, german), german, rng), german, 3000)


def _seen_twice(corpus: Path) -> list[str]:
    counter = WordCounter()
    for block in read_corpus(corpus):
        counter.encode(block)
    return counter.commonest(2)[0]


def _commonest(vectors: Vectors, count: int) -> Vectors:
    """With fewer words, the right answer is more often one to coin."""
    return Vectors(vectors.words[:count], vectors.matrix[:count])


def _common_pairs(relations: list[list[Pairs]], vectors: Vectors, rng: random.Random) -> list[Pairs]:
    """The relations in a random order, each with only the pairs that the vectors know well."""
    common = set(vectors.words[:30_000])
    kept = [[pair for pair in chain(*changes) if common.issuperset(pair)] for changes in relations]
    return sorted(kept, key=lambda pairs: -rng.random() * len(pairs) ** 0.5)


def _with_coincidences(vectors: Vectors, drawn: Iterable[Analogy], rng: random.Random) -> TrainingSet:
    """C is respelled to end in A, so that form has an exact answer which is wrong; sometimes it is a word too."""
    words, used, analogies = list(vectors.words), set(), []
    for a, b, c, d in drawn:
        start = rng.choice(words[:5000])[: rng.randint(2, 3)]
        unlike = max(Indel.normalized_similarity(a, other) for other in (b, c)) < 0.5
        if unlike and used.isdisjoint((a, b, c, d)) and start + a not in vectors and start + b not in vectors:
            used.update((a, b, c, d))
            words[vectors.indices([c])[0]] = start + a
            if rng.random() < 0.3:
                words[rng.randrange(20_000, len(words))] = start + b
            analogies.append((a, b, start + a, d))
    return Vectors(words, vectors.matrix), analogies


def _tiny_vectors(spelled: Analogy, words: list[str], rng: random.Random) -> TrainingSet:
    """A few short vectors, as people write to try a tool. Where D is among them, the four make a parallelogram."""
    a, b, c, d, *others = rng.sample(words, 4 + int(rng.expovariate(0.15)))
    analogy = rng.choice([spelled, spelled, (a, b, c, d), (a, b, c[:2] + a, d), (a, b[:2] + a, c, d)])
    generator = np.random.default_rng(rng.getrandbits(32))
    matrix = generator.normal(rng.choice([0, 1]), 1, (4 + len(others), rng.choice([3, 4, 6, 10, 30])))
    matrix[3] = matrix[1] - matrix[0] + matrix[2] + generator.normal(0, rng.uniform(0, 0.2), matrix.shape[1])
    rows = [row for row in range(len(matrix)) if row != 3 or analogy != spelled or rng.random() < 0.4]
    rng.shuffle(rows)
    return Vectors([(*analogy, *others)[row] for row in rows], matrix[rows]), [analogy]


def _cells_of(language: str, files: dict[str, list[Pairs]], vectors: Vectors) -> list[Pairs]:
    """With only the lemmas that the vectors know."""
    cells = chain.from_iterable(found for name, found in files.items() if language in name)
    kept = ([(lemma.lower(), form.lower()) for lemma, form in cell if lemma in vectors] for cell in cells)
    return [pairs for pairs in kept if len(pairs) > 1]


def _take(analogies: Iterable[Analogy], vectors: Vectors, count: float) -> list[Analogy]:
    """Those that the combiner would be asked: with a known C, or a known answer."""
    return list(islice((one for one in analogies if one[2] in vectors or one[3] in vectors), int(count)))
