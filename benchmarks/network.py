"""The alignment-matrix network: the shipped weights, and the experiments of Kaveeta and Lepage (2016)."""

import time
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.network_evidence import evidence
from benchmarks.network_paper import lengths, paper
from benchmarks.report import Table
from benchmarks.scoring import auroc, calibration_error, outcomes, percent_right, read_rows, read_set
from benchmarks.timing import seconds
from quartum import Network, Solver
from quartum.network.decoders import DECODERS
from quartum.network.model import untrained

SETS = ("kaveeta", "formal", "hard", "long")
CONTROL_SEEDS = range(10)


def accuracy(data: Path) -> Table:
    solvers = [Solver(method="network", decoder=decoder) for decoder in DECODERS]
    yield "% right", *(f"{name.capitalize()} decoder" for name in DECODERS), "Calibration error"
    for name in SETS:
        scores = (f"{percent_right(solver, *read_set(data, name)):.1f}" for solver in solvers)
        yield name, *scores, f"{calibration_error(*outcomes(solvers[0], read_rows(data, name))):.3f}"


def confidence(data: Path) -> Table:
    rows = read_rows(data, "natural")
    yield "On natural equations", "% right", "Calibration error", "AUROC among answers"
    for decoder in DECODERS:
        right, sure = outcomes(Solver(method="network", decoder=decoder), rows)
        answered = zip(*(pair for pair in zip(right, sure, strict=True) if pair[1]), strict=True)
        yield decoder, f"{100 * mean(right):.1f}", f"{calibration_error(right, sure):.3f}", f"{auroc(*answered):.3f}"


def control(data: Path) -> Table:
    """The lattice decoder on weights that learned nothing: those that training starts from."""
    rows, shipped = read_rows(data, "hard"), Network.load()

    def score(network: Network) -> float:
        return percent_right(Solver(method="network", model=network), rows)

    chance = [score(untrained(shipped.design, seed)) for seed in CONTROL_SEEDS]
    yield "Lattice decoder", "% right on hard"
    yield "Shipped weights", f"{score(shipped):.1f}"
    yield "The same before training", f"{chance[0]:.1f}"
    yield f"Untrained, mean of {len(chance)} seeds", f"{mean(chance):.1f}"
    yield "Untrained, worst and best seed", f"{min(chance):.1f}, {max(chance):.1f}"


def speed(data: Path) -> Table:
    solver = Solver(method="network")
    yield "Equations a second", "1 worker", "2 workers"
    for name in ("formal", "long"):
        equations = [row[:3] for row in read_rows(data, name)][::2]
        works = [partial(solver.solve_many, equations, workers=workers) for workers in (1, 2)]
        yield name, *(f"{len(equations) / taken:,.0f}" for taken in seconds(*works, runs=3, clock=time.perf_counter))


PARTS = (accuracy, confidence, control, speed, evidence, paper, lengths)
