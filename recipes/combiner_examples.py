"""The equations that the combiner is fitted on, each set with the vectors to solve it by."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel, Prefix

from quartum import Change
from quartum.formats.corpus import read_corpus
from quartum.meaning.counting import WordCounter
from quartum.meaning.distances import unit
from quartum.meaning.space import Space
from quartum.meaning.training import embed, embed_blocks
from quartum.meaning.vectors import Vectors
from recipes.combiner_draws import (
    draw_circumfixed,
    draw_coined,
    draw_exceptions,
    draw_invented,
    draw_parallel,
    draw_prominent,
    draw_related,
    draw_rhymes,
    draw_spelled,
)
from recipes.equations import Analogy, Pairs, draw, read_cells
from recipes.inflection_data import read_entries, task_file
from recipes.mining import parallel_relations, spelled_relations
from recipes.respelling import respell

_SOUND_WORDS = 9000

TrainingSet = tuple[Vectors, list[Analogy]]


def make_training_sets(data: Path, rng: random.Random) -> Iterator[TrainingSet]:
    """Several sizes and kinds of vectors, in two languages, so that the combiner suits users' own too."""
    corpus, cells = data / "text/wikipedia-en.txt.gz", read_cells(data)
    english = Vectors.load("en")
    # These owe nothing to spelling, like word2vec's.
    plain = embed_blocks(read_corpus(corpus), dimensions=96, window=5, epochs=3, min_count=8, spelling=False, seed=1)
    spelled = spelled_relations(Space(english), _seen_twice(corpus))
    by_plain, by_english = parallel_relations(Space(plain), rng), parallel_relations(Space(english), rng)
    shuffled = _shuffled(english, rng), _shuffled(plain, rng)
    sound = _with_sound_rare_words(english, rng), _with_sound_rare_words(plain, rng)
    yield from _respelled_sets((english, plain), spelled, rng)
    # Vectors would find their own parallels too easily, so each set is asked those of the other.
    mixed = [
        (english, by_plain, 15_000),
        (_commonest(english, 25_000), by_plain, 2000),
        (plain, by_english, 4000),
        (_commonest(plain, 4000), by_english, 1200),
        (shuffled[0], by_plain, 2000),
        (shuffled[1], by_english, 1500),
    ]
    yield from _mixed_sets(mixed, spelled, _english_verbs(data), list(chain.from_iterable(cells.values())), rng)
    # Asked their own parallels, they stand for better vectors, in which the nearest word is mostly right.
    for vectors, unordered, parallel in zip(sound, shuffled, (by_english, by_plain), strict=True):
        known = set(english.words[:_SOUND_WORDS])
        inflections = _take(filter(known.issuperset, draw_spelled(spelled, english, rng)), vectors, 500)
        yield vectors, _take(draw_parallel(parallel, english, rng), vectors, 2000) + inflections
        yield unordered, _take(draw_parallel(parallel, english, rng), unordered, 1500)
    # The largest relations are inflections, whose forms are all in the text if their words are common.
    derivations = [pairs for pairs in (max(changes, key=len) for changes in spelled) if 40 <= len(pairs) <= 700]
    yield english, _take(draw_coined(derivations, english, rng), english, 600)
    for analogy in islice(draw_spelled(spelled, english, rng), 1500):
        yield _tiny_vectors(analogy, english.words[100:20_000], rng)
    german = embed(data / "text/novels-de.txt.gz", dimensions=96, epochs=6)
    german_cells = chain.from_iterable(found for name, found in cells.items() if "german" in name)
    yield german, _take(draw_related(_with_known_lemma(german_cells, german), german, rng), german, 3000)


def _mixed_sets(
    sets: list[tuple[Vectors, list[Pairs], int]],
    spelled: list[list[Pairs]],
    verbs: dict[str, Pairs],
    cells: list[Pairs],
    rng: random.Random,
) -> Iterator[TrainingSet]:
    """For each of some vectors, its parallels and a size: equations of every sort. The first are the English ones."""
    english = sets[0][0]
    pasts, foreign = _split_pasts(verbs["V;PST"], english), _with_known_word(cells, english)
    from_forms = [[_from_cell(pairs, verbs[name], english) for pairs in pasts] for name in verbs if name != "V;PST"]
    for vectors, parallel, size in sets:
        common = [word for word in english.words[:20_000] if word in vectors]
        shares = [
            (draw_spelled(spelled, english, rng), 0.46),
            (draw_circumfixed(spelled, english, rng), 0.025),
            (draw_related(_with_known_lemma(verbs.values(), vectors), english, rng), 0.15),
            (draw_exceptions(*pasts, english, rng), 0.09),
            *((draw_exceptions(*pairs, english, rng), 0.02) for pairs in from_forms),
            (draw_prominent(draw_parallel(parallel, english, rng, bias=1), english, rng), 0.22),
            (draw_invented(common, rng), 0.05),
            (draw_rhymes(common[:10_000], rng), 0.03),
            (draw(foreign, rng), 0.04),
        ]
        yield vectors, [one for analogies, share in shares for one in _take(analogies, vectors, size * share)]


def _respelled_sets(both: tuple[Vectors, ...], spelled: list[list[Pairs]], rng: random.Random) -> Iterator[TrainingSet]:
    for vectors in both * 2:
        yield _with_exceptions(vectors, _common_pairs(spelled, vectors, rng), rng)
    for number, original in enumerate(both * 3):
        vectors, relations = respell(original, _common_pairs(spelled, original, rng), rng)
        yield vectors, _take(draw_related(relations, vectors, rng), vectors, 1100)
        if number < len(both):
            yield _shuffled(vectors, rng), _take(draw_related(relations, vectors, rng), vectors, 1000)
        yield _with_coincidences(vectors, islice(draw_related(relations, vectors, rng), 600), rng)


