"""The equations that the combiner is fitted on, each set with the vectors to solve it by."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from quartum.formats.corpus import read_corpus
from quartum.meaning.counting import WordCounter
from quartum.meaning.space import Space
from quartum.meaning.training import embed, embed_blocks
from quartum.meaning.vectors import Vectors
from recipes.combiner_draws import draw_invented, draw_related, draw_spelled
from recipes.equations import Analogy, Pairs, draw, read_cells
from recipes.mining import parallel_relations, spelled_relations
from recipes.respelling import respell

Lesson = tuple[Vectors, list[Analogy]]


def make_lessons(data: Path, rng: random.Random) -> Iterator[Lesson]:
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
    yield _with_coincidences(english, [pairs for pairs in by_plain if len(pairs) == 2], rng)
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


def _cells_of(language: str, files: dict[str, list[Pairs]], vectors: Vectors) -> list[Pairs]:
    """With only the lemmas that the vectors know."""
    cells = chain.from_iterable(found for name, found in files.items() if language in name)
    kept = ([(lemma.lower(), form.lower()) for lemma, form in cell if lemma in vectors] for cell in cells)
    return [pairs for pairs in kept if len(pairs) > 1]


def _take(analogies: Iterable[Analogy], vectors: Vectors, count: float) -> list[Analogy]:
    """Those that the combiner would be asked: with a known C, or a known answer."""
    return list(islice((one for one in analogies if one[2] in vectors or one[3] in vectors), int(count)))
