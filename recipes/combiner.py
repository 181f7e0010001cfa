"""Fit the combiner of form and meaning: `python -m recipes.combiner DATA`. It needs the shipped English vectors."""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from quartum.form.source import FormSource
from quartum.formats import store
from quartum.meaning.source import COMBINER, KIND, VERSION, MeaningSource
from quartum.solving.weighing import as_seen_by, gather
from recipes.combiner_examples import TrainingSet, make_training_sets
from recipes.fitting import fit_ranker


def collect(training_sets: Iterable[TrainingSet]) -> tuple[tuple[str, ...], np.ndarray, list[bool], list[int]]:
    """The names of the features, their values for every candidate, whether it is right, and the size of each pool."""
    names, features, right, sizes = (), [], [], []
    for vectors, analogies in training_sets:
        form, meaning = FormSource(), MeaningSource(vectors)
        equations = [analogy[:3] for analogy in analogies]
        pools = gather([form, meaning], equations)
        for analogy, gathered in zip(analogies, pools, strict=True):
            pool = as_seen_by(meaning, form, analogy[:3], gathered)
            if seen := meaning.features(analogy[:3], pool):
                names = seen.names
                features.append(seen.rows)
                right += [candidate.text == analogy[3] for candidate in pool]
                sizes.append(len(pool))
    print(f"{len(sizes):,} equations, {sum(right):,} with the answer among their candidates", flush=True)
    return names, np.vstack(features), right, sizes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--output", type=Path, default=COMBINER)
    arguments = parser.parse_args()
    names, *examples = collect(make_training_sets(arguments.data, random.Random(0)))
    layers = fit_ranker(*examples, hidden=(64,), epochs=10, decay=0.3, seed=1)
    store.save(arguments.output, KIND, VERSION, {"evidence": names, "layers": layers}, {})
