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
from recipes.fitting import Layers, fit_ranker

SEEDS = (1, 2, 3)


def collect(training_sets: Iterable[TrainingSet]) -> tuple[tuple[str, ...], np.ndarray, list[bool], list[int]]:
    """The names of the features, their values for every candidate, whether it is right, and the size of each pool."""
    names, features, right, sizes = (), [], [], []
    for vectors, analogies in training_sets:
        form, meaning = FormSource(), MeaningSource(vectors)
        equations = [analogy[:3] for analogy in analogies]
        gathered = zip(equations, gather([form, meaning], equations), strict=True)
        pools = [as_seen_by(meaning, form, *one) for one in gathered]
        for places, kept, seen in meaning.features(equations, pools):
            names = seen.names
            features.append(seen.rows)
            right += [one.text == analogies[at][3] for at, pool in zip(places, kept, strict=True) for one in pool]
            sizes += map(len, kept)
    print(f"{len(sizes):,} equations, {sum(right):,} with the answer among their candidates", flush=True)
    return names, np.vstack(features), right, sizes


def averaged(networks: list[Layers]) -> Layers:
    """One network whose logit is the mean of theirs. Alone, each has its own whims on equations unlike these."""
    hidden, last = zip(*networks, strict=True)
    weights, biases = (np.hstack(parts).tolist() for parts in zip(*hidden, strict=True))
    last_weights, last_biases = zip(*last, strict=True)
    mean_weights, mean_bias = np.vstack(last_weights) / len(networks), np.mean(last_biases, axis=0)
    return [(weights, biases), (mean_weights.round(6).tolist(), mean_bias.round(6).tolist())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--output", type=Path, default=COMBINER)
    arguments = parser.parse_args()
    names, *examples = collect(make_training_sets(arguments.data, random.Random(0)))
    layers = averaged([fit_ranker(*examples, hidden=(64,), epochs=10, batch=512, decay=0.3, seed=n) for n in SEEDS])
    store.save(arguments.output, KIND, VERSION, {"evidence": names, "layers": layers}, {})
