"""The sets of equations that the network's benchmarks read."""

import unicodedata
from pathlib import Path

from quartum.solver import Solver

Rows = list[list[str]]
Table = list[list[str]]


def read_set(data: Path, name: str, split: str) -> list[Rows]:
    """The rows of each of a set's files."""
    paths = sorted((data / "equations" / name).glob(f"*{split}.tsv"))
    if not paths:
        raise SystemExit(f"{data} has no {split} file under equations/{name}")
    texts = (unicodedata.normalize("NFC", path.read_text(encoding="utf-8")) for path in paths)
    return [[line.split("\t") for line in text.split("\n") if line] for text in texts]


def are_right(solver: Solver, rows: Rows) -> list[bool]:
    answers = solver.solve_many(row[:3] for row in rows)
    return [answer is not None and answer.text == row[3] for answer, row in zip(answers, rows, strict=True)]


def percent_right(solver: Solver, rows: Rows) -> float:
    return 100 * sum(are_right(solver, rows)) / len(rows)
