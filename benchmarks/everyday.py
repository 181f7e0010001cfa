"""The default options on what a newcomer types, and on word relations that one pair must teach."""

import random
import unicodedata
from collections import defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.report import Table
from benchmarks.scoring import Rows
from quartum import solve_many

NO_ANSWER = "(none)"
RESHAPED = ("fields", "dates")
"""These groups are cells of a table, and stand apart from the mean."""
SHOWN = 10
"""The example for a relation is drawn from this many of its pairs, and the others are asked."""


def equations(data: Path) -> Table:
    """The set is model-written, and was also used for tuning."""
    groups = groups_of(data / "everyday" / "dev.tsv")
    results = {name: _outcomes(rows) for name, rows in groups.items() if name not in RESHAPED}
    right = {name: 100 * mean(is_right for is_right, _ in found) for name, found in results.items()}
    misleading = [not is_right and confidence >= 0.5 for found in results.values() for is_right, confidence in found]
    reshaped = {name: 100 * mean(is_right for is_right, _ in _outcomes(groups[name])) for name in RESHAPED}
    yield "Everyday equations", "%"
    yield from ((name, f"{percent:.1f}") for name, percent in right.items())
    yield "Mean", f"{mean(right.values()):.1f}"
    yield "Wrong at a confidence of 0.5 or more", f"{100 * mean(misleading):.1f}"
    yield from ((name, f"{percent:.1f}") for name, percent in reshaped.items())


def pairs(data: Path) -> Table:
    right = {path.stem: _percent_from_one_pair(path) for path in sorted((data / "pairs").iterdir())}
    yield "From one pair", *right, "Mean"
    yield "% right", *(f"{percent:.1f}" for percent in (*right.values(), mean(right.values())))


def _percent_from_one_pair(path: Path) -> float:
    rng, rows = random.Random(0), []
    for related in groups_of(path).values():
        rng.shuffle(related)
        shown = [(word, counterparts.split("|")[0]) for word, counterparts in related[:SHOWN]]
        rows += [[*rng.choice(shown), *pair] for pair in related[SHOWN:]]
    return 100 * mean(is_right for is_right, _ in _outcomes(rows))


def groups_of(path: Path) -> dict[str, Rows]:
    """The rows of a file, by their last cell."""
    groups = defaultdict(list)
    for line in filter(None, unicodedata.normalize("NFC", path.read_text(encoding="utf-8")).split("\n")):
        *row, group = line.split("\t")
        groups[group].append(row)
    return groups


def _outcomes(rows: Rows) -> list[tuple[bool, float]]:
    """Whether each answer is right, and its confidence. A row's fourth cell has the right answers, between bars."""
    answers = solve_many(tuple(row[:3]) for row in rows)
    return [
        (answer.text in row[3].split("|"), answer.confidence) if answer else (row[3] == NO_ANSWER, 0.0)
        for answer, row in zip(answers, rows, strict=True)
    ]


PARTS = (equations, pairs)
