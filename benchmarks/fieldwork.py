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


def most_useful(table: list[Entry]) -> Known:
    return {(one.lemma, one.features) for one in quartum.ask(table, top=QUESTIONS)}


def least_confident(table: list[Entry]) -> Known:
    guesses = zip(table, quartum.fill(table), strict=True)
    gaps = [(guess.confidence if guess else 0, entry[:2]) for entry, guess in guesses if not entry.form]
    random.Random(0).shuffle(gaps)
    return {place for _, place in sorted(gaps, key=lambda gap: gap[0])[:QUESTIONS]}


def asking(data: Path) -> Table:
    """From a tenth of the forms, in the held-out languages whose fifty paradigms have 600 to 1,600."""
    yield "Questions", "Languages", "Wrong guesses left, over those left by random questions"
    names = sorted(set(languages(data)) - set(fitted_languages(data)))
    tables = ([one for one in read_entries(task_file(data, 2, name, "uncovered-test")) if one.form] for name in names)
    ratios: dict[str, list[float]] = {"`ask`": [], "The least confident": []}
    for table in (table for table in tables if 600 <= len(table) <= 1600):
        order, given = [entry[:2] for entry in random.Random(0).sample(table, len(table))], len(table) // 10
        by_chance = wrong(table, set(order[: given + ROUNDS * QUESTIONS]))
        for results, choose in zip(ratios.values(), (most_useful, least_confident), strict=True):
            known = set(order[:given])
            for _ in range(ROUNDS):
                known |= choose(covered(table, known))
            results.append(wrong(table, known) / max(1, by_chance))
    for title, results in ratios.items():
        yield title, str(len(results)), f"{mean(results):.2f}"


def time(data: Path) -> Table:
    """In one process, on Italian verbs. Asking includes the principal parts, as the command's does."""

    def ask(table: list[Entry]) -> object:
        return quartum.ask(table), quartum.principal_parts(table)

    yield "Cells", "Empty", "Fill, CPU s", "Ask, CPU s", "Ask over fill", "Classes, CPU s"
    ask(italian_table(data, 200, 0.5))  # Loads the rankers.
    for size, empty in ((1_000, 0.9), (1_000, 0.3), (10_000, 0.9), (10_000, 0.3), (10_000, 0.05), (100_000, 0.3)):
        table = italian_table(data, size, empty)
        filling, asking, grouping = (timed(job, table)[0] for job in (quartum.fill, ask, quartum.find_classes))
        yield f"{size:,}", f"{empty:.0%}", *(f"{one:.2f}" for one in (filling, asking, asking / filling, grouping))


PARTS = (asking, time)
