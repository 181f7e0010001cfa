"""The time and memory that learning, filling and auditing take."""

import os
import random
import shlex
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, product
from pathlib import Path
from statistics import mean

import quartum
from benchmarks.language_scoring import emptied
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, Usage, timed, usage
from quartum import Entry
from recipes.inflection_data import SIZES, read_entries, task_file

TIMED_LANGUAGES = ("german", "finnish", "spanish")
_TEST_FILES = {1: "test", 2: "covered-test"}


@contextmanager
def written(entries: Iterable[Entry]) -> Iterator[Path]:
    """A file of these entries, in a temporary folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.tsv")
        path.write_text("".join(f"{lemma}\t{form}\t{cell}\n" for lemma, cell, form in entries), encoding="utf-8")
        yield path


def learn_and_fill(command: Sequence[str], train: Path, gaps: Iterable[Entry]) -> Usage:
    with written(gaps) as wanted:
        language = wanted.with_name("language")
        learning = usage(*command, "learn", train, "-o", language)
        filling = usage(*command, "fill", wanted, "--language", language, "-o", wanted.with_name("filled.tsv"))
    seconds, cpu_seconds = learning.seconds + filling.seconds, learning.cpu_seconds + filling.cpu_seconds
    return Usage(seconds, cpu_seconds, max(learning.megabytes, filling.megabytes))


def time(data: Path) -> Table:
    """By the two commands. QUARTUM_BASELINE may hold the command of another version, which then takes turns."""
    commands = [QUARTUM, *filter(None, [shlex.split(os.environ.get("QUARTUM_BASELINE", ""))])]
    yield "Learn, then fill", "Mean CPU s", "Peak MB", *["Baseline: mean CPU s", "Peak MB"] * (len(commands) - 1)
    for (task, title), size in product(enumerate(["Inflection", "Paradigms"], 1), SIZES):
        runs = []
        for name in TIMED_LANGUAGES:
            train, test = (task_file(data, task, name, part) for part in (f"train-{size}", _TEST_FILES[task]))
            gaps = read_entries(test) if task == 2 else emptied(read_entries(test))
            runs.append([learn_and_fill(command, train, gaps) for command in commands])
        figures = []
        for own in zip(*runs, strict=True):
            figures += [f"{mean(one.cpu_seconds for one in own):.2f}", f"{max(one.megabytes for one in own):.0f}"]
        yield f"{title}, {size}", *figures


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
