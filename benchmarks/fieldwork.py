"""How much the questions of `ask` teach, and what they and the classes cost."""

import random
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_time import italian_table, written
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, seconds, timed, usage
from quartum import Entry
from quartum.language.alphabet import tidy
from recipes.inflection_data import fitted_languages, languages, read_entries, task_file

ROUNDS, QUESTIONS = 5, 20

Known = set[tuple[str, str]]


def covered(table: list[Entry], known: Known) -> list[Entry]:
    return [entry if entry[:2] in known else entry._replace(form="") for entry in table]


def wrong(table: list[Entry], known: Known) -> int:
    gaps = (
        (entry, guess)
        for entry, guess in zip(table, quartum.fill(covered(table, known)), strict=True)
        if entry[:2] not in known
    )
    return sum(guess is None or guess.form != tidy(entry.form) for entry, guess in gaps)


def asking(data: Path) -> Table:
    """From a tenth of the forms, in every other held-out language whose fifty paradigms have 600 to 1,600."""
    names = sorted(set(languages(data)) - set(fitted_languages(data)))
    tables = ([one for one in read_entries(task_file(data, 2, name, "uncovered-test")) if one.form] for name in names)
    ratios = []
    for table in [table for table in tables if 600 <= len(table) <= 1600][::2]:
        order, given = [entry[:2] for entry in random.Random(0).sample(table, len(table))], len(table) // 10
        known = set(order[:given])
        for _ in range(ROUNDS):
            known |= {(one.lemma, one.features) for one in quartum.ask(covered(table, known), top=QUESTIONS)}
        ratios.append(wrong(table, known) / max(1, wrong(table, set(order[: given + ROUNDS * QUESTIONS]))))
    yield "Languages", "Wrong guesses left, over those left by random questions"
    yield str(len(ratios)), f"{mean(ratios):.2f}"


def time(data: Path) -> Table:
    """On Italian verbs: the two commands with default options, and then their work alone, in one process."""

    def ask(table: list[Entry]) -> object:
        return quartum.ask(table), quartum.principal_parts(table)

    yield "Cells", "Empty", "`fill`, CPU s", "`ask`, CPU s", "Ratio", "Ratio in one process", "Classes, CPU s"
    ask(italian_table(data, 200, 0.5))  # Loads the rankers.
    for size, empty in product((1_000, 10_000), (0.9, 0.3, 0.05, 0.01)):
        table = italian_table(data, size, empty)
        with written(table) as path:
            by_fill, by_ask = (usage(*QUARTUM, command, path, runs=3).cpu_seconds for command in ("fill", "ask"))
        filling, asking = seconds(partial(quartum.fill, table), partial(ask, table), runs=3)
        grouping = timed(quartum.find_classes, table)[0]
        figures = by_fill, by_ask, by_ask / by_fill, asking / filling, grouping
        yield f"{size:,}", f"{empty:.0%}", *(f"{one:.2f}" for one in figures)


PARTS = (asking, time)
