"""The time and memory that learning, filling and auditing take."""

import random
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, product
from pathlib import Path
from statistics import median

import quartum
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, timed, usage
from quartum import Entry
from recipes.inflection_data import languages, read_entries, task_file


@contextmanager
def written(entries: Iterable[Entry]) -> Iterator[Path]:
    """A file of these entries, in a temporary folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.tsv")
        path.write_text("".join(f"{lemma}\t{form}\t{cell}\n" for lemma, cell, form in entries), encoding="utf-8")
        yield path


def learn_and_fill(train: Iterable[Entry], gaps: Iterable[Entry]) -> tuple[float, float]:
    with written(train) as given, written(gap._replace(form="") for gap in gaps) as wanted:
        language = given.with_name("language")
        learning = usage(*QUARTUM, "learn", given, "-o", language)
        filling = usage(*QUARTUM, "fill", wanted, "--language", language, "-o", wanted.with_name("filled.tsv"))
    return learning.cpu_seconds + filling.cpu_seconds, max(learning.megabytes, filling.megabytes)


def time(data: Path) -> Table:
    """By the two commands, on every language that has so many rows."""
    yield "Learn, then fill 1,000", "Languages", "CPU s, median", "CPU s, most", "Peak MB, median", "Peak MB, most"
    for title, size in (("1,000 rows", "medium"), ("10,000 rows", "high")):
        files = [[task_file(data, 1, name, part) for part in (f"train-{size}", "test")] for name in languages(data)]
        costs = [learn_and_fill(*map(read_entries, pair)) for pair in files if pair[0].exists()]
        seconds, megabytes = ([median(each), max(each)] for each in zip(*costs, strict=True))
        yield title, str(len(costs)), *(f"{each:.1f}" for each in seconds), *(f"{each:.0f}" for each in megabytes)


def scaling(data: Path) -> Table:
    """In one process, on Italian verbs with three cells in ten empty."""
    yield "Cells", "Fill, CPU s", "Audit, CPU s"
    for size in (1_000, 10_000, 100_000):
        table = italian_table(data, size, 0.3)
        yield f"{len(table):,}", *(f"{timed(job, table)[0]:.2f}" for job in (quartum.fill, quartum.audit))


def italian_table(data: Path, cells: int, empty: float) -> list[Entry]:
    """Verbs with this share of their cells empty. Past the 200 real ones, stems get prefixes."""
    verbs, rng = read_entries(task_file(data, 2, "italian", "train-high")), random.Random(0)
    prefixes = ["", *map("".join, product("bdmt", "aiu"))]
    return [
        Entry(prefix + lemma, features, "" if rng.random() < empty else _before_last_word(prefix, form))
        for prefix, (lemma, features, form) in islice(product(prefixes, verbs), cells)
    ]


def _before_last_word(prefix: str, form: str) -> str:
    pronoun, space, verb = form.rpartition(" ")
    return pronoun + space + prefix + verb
