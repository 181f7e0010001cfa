"""What it costs to read and write a workbook, and to refuse a table that is too large. The tables are made up."""

import gzip
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import xlsxwriter

import quartum
from benchmarks.report import Table
from benchmarks.timing import timed, usage

Rows = Iterable[list[str]]
# It succeeds only if the command refuses the table, and for the reason given.
REFUSAL = """
import subprocess, sys
done = subprocess.run([sys.executable, "-m", "quartum", "fill", sys.argv[1], "--json"], capture_output=True, text=True)
assert done.returncode == 2 and sys.argv[2] in done.stderr, done.stderr
"""


def words(count: int) -> Iterator[str]:
    rng = random.Random(0)
    return ("".join(rng.choices(ascii_lowercase, k=7)) for _ in range(count))


def wide(height: int, cells: int, given: float) -> Rows:
    rng = random.Random(0)
    yield ["lemma", *(f"V;{cell}" for cell in range(cells))]
    for word in words(height):
        yield [word, *(f"{word}{cell}" if rng.random() < given else "" for cell in range(cells))]


def long(height: int, cells: int) -> Rows:
    return ([word, f"{word}{cell}", f"V;{cell}"] for word in words(height // cells) for cell in range(cells))


def with_far_notes(rows: Rows) -> Rows:
    return ([*row, *[""] * (99 - len(row)), "note"] for row in rows)


def save(rows: Rows, path: Path) -> Path:
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    else:
        separator = "," if ".csv" in path.suffixes else "\t"
        with gzip.open(path, "wt", compresslevel=1) if path.suffix == ".gz" else path.open("w") as stream:
            stream.writelines(separator.join(row) + "\n" for row in rows)
    return path


def workbooks(_: Path) -> Table:
    yield "A workbook, a quarter of it gaps", "Read, CPU s", "Write with marks", "Write plain"
    with TemporaryDirectory() as folder:
        for height in (500, 5000):
            reading, table = timed(quartum.Table.read, save(wide(height, 40, 0.75), Path(folder, "verbs.xlsx")))
            gaps = (slot for slot in table.slots if not slot.text)
            filled = [quartum.Inflection(slot.lemma, slot.features, "new", 0.95, "a : b :: c : new") for slot in gaps]
            marked = timed(lambda one, new: one.to_bytes(filled=new), table, filled)[0]
            plain = timed(lambda one, new: one.to_bytes(filled=new, plain=True), table, filled)[0]
            yield f"{height:,} words by 40 cells", f"{reading:.2f}", f"{marked:.2f}", f"{plain:.2f}"


def refusals(_: Path) -> Table:
    cases = [
        ("2,100,000 rows", "a.tsv", long(2_100_000, 50), "forms and gaps"),
        ("7,000,000 rows", "a.tsv", long(7_000_000, 50), "forms and gaps"),
        ("42,000 words by 50 cells", "a.csv", wide(42_000, 50, 0.75), "forms and gaps"),
        ("42,000 words by 50 cells", "a.xlsx", wide(42_000, 50, 0.6), "forms and gaps"),
        ("500 words by 4,500 cells", "a.csv", wide(500, 4500, 0.5), "forms and gaps"),
        ("500 words by 4,500 cells", "a.xlsx", wide(500, 4500, 0.5), "forms and gaps"),
        ("300 words by 6,000 cells", "a.csv", wide(300, 6000, 0.75), "columns"),
        ("300 words by 6,000 cells", "a.xlsx", wide(300, 6000, 0.5), "columns"),
        ("1,980,000 rows in 30,000 cells", "a.tsv", long(1_980_000, 30_000), "different cells"),
        ("450,000 rows in 30,000 cells", "a.xlsx", long(450_000, 30_000), "different cells"),
        ("60,000 words, with notes in column 100", "a.xlsx", with_far_notes(wide(60_000, 10, 0.75)), "spans"),
        ("50,000 words by 50 cells", "a.xlsx", wide(50_000, 50, 0.8), "unpack"),
        ("220 MB", "a.tsv", (["a" * 999] for _ in range(230_000)), "200 MB"),
        ("220 MB", "a.tsv.gz", (["a" * 999] for _ in range(230_000)), "200 MB"),
    ]
    yield "A table of", "As", "Refused for its", "Seconds", "CPU s", "MB"
    with TemporaryDirectory() as folder:
        for about, name, rows, cause in cases:
            used = usage(sys.executable, "-c", REFUSAL, save(rows, Path(folder, name)), cause)
            yield about, name[1:], cause, f"{used.seconds:.1f}", f"{used.cpu_seconds:.1f}", f"{used.megabytes:.0f}"


PARTS = (workbooks, refusals)
