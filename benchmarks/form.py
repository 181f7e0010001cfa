"""Solving by form: accuracy, confidence, speed, start-up and memory."""

import argparse
import difflib
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import numpy as np
from scipy.stats import mannwhitneyu

import quartum
from quartum.form import _native
from quartum.formats.equations import read_equations

SETS = ("formal", "hard", "long", "kaveeta", "natural")
QUARTUM = [sys.executable, "-m", "quartum"]
NLG_OVER_DIFFLIB = 8.4  # Nlg 3.3 solves this many equations in the time of one difflib alignment.


def read_set(data: Path, name: str) -> list[list[tuple[str, ...]]]:
    return [[row.terms for row in read_equations(path)] for path in sorted(data.glob(f"equations/{name}/*test.tsv"))]


def accuracy(data: Path) -> None:
    def least_degree(equations: list[tuple[str, ...]]) -> list[str | None]:
        return [next((text for text, _ in _native.solutions(*terms, 1)), None) for terms in equations]

    def solved(**options: object) -> Callable[[list[tuple[str, ...]]], list[str | None]]:
        return lambda equations: [answer and answer.text for answer in quartum.solve_many(equations, **options)]

    methods = {
        "Default": solved(),
        "`--exact`": solved(exact=True),
        "`--method lepage`": solved(method="lepage"),
        "Least degree alone": least_degree,
    }
    sets = [read_set(data, name) for name in SETS]
    print(f"| % right | {' | '.join(SETS)} |\n|---{'|---' * len(SETS)}|")
    for label, method in methods.items():
        scores = [mean(_share_right(method([row[:3] for row in rows]), rows) for rows in files) for files in sets]
        print(f"| {label} | {' | '.join(f'{score:.1f}' for score in scores)} |")


def _share_right(texts: list[str | None], rows: list[tuple[str, ...]]) -> float:
    return 100 * mean(text == row[3] for text, row in zip(texts, rows, strict=True))


def confidence(data: Path) -> None:
    print("| Confidence | Calibration error | AUROC |\n|---|---|---|")
    for name, exact in (("natural", False), ("natural", True), ("formal", False)):
        rows = [row for rows in read_set(data, name) for row in rows]
        answers = quartum.solve_many([row[:3] for row in rows], exact=exact)
        right = np.array([bool(answer) and answer.text == row[3] for answer, row in zip(answers, rows, strict=True)])
        sure = np.array([answer.confidence if answer else 0.0 for answer in answers])
        error = np.abs(np.bincount(np.minimum(sure * 10, 9).astype(int), right - sure)).sum() / len(rows)
        auroc = mannwhitneyu(sure[right], sure[~right])[0] / right.sum() / (~right).sum()
        print(f"| {name}{', `--exact`' * exact} | {error:.3f} | {auroc:.3f} |")


def speed(data: Path) -> None:
    equations = [row[:3] for rows in read_set(data, "formal") for row in rows]

    def align_with_difflib() -> None:
        for a, b, _ in equations:
            difflib.SequenceMatcher(None, a, b).get_opcodes()

    def solve(workers: int) -> list[str | None]:
        answers = quartum.solve_many(equations, workers=workers)
        return [answer.text if answer and answer.confidence >= 0 else None for answer in answers]

    nlg = _seconds(align_with_difflib) / NLG_OVER_DIFFLIB
    print("| Workers | µs an equation | Times Nlg's speed |\n|---|---|---|")
    for workers in (1, 2):
        taken = _seconds(lambda workers=workers: solve(workers))
        print(f"| {workers} | {taken / len(equations) * 1e6:.2f} | {nlg / taken:.1f} |")


def _seconds(work: Callable[[], object], runs: int = 9) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def processes(data: Path) -> None:
    print("| Whole process | Seconds | Peak MB |\n|---|---|---|")
    _run("`python -c 'import numpy'`", [sys.executable, "-c", "import numpy"], runs=9)
    _run("`quartum solve walk walked talk`", [*QUARTUM, "solve", "walk", "walked", "talk"], runs=9)
    for letters, label in (("abcdefghijklmnopqrstuvwxyz", "26 letters"), ("ab", "2 letters")):
        terms = ["".join(random.Random(seed).choices(letters, k=2000)) for seed in range(3)]
        _run(f"Three random terms of 2,000 symbols, {label}", [*QUARTUM, "solve", *terms])
    _run("Three runs of one letter, near 2,000 long", [*QUARTUM, "solve", "a" * 1998, "a" * 1999, "a" * 2000])
    lines = ["\t".join(row[:3]) + "\n" for rows in read_set(data, "formal") for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "equations.tsv")
        for count in (1_000_000, 10_000_000):
            with path.open("w", encoding="utf-8") as stream:
                stream.writelines(islice(cycle(lines), count))
            _run(f"`--file` of {count:,} lines", [*QUARTUM, "solve", "--file", str(path)])


def _run(label: str, command: list[str], runs: int = 1) -> None:
    # A child's peak counts its parent's memory at the fork, so a small process starts it and reports.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    reports = [subprocess.check_output([sys.executable, "-c", launcher, *command]) for _ in range(runs)]
    seconds, megabytes = np.median([list(map(float, report.split())) for report in reports], axis=0)
    print(f"| {label} | {seconds:.3g} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, confidence, speed, processes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.data)
        print()


if __name__ == "__main__":
    main()
