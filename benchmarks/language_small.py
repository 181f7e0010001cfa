"""Tables as a first user has them: a few words, and attributes such as gender."""

import random
import re
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_scoring import Outcomes, accuracy, confidence_cells, emptied, outcomes
from benchmarks.report import Table
from quartum import Entry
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


def attributes(data: Path) -> Table:
    """German nouns of SIGMORPHON 2016, with their gender taken out of the features. No test lemma is a given one."""
    yield "Given forms", "% right: no attribute", "Gender", "A random attribute", "Both"
    train, test = (_german_nouns(data, part) for part in ("train", "test"))
    for size, draws in ((20, 10), (100, 10), (1000, 2), (len(train), 1)):
        rng, exercises = random.Random(0), []
        for _ in range(draws):
            table = rng.sample(train, size)
            given = {entry.lemma for entry in table}
            unseen = [entry for entry in test if entry.lemma not in given]
            exercises.append(Exercise(table, rng.sample(unseen, min(len(unseen), 3000 // draws))))
        results = (
            [one for exercise in exercises for one in _filled(_keeping(names, exercise))]
            for names in ([], ["gender"], ["random"], ["gender", "random"])
        )
        yield f"{size:,}", *(f"{accuracy(some):.1f}" for some in results)


def _german_nouns(data: Path, part: str) -> list[Entry]:
    nouns = []
    for lemma, features, form in read_entries(data / f"inflection/sigmorphon2016/german.{part}.tsv", form_last=True):
        if features.startswith("pos=N") and (gender := re.search(r",gen=(\w+)", features)):
            values = {"gender": gender[1], "random": random.Random(lemma).choice("abc")}
            nouns.append(Entry(lemma, features.replace(gender[0], ""), form, values))
    return nouns


def _keeping(names: list[str], exercise: Exercise) -> Exercise:
    def kept(entry: Entry) -> Entry:
        return entry._replace(attributes=[pair for pair in entry.attributes if pair[0] in names])

    return Exercise(*(list(map(kept, part)) for part in exercise))


def _filled(exercise: Exercise) -> Outcomes:
    table, gaps = exercise.table, emptied(exercise.hidden)
    return outcomes(quartum.fill(table + gaps)[len(table) :], gaps, exercise.hidden)
