"""The alignment-matrix network: the shipped weights, and the experiments of Kaveeta and Lepage (2016)."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks.network_evidence import evidence
from benchmarks.network_paper import EPOCHS, LARGE_EPOCHS, paper
from benchmarks.network_sets import Rows, Table, percent_right, read_set
from quartum.network.decoders import DECODERS
from quartum.network.model import Network, untrained
from quartum.solver import Solver

SETS = ("kaveeta", "formal", "hard", "long")
CONTROL_SEEDS = range(10)


def accuracy(data: Path) -> list[Table]:
    """A set's figure is the mean over its files, as each language counts alike."""
    shipped = Network.load()
    table = [["Set", *(f"{name.capitalize()} decoder" for name in DECODERS), "Calibration error"]]
    for name in SETS:
        files = read_set(data, name, "test")
        solvers = [Solver(method="network", model=shipped.with_decoder(decoder)) for decoder in DECODERS]
        scores = [mean(percent_right(solver, rows) for rows in files) for solver in solvers]
        error = _calibration_error(solvers[0], [row for rows in files for row in rows])
        table.append([name, *(f"{score:.2f}" for score in scores), f"{error:.3f}"])
    return [table]


def _calibration_error(solver: Solver, rows: Rows) -> float:
    answers = solver.solve_many(row[:3] for row in rows)
    right = np.array([bool(answer) and answer.text == row[3] for answer, row in zip(answers, rows, strict=True)])
    sure = np.array([answer.confidence if answer else 0 for answer in answers])
    return np.abs(np.bincount(np.minimum(sure * 10, 9).astype(int), right - sure)).sum() / len(rows)


def control(data: Path) -> list[Table]:
    """The lattice decoder on weights that learned nothing: those that training starts from."""
    (rows,), shipped = read_set(data, "hard", "test"), Network.load()

    def score(network: Network) -> float:
        return percent_right(Solver(method="network", model=network), rows)

    chance = [score(untrained(shipped.design, seed)) for seed in CONTROL_SEEDS]
    table = [["Weights", "hard"], ["Shipped", f"{score(shipped):.1f}"]]
    table.append(["The shipped weights before training", f"{chance[0]:.1f}"])
    table.append([f"Untrained, mean of {len(chance)} seeds", f"{mean(chance):.1f}"])
    table.append(["Untrained, worst and best seed", f"{min(chance):.1f}, {max(chance):.1f}"])
    return [table]


def speed(data: Path) -> list[Table]:
    solver = Solver(method="network")
    table = [["Equations a second", "1 worker", "2 workers"]]
    for name, step in (("formal", 2), ("long", 2)):
        equations = [row[:3] for rows in read_set(data, name, "test") for row in rows][::step]
        table.append([name, *(f"{_rate(solver, equations, workers):,.0f}" for workers in (1, 2))])
    return [table]


def _rate(solver: Solver, equations: Sequence[Sequence[str]], workers: int) -> float:
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        solver.solve_many(equations, workers=workers)
        seconds.append(time.perf_counter() - start)
    return len(equations) / median(seconds)


def main() -> None:
    sections = {section.__name__: section for section in (accuracy, control, speed, evidence)}
    sections["paper"] = lambda data: paper(data, arguments.epochs, arguments.large_epochs)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", choices=sections)
    parser.add_argument("--epochs", type=int, default=EPOCHS, help="for the paper's experiments; it used 200")
    parser.add_argument("--large-epochs", type=int, default=LARGE_EPOCHS, help="for its large setting")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else sections:
        for header, *rows in sections[name](arguments.data):
            lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
            print(*lines, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
