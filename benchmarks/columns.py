"""What it costs to complete a column of a long CSV file, beside copying that file. The names are made up."""

import csv
import random
import sys
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.report import Table
from benchmarks.timing import QUARTUM, usage

COPY = """
import csv, sys
with open(sys.argv[1], newline="") as source, open(sys.argv[2], "w", newline="") as target:
    csv.writer(target).writerows(csv.reader(source))
"""
EXAMPLES = 2
Style = Callable[[str, str], str]
FORWARDS: Style = "{} {}".format
BACKWARDS: Style = "{1}, {0}".format


def names(count: int) -> list[tuple[str, str]]:
    rng = random.Random(0)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 9))).title() for _ in range(50_000)]
    return list(zip(rng.choices(words, k=count), rng.choices(words, k=count), strict=True))


def save(path: Path, people: list[tuple[str, str]], given: Style, wanted: Style, *, results: int, wide: bool) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id"] * wide + ["name", "reordered"] + ["year"] * wide)
        for number, person in enumerate(people):
            row = [given(*person), wanted(*person) if number < results else ""]
            writer.writerow([number + 1, *row, 1950 + number % 50] if wide else row)


def streaming(_: Path) -> Table:
    cases = [
        ("`Ann Lee` to `Lee, Ann`", 1_000_000, FORWARDS, BACKWARDS, False),
        ("`Lee, Ann` to `Ann Lee`", 1_000_000, BACKWARDS, FORWARDS, False),
        ("`Ann Lee` to `Lee, Ann`, between two more columns", 1_000_000, FORWARDS, BACKWARDS, True),
        ("`Ann Lee` to `Lee, Ann`", 100_000, FORWARDS, BACKWARDS, False),
    ]
    yield "Names", "Rows", "CPU s", "A copy, CPU s", "Ratio", "MB"
    with TemporaryDirectory() as folder:
        table, done, expected = (Path(folder, f"{name}.csv") for name in ("table", "done", "expected"))
        for about, height, given, wanted, wide in cases:
            people = names(height)
            save(table, people, given, wanted, results=EXAMPLES, wide=wide)
            save(expected, people, given, wanted, results=height, wide=wide)
            copy = usage(sys.executable, "-c", COPY, table, done, runs=3).cpu_seconds
            _seconds, cpu, megabytes = usage(*QUARTUM, "transform", table, "-o", done, runs=3)
            if done.read_bytes() != expected.read_bytes():
                raise AssertionError(f"{about}: the completed file is wrong")
            yield about, f"{height:,}", f"{cpu:.2f}", f"{copy:.2f}", f"{cpu / copy:.1f}", f"{megabytes:.0f}"


PARTS = (streaming,)