def _seen_twice(corpus: Path) -> list[str]:
    counter = WordCounter()
    for block in read_corpus(corpus):
        counter.encode(block)
    return counter.commonest(2)[0]


def _commonest(vectors: Vectors, count: int) -> Vectors:
    """With fewer words, the right answer is more often one to coin."""
    return Vectors(vectors.words[:count], vectors.matrix[:count])


def _shuffled(vectors: Vectors, rng: random.Random) -> Vectors:
    rows = rng.sample(range(len(vectors)), len(vectors))
    return Vectors([vectors.words[row] for row in rows], vectors.matrix[rows])


def _with_sound_rare_words(vectors: Vectors, rng: random.Random) -> Vectors:
    """As if from a far larger text: some common words are moved among the rare, and the others there fit nothing."""
    matrix, generator = unit(vectors.matrix), np.random.default_rng(rng.getrandbits(32))
    matrix[_SOUND_WORDS:] += unit(generator.standard_normal(matrix[_SOUND_WORDS:].shape, np.float32))
    places, moved = np.arange(len(vectors), dtype=float), rng.sample(range(2000, _SOUND_WORDS), 900)
    places[moved] = np.geomspace(_SOUND_WORDS, len(vectors), len(moved))
    rows = np.argsort(places)
    return Vectors([vectors.words[row] for row in rows], matrix[rows])


def _from_cell(pairs: Pairs, cell: Pairs, vectors: Vectors) -> Pairs:
    """With each lemma changed as most are in another cell, if that makes a common word: run : ran gives runs : ran."""
    ((change, _),) = Counter(Change.between(*pair) for pair in cell[:100]).most_common(1)
    common = set(vectors.words[:40_000])
    return [(form, other) for lemma, other in pairs if (form := change.apply(lemma)) in common]


def _english_verbs(data: Path) -> dict[str, Pairs]:
    """By cell. The past participle is left out: people take walk : walked for a past, and expect ate, not eaten."""
    cells = defaultdict(list)
    for task in (1, 2):
        for entry in read_entries(task_file(data, task, "english", "train-high")):
            if entry.lemma != entry.form and entry.features != "V;V.PTCP;PST":
                cells[entry.features].append((entry.lemma, entry.form))
    return cells


def _split_pasts(pasts: Pairs, vectors: Vectors) -> tuple[Pairs, Pairs]:
    """The regular and the irregular pairs of common verbs. The tables have mostly rare ones, so outran gives ran."""
    common, usual, exceptions = set(vectors.words[:40_000]), [], {}
    for lemma, form in pasts:
        if not form.endswith("ed") or len(form) < len(lemma):
            pairs = (
                (lemma[cut:], form[cut:]) for cut in range(min(Prefix.similarity(lemma, form) + 1, len(lemma) - 1))
            )
            related = (pair for pair in pairs if common.issuperset(pair) and vectors.distance(*pair) < 0.6)
            exceptions.update(islice(related, 1))
        elif lemma in common:
            usual.append((lemma, form))
    return usual, list(exceptions.items())


def _common_pairs(relations: list[list[Pairs]], vectors: Vectors, rng: random.Random) -> list[Pairs]:
    """The relations in a random order, each with only the pairs that the vectors know well."""
    common = set(vectors.words[:30_000])
    kept = [[pair for pair in chain(*changes) if common.issuperset(pair)] for changes in relations]
    return sorted(kept, key=lambda pairs: -rng.random() * len(pairs) ** 0.5)


def _with_exceptions(vectors: Vectors, relations: list[Pairs], rng: random.Random) -> TrainingSet:
    """The largest relations, respelled so that they have irregular pairs, and asked about those."""
    largest = sorted(relations, key=len, reverse=True)[:6]
    vectors, respelled = respell(vectors, largest, rng, only_irregular=True)
    regular, analogies = set(chain.from_iterable(largest)), []
    for pairs in respelled:
        usual, exceptions = ([pair for pair in pairs if (pair in regular) == wanted] for wanted in (True, False))
        if usual and exceptions:
            analogies += islice(draw_exceptions(usual, exceptions, vectors, rng), min(len(exceptions), 250))
    return vectors, analogies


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
    return Vectors(words, vectors.matrix, counts=vectors.counts), analogies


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


def _with_known_word(cells: Iterable[Pairs], vectors: Vectors) -> list[Pairs]:
    """The pairs of any language that have a word which the vectors know, mostly by coincidence."""
    known = set(vectors.words)
    kept = ([pair for pair in cell if not known.isdisjoint(pair)] for cell in cells)
    return [pairs for pairs in kept if len(pairs) > 1]


def _with_known_lemma(cells: Iterable[Pairs], vectors: Vectors) -> list[Pairs]:
    kept = ([(lemma.lower(), form.lower()) for lemma, form in cell if lemma in vectors] for cell in cells)
    return [pairs for pairs in kept if len(pairs) > 1]


def _take(analogies: Iterable[Analogy], vectors: Vectors, count: float) -> list[Analogy]:
    """Those that the combiner would be asked: with a known word in each pair."""
    asked = (one for one in analogies if all(x in vectors or y in vectors for x, y in (one[:2], one[2:])))
    return list(islice(asked, int(count)))
