"""Filling and solving by a learned language."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_cost import long_forms, sparse, sparse_tenfold
from benchmarks.language_scoring import Outcomes, accuracy, confidence_cells, emptied, outcomes
from benchmarks.language_small import small
from benchmarks.language_time import scaling, time
from benchmarks.report import Table
from quartum import Entry
from quartum.language.alphabet import tidy
from recipes.inflection_data import SIZES, fitted_languages, languages, read_entries, task_file


def filled(train: Sequence[Entry], covered: Sequence[Entry], gold: Sequence[Entry]) -> Outcomes:
    return outcomes(quartum.fill(covered, language=quartum.learn(train)), covered, gold)


def paradigms(data: Path) -> Table:
    return shared_task(2, data)


def inflect(data: Path) -> Table:
    return shared_task(1, data)


def shared_task(task: int, data: Path) -> Table:
    def measure(language: str, size: str) -> Outcomes:
        train = read_entries(task_file(data, task, language, f"train-{size}"))
        gold = read_entries(task_file(data, task, language, "test" if task == 1 else "uncovered-test"))
        covered = emptied(gold) if task == 1 else read_entries(task_file(data, task, language, "covered-test"))
        return filled(train, covered, gold)

    title = "Inflection" if task == 1 else "Paradigms"
    rows = [[title, "All languages", "Fitted half", "Held-out half", "Calibration error, held-out", "AUROC, held-out"]]
    for size in SIZES:
        results = {
            language: measure(language, size)
            for language in languages(data)
            if task_file(data, task, language, f"train-{size}").exists()
        }
        held_out = [one for name in results.keys() - fitted_languages(data) for one in results[name]]
        rows.append([size, *by_half(data, results), *confidence_cells(held_out)])
    return rows


def by_half(data: Path, results: dict[str, Outcomes]) -> list[str]:
    fitted = results.keys() & fitted_languages(data)
    halves = (results.keys(), fitted, results.keys() - fitted)
    return [f"{mean(accuracy(results[name]) for name in names):.1f}" for names in halves]


def learned(data: Path) -> Table:
    def measure(path: Path, name: str) -> Outcomes:
        language = quartum.learn(read_entries(data / f"inflection/sigmorphon2016/{name}.train.tsv", form_last=True))
        equations = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        answers = quartum.solve_many([terms[:3] for terms in equations], language=language)
        return [
            (answer.text == tidy(terms[3]), answer.confidence) if answer else (False, 0.0)
            for answer, terms in zip(answers, equations, strict=True)
        ]

    paths = {path.name.split(".")[0]: path for path in sorted(data.glob("equations/natural/*.test.tsv"))}
    results = {name: measure(path, name) for name, path in paths.items()}
    return by_language("Natural equations", results)


def sigmorphon2023(data: Path) -> Table:
    def measure(name: str) -> Outcomes:
        train, gold = (read_entries(folder / f"{name}.{part}.tsv", form_last=True) for part in ("trn", "tst"))
        return filled(train, emptied(gold), gold)

    folder = data / "inflection/sigmorphon2023"
    names = sorted(path.name.split(".")[0] for path in folder.glob("*.trn.tsv"))
    return by_language("SIGMORPHON 2023", {name: measure(name) for name in names})


def by_language(title: str, results: dict[str, Outcomes]) -> Table:
    scores = [accuracy(some) for some in results.values()]
    confidence = confidence_cells([one for some in results.values() for one in some])
    return [
        [title, *results, "Mean", "Calibration error", "AUROC"],
        ["% exact", *(f"{score:.1f}" for score in (*scores, mean(scores))), *confidence],
    ]


PARTS = (
    paradigms,
    inflect,
    sigmorphon2023,
    learned,
    small,
    time,
    scaling,
    sparse,
    sparse_tenfold,
    long_forms,
)
