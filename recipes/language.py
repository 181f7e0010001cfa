"""Fit the rankers behind `fill` and `solve --language`: `python -m recipes.language DATA`."""

import argparse
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from quartum.base.ranking import Floats
from quartum.form.source import FormSource
from quartum.formats import store
from quartum.formats.manifest import read_manifest
from quartum.language.alphabet import tidy
from quartum.language.candidates import Question, gather
from quartum.language.entries import Entry
from quartum.language.evidence import EVIDENCE, evidence_of
from quartum.language.grammar import Grammar
from quartum.language.inflecting import pose
from quartum.language.learning import learn
from quartum.language.paradigms import LEMMA, NONE, Paradigms
from quartum.language.rankers import FOLDER, KIND, VERSION, ranker
from quartum.language.source import SOLVE_EVIDENCE, LanguageSource, evidence_of_pool, is_explained
from quartum.solving.weighing import gather as gather_proposals
from recipes import language_examples as examples
from recipes.fitting import Layers, fit_ranker
from recipes.inflection_data import fitted_languages

Lesson = tuple[Floats, list[bool]]
"""The features of a pool's candidates, and which of them are right."""
Tables = Sequence[tuple[list[Entry], list[Entry]]]
"""For each language, scattered forms and whole paradigms."""


def fill_exercises(tables: Tables, rng: random.Random) -> Iterator[examples.Exercise]:
    yield from examples.invented_exercises(rng, 80)
    yield from examples.invented_genders(rng, 100)
    for sparse, dense in tables:
        few, some, many = examples.dense_exercises(dense, rng)
        yield from (*examples.sparse_exercises(sparse, rng), few, some, many)
        yield examples.anonymous(some._replace(hidden=some.hidden[:50]))
        for _ in range(20):
            yield examples.small_exercise(dense, rng.randint(3, 20), rng)
        for words in (4, 8, 15, 30, 60, 100, 200):
            yield examples.with_attributes(examples.small_exercise(dense, words, rng), dense, rng)


def fill_lessons(tables: Tables, rng: random.Random) -> Iterator[Lesson]:
    for exercise in fill_exercises(tables, rng):
        yield from _fill_lessons(exercise, rng)


def _fill_lessons(exercise: examples.Exercise, rng: random.Random) -> Iterator[Lesson]:
    """With the transducer and without it, and now and then from the form back to the lemma."""
    grammar = Grammar(Paradigms(exercise.table))
    paradigms = grammar.paradigms
    forward, backward = [], []
    for entry in exercise.hidden:
        lemma, form = (paradigms.alphabet.encode(tidy(text)) for text in (entry.lemma, entry.form))
        if question := pose(paradigms, entry):
            forward.append((question, form))
            if question.target.number != NONE and rng.random() < 0.1:
                backward.append((Question(paradigms.cells[LEMMA], NONE, form, question.target.number), lemma))
    for asked, transducer in ((forward, grammar.transducer()), (forward[::3] + backward, None)):
        for pools in gather(paradigms, [question for question, _ in asked], transducer):
            evidence = evidence_of(pools.measures, pools.sizes)
            for number, span in pools.spans():
                if span:
                    yield evidence[span], [pools.texts[place] == asked[number][1] for place in span]


def solve_lessons(tables: Tables, rng: random.Random) -> Iterator[Lesson]:
    for sparse, dense in tables:
        drawn = rng.sample(sparse, len(sparse))
        cut = min(len(drawn) * 4 // 5, rng.choice([1000, 3000, 8000]))
        _, *with_paradigms = examples.dense_exercises(dense, rng)
        for exercise, entries, count in (
            (examples.Exercise(drawn[:cut], drawn[-2000:] if cut < len(drawn) - 2000 else drawn[cut:]), sparse, 250),
            (rng.choice(with_paradigms), dense, 100),
        ):
            rows = [tuple(map(tidy, row)) for row in examples.equations(exercise, entries, count, rng)]
            equations = [(a, b, c) for a, b, c, _ in rows]
            pools = gather_proposals([FormSource(), LanguageSource(learn(exercise.table))], equations)
            for pool, row in zip(pools, rows, strict=True):
                if is_explained(pool):
                    yield evidence_of_pool(pool), [candidate.text == row[3] for candidate in pool]


def fit(lessons: Iterable[Lesson], hidden: Sequence[int], epochs: int) -> Layers:
    features, right = zip(*lessons, strict=True)
    sizes = list(map(len, right))
    return fit_ranker(np.concatenate(features), np.concatenate(right), sizes, hidden=hidden, epochs=epochs, decay=0.3)


def main() -> None:
    # The solver builds on the ranker for filling, so it comes first.
    jobs = {
        "fill": lambda tables, rng: fit(fill_lessons(tables, rng), (64, 32), 6),
        "solve": lambda tables, rng: fit(solve_lessons(tables, rng), (32,), 25),
    }
    evidence = {"fill": EVIDENCE, "solve": SOLVE_EVIDENCE}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=jobs, help="fit one ranker, and keep the others")
    arguments = parser.parse_args()
    tables = [
        (examples.largest_train_file(arguments.data, 1, name), examples.largest_train_file(arguments.data, 2, name))
        for name in fitted_languages(arguments.data)
    ]
    settings = read_manifest(FOLDER, KIND, VERSION)["settings"] if arguments.only else {}
    for job in [arguments.only] if arguments.only else jobs:
        print(f"Fitting the ranker for {job}", file=sys.stderr)
        settings[job] = {"evidence": evidence[job], "layers": jobs[job](tables, random.Random(0))}
        store.save(FOLDER, KIND, VERSION, settings, {})
        ranker.cache_clear()


if __name__ == "__main__":
    main()
