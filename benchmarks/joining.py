"""Sources together: each method with the English vectors, with an English language, and with both."""

import random
from collections import defaultdict
from itertools import islice
from pathlib import Path

from benchmarks.meaning_sets import google
from benchmarks.report import Table
from benchmarks.scoring import Rows, calibration_error, outcomes
from quartum import Solver, Vectors, learn
from recipes.equations import draw
from recipes.inflection_data import read_entries, task_file

QUESTIONS = 500


def _inflections(data: Path, split: str) -> Rows:
    cells = defaultdict(list)
    for entry in read_entries(task_file(data, 1, "english", split)):
        if entry.lemma != entry.form:
            cells[entry.features].append((entry.lemma, entry.form))
    return list(
        map(list, islice(draw([pairs for pairs in cells.values() if len(pairs) > 1], random.Random(0)), QUESTIONS))
    )


def sources(data: Path) -> Table:
    """% right, and in brackets the calibration error. The language is learned from 1,000 forms of verbs."""
    questions = google(data)
    sets = {"Inflections": _inflections(data, "test")}
    sets |= {name: random.Random(0).sample(questions[name], QUESTIONS) for name in ("Syntactic", "Semantic")}
    vectors = {"vectors": Vectors.load("en")}
    language = {"language": learn(read_entries(task_file(data, 1, "english", "train-medium")))}
    yield "Method", "With", *sets
    for method in ("form", "lepage", "network"):
        for knowledge in ({}, vectors, language, vectors | language):
            solver = Solver(method=method, **knowledge)
            found = [outcomes(solver, rows) for rows in sets.values()]
            cells = (
                f"{100 * sum(right) / len(right):.1f} ({calibration_error(right, sure):.2f})" for right, sure in found
            )
            yield method, " and ".join(knowledge) or "nothing", *cells


PARTS = (sources,)
