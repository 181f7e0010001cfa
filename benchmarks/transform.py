"""Transformation by example, on Microsoft's PROSE tasks and on word relations."""

import json
import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.everyday import SHOWN, groups_of
from benchmarks.report import Table
from benchmarks.scoring import auroc, calibration_error
from quartum import transform
from quartum.programs.examples import Input

Pairs = list[tuple[Input, str]]
Guess = tuple[str, float] | None
Learner = Callable[[Pairs, list[Input]], list[Guess]]

LEAST_ROWS = 5
MOST_EXAMPLES = 3
ROWS_FOR_CONFIDENCE = 20
"""Of each round, so that a long task does not outweigh the others."""
KINDS = {"DateTime": "Dates", "Number": "Numbers"}


class Round(NamedTuple):
    shown: Pairs
    asked: Pairs
    guesses: list[Guess]
    seconds: float

    @property
    def right(self) -> list[bool]:
        return [bool(guess) and guess[0] == wanted for guess, (_, wanted) in zip(self.guesses, self.asked, strict=True)]


def read_tasks(data: Path, split: str) -> dict[str, Pairs]:
    """The tasks with even numbers are dev, and those with odd ones test."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", "-C", data / "prose-benchmarks", *arguments], encoding="utf-8-sig")

    tasks = {}
    for path in git("ls-tree", "--name-only", "HEAD", "Transformation.Text/").split():
        if int(path[-1]) % 2 == (split == "test"):
            listed = json.loads(git("show", f"HEAD:{path}/spec.json"))["Examples"]
            rows = {
                tuple(cell or "" for cell in one["Input"]): one["Output"] for one in listed if one["Output"] is not None
            }
            tasks[path.split("/")[1]] = [(row if len(row) > 1 else row[0], result) for row, result in rows.items()]
    return {name: rows for name, rows in tasks.items() if len(rows) >= LEAST_ROWS}


def by_quartum(shown: Pairs, inputs: list[Input]) -> list[Guess]:
    return [answer and (answer.text, answer.confidence) for answer in transform(shown, inputs)]


def by_exform(shown: Pairs, inputs: list[Input]) -> list[Guess]:
    """It takes one column, so several are joined by tabs."""
    import exform

    def line(given: Input) -> str:
        return given if isinstance(given, str) else "\t".join(given)

    try:
        program = exform.synthesize([(line(given), result) for given, result in shown])
    except exform.SynthesisError:
        return [None] * len(inputs)
    return [None if (text := program.apply(line(given))) is None else (text, 1.0) for given in inputs]


def rounds(rows: Pairs, learner: Learner = by_quartum) -> Iterator[Round]:
    """A user types the first row, and then corrects the first wrong one, twice at most."""
    shown, wrong = [], rows
    while wrong and len(shown) < MOST_EXAMPLES:
        shown = [*shown, wrong[0]]
        asked = [row for row in rows if row not in shown]
        start = time.process_time()
        guesses = learner(shown, [given for given, _ in asked])
        yield (done := Round(shown, asked, guesses, time.process_time() - start))
        wrong = [row for row, is_right in zip(asked, done.right, strict=True) if not is_right]


def prose(data: Path) -> Table:
    """The two learners take turns, task by task."""
    learners = {"Quartum": by_quartum, "exform": by_exform}
    runs: dict[str, dict[str, list[Round]]] = defaultdict(dict)
    for name, rows in read_tasks(data, "test").items():
        for label, learner in learners.items():
            runs[label][name] = list(rounds(rows, learner))
    yield "PROSE", "Text", *KINDS.values(), "All solved", "Rows from one example", "Median ms"
    for label, tasks in runs.items():
        solved = defaultdict(list)
        for name, done in tasks.items():
            for kind in (KINDS.get(name.split(".")[0], "Text"), "All"):
                solved[kind].append(all(done[-1].right))
        shares = [mean(solved[kind]) for kind in ("Text", *KINDS.values(), "All")]
        shares.append(mean(mean(done[0].right) for done in tasks.values()))
        seconds = median(one.seconds for done in tasks.values() for one in done)
        yield label, *(f"{100 * share:.1f}" for share in shares), f"{1000 * seconds:.1f}"


def confidence(data: Path) -> Table:
    right, sure = [], []
    for rows in read_tasks(data, "test").values():
        for done in rounds(rows):
            for is_right, guess in list(zip(done.right, done.guesses, strict=True))[:ROWS_FOR_CONFIDENCE]:
                if guess:
                    right.append(is_right)
                    sure.append(guess[1])
    yield "Answers", "Calibration error", "AUROC"
    yield f"{len(right):,}", f"{calibration_error(right, sure):.3f}", f"{auroc(right, sure):.3f}"


def relations(path: Path, examples: int) -> Iterator[tuple[Pairs, Pairs]]:
    """For each relation, the pairs that are shown and those that are asked. The latter list results between bars."""
    rng = random.Random(0)
    for related in groups_of(path).values():
        rng.shuffle(related)
        yield (
            [(word, forms.split("|")[0]) for word, forms in related[:examples]],
            [(*pair,) for pair in related[SHOWN:]],
        )


def words(data: Path) -> Table:
    """The set has no test part, and was also used for tuning."""
    shares = {}
    for path in sorted((data / "pairs").iterdir()):
        shares[path.stem] = mean(
            bool(guess) and guess[0] in forms.split("|")
            for shown, asked in relations(path, SHOWN)
            for guess, (_, forms) in zip(by_quartum(shown, [word for word, _ in asked]), asked, strict=True)
        )
    yield "From ten pairs", *shares, "Mean"
    yield "% right", *(f"{100 * share:.1f}" for share in (*shares.values(), mean(shares.values())))


PARTS = (prose, confidence, words)
