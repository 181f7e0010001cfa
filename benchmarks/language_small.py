"""Tables as a first user has them: a few words, with gaps."""

import random
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_scoring import Outcomes, accuracy, confidence_cells, emptied, outcomes
from benchmarks.report import Table
from recipes.inflection_data import fitted_languages, languages, read_entries, task_file
from recipes.language_examples import Exercise, small_exercise

TABLES_PER_LANGUAGE = 10
SURE = 0.9


def small(data: Path) -> Table:
    """Up to 30 cells of a few words, with gaps at random, in the languages that the rankers were not fitted on."""
    yield "Words", "Gaps", "% right", "Mean confidence", "Calibration error", "AUROC", f"% right at {SURE} or more"
    held_out = sorted(set(languages(data)) - set(fitted_languages(data)))
    tables = [
        [one for one in read_entries(task_file(data, 2, name, "uncovered-test")) if one.form] for name in held_out
    ]
    for words in (5, 10, 20):
        rng = random.Random(0)
        drawn = [small_exercise(table, words, rng) for table in tables for _ in range(TABLES_PER_LANGUAGE)]
        results = [one for exercise in drawn for one in _filled(exercise)]
        confidence, sure = mean(one for _, one in results), [one for one in results if one[1] >= SURE]
        figures = f"{accuracy(results):.1f}", f"{confidence:.3f}", *confidence_cells(results), f"{accuracy(sure):.1f}"
        yield str(words), f"{len(results):,}", *figures


def _filled(exercise: Exercise) -> Outcomes:
    table, gaps = exercise.table, emptied(exercise.hidden)
    return outcomes(quartum.fill(table + gaps)[len(table) :], gaps, exercise.hidden)
