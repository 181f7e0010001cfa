"""Fit the ranker that pools the opinions of several sources: `python -m recipes.pooling DATA`.

It follows the form ranker, the combiner and the language's rankers, so run it after their recipes.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from quartum import Entry, Language, Vectors, embed, learn
from quartum.form.source import FormSource
from quartum.formats import store
from quartum.language.source import LanguageSource
from quartum.meaning.source import MeaningSource
from quartum.meaning.space import Space
from quartum.solving.pooling import EVIDENCE, FOLDER, KIND, VERSION, measure_opinions
from quartum.solving.weighing import ask, gather
from recipes.combiner_draws import draw_related, draw_spelled
from recipes.equations import Analogy, draw
from recipes.fitting import fit_ranker
from recipes.inflection_data import read_entries, task_file
from recipes.mining import parallel_relations, spelled_relations

LEARNED_FORMS = (300, 2000, 7000)
INFLECTED, SPELLED, PARALLEL = 700, 350, 150
"""How many analogies of each sort are asked with each language."""


def training_sets(data: Path, rng: random.Random) -> Iterator[tuple[Vectors, Language, list[Analogy]]]:
    """Inflection, which both sources know, beside relations that only the vectors do."""
    german = embed(data / "text/novels-de.txt.gz", dimensions=96, epochs=6)
    for name, vectors in (("english", Vectors.load("en")), ("german", german)):
        entries = read_entries(task_file(data, 1, name, "train-high"))
        rng.shuffle(entries)
        space = Space(vectors)
        spelled = draw_spelled(spelled_relations(space, vectors.words), vectors, rng)
        parallel = draw_related(parallel_relations(space, rng), vectors, rng)
        for size in LEARNED_FORMS:
            # Users mostly ask about words that their table lacks, but not always.
            inflected = _inflected(entries[size * 3 // 4 :], vectors, rng)
            analogies = [*islice(inflected, INFLECTED), *islice(spelled, SPELLED), *islice(parallel, PARALLEL)]
            yield vectors, learn(entries[:size]), analogies


def _inflected(entries: list[Entry], vectors: Vectors, rng: random.Random) -> Iterator[Analogy]:
    cells = defaultdict(list)
    for entry in entries:
        if entry.lemma in vectors and entry.lemma != entry.form:
            cells[entry.features].append((entry.lemma, entry.form))
    return draw([pairs for pairs in cells.values() if len(pairs) > 1], rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    evidence, right, sizes = [], [], []
    for vectors, language, analogies in training_sets(parser.parse_args().data, random.Random(0)):
        method, *others = sources = [FormSource(), MeaningSource(vectors), LanguageSource(language)]
        equations = [analogy[:3] for analogy in analogies]
        pools = gather(sources, equations)
        opinions = [ask(source, method, equations, pools) for source in others]
        for analogy, pool, *given in zip(analogies, pools, *opinions, strict=True):
            if all(given):
                candidates, rows = measure_opinions(pool, given)
                evidence.append(rows)
                right += [candidate.text == analogy[3] for candidate in candidates]
                sizes.append(len(candidates))
    print(f"{len(sizes):,} equations on which both sources have an opinion")
    layers = fit_ranker(np.vstack(evidence), right, sizes, hidden=(16,), epochs=40, decay=0.3)
    store.save(FOLDER, KIND, VERSION, {"evidence": EVIDENCE, "layers": layers}, {})


if __name__ == "__main__":
    main()
