"""The time and memory that learning, filling and auditing take. `benchmarks.language` runs these."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from itertools import islice, product
from pathlib import Path
from statistics import median
from time import process_time

import quartum
from quartum import Entry
from recipes.inflection_data import languages, read_entries, task_file


def run(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak gigabytes of one command."""
    with subprocess.Popen([sys.executable, "-m", "quartum", *map(str, arguments)], stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"quartum {arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def learn_and_fill(train: Iterable[Entry], gaps: Iterable[Entry]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, entries in (("train.tsv", train), ("gaps.tsv", (gap._replace(form="") for gap in gaps))):
            lines = (f"{lemma}\t{form}\t{features}\n" for lemma, features, form in entries)
            (folder / file).write_text("".join(lines), encoding="utf-8")
        learning = run("learn", folder / "train.tsv", "-o", folder / "language")
        filling = run("fill", folder / "gaps.tsv", "--language", folder / "language", "-o", folder / "filled.tsv")
    return learning[0] + filling[0], max(learning[1], filling[1])


def time(data: Path) -> list[list[str]]:
    """By the two commands, on every eighth language."""
    rows = [["Learn, then fill 1,000", "CPU s, median", "CPU s, most", "Peak GB, most"]]
    for title, size in (("1,000 rows", "medium"), ("10,000 rows", "high")):
        costs = [
            learn_and_fill(*(read_entries(task_file(data, 1, language, part)) for part in (f"train-{size}", "test")))
            for language in languages(data)[::8]
        ]
        seconds, gigabytes = zip(*costs, strict=True)
        rows.append([title, f"{median(seconds):.1f}", f"{max(seconds):.1f}", f"{max(gigabytes):.2f}"])
    return rows


def scaling(data: Path) -> list[list[str]]:
    """In one process, on Italian verbs with three cells in ten empty. Past the 200 real ones, stems get prefixes."""
    verbs = read_entries(task_file(data, 2, "italian", "train-high"))
    rows = [["Cells", "Fill, CPU s", "Audit, CPU s"]]
    rng = random.Random(0)
    for size in (1_000, 10_000, 100_000):
        prefixes = ["", *map("".join, product("bdmt", "aiu"))]
        table = [
            Entry(prefix + lemma, features, "" if rng.random() < 0.3 else _before_last_word(prefix, form))
            for prefix, (lemma, features, form) in islice(product(prefixes, verbs), size)
        ]
        seconds = []
        for job in (quartum.fill, quartum.audit):
            start = process_time()
            job(table)
            seconds.append(f"{process_time() - start:.2f}")
        rows.append([f"{len(table):,}", *seconds])
    return rows


def _before_last_word(prefix: str, form: str) -> str:
    pronoun, space, verb = form.rpartition(" ")
    return pronoun + space + prefix + verb
