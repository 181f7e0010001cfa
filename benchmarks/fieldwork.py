"""How much the questions of `ask` teach, and what they and the classes cost."""

import random
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_time import italian_table
from benchmarks.report import Table
from benchmarks.timing import timed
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
    """In one process, on Italian verbs. Asking includes the principal parts, as the command's does."""

    def ask(table: list[Entry]) -> object:
        return quartum.ask(table), quartum.principal_parts(table)

    yield "Cells", "Empty", "Fill, CPU s", "Ask, CPU s", "Ask over fill", "Classes, CPU s"
    ask(italian_table(data, 200, 0.5))  # Loads the rankers.
    for size, empty in ((1_000, 0.9), (1_000, 0.3), (10_000, 0.9), (10_000, 0.3), (10_000, 0.05)):
        table = italian_table(data, size, empty)
        filling, asking, grouping = (timed(job, table)[0] for job in (quartum.fill, ask, quartum.find_classes))
        yield f"{size:,}", f"{empty:.0%}", *(f"{one:.2f}" for one in (filling, asking, asking / filling, grouping))


PARTS = (asking, time)
