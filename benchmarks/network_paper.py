"""The experiments of Kaveeta and Lepage (2016). A finished setting is kept, and a stopped one resumes."""

import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.network_sets import Rows, Table, are_right, percent_right, read_set
from quartum.formats.output import writing_text
from quartum.network.model import Network
from quartum.network.train import train_network
from quartum.solver import Solver

EPOCHS, LARGE_EPOCHS = 10, 20
RESULTS = Path(__file__).parent / "results" / "network"
DECODERS = ("greedy", "assignment", "lattice")
VALIDATION = 579  # As many as the paper tested on.

BASE, LARGE = "Base: z = 16, overlap, both filters, 1 × 128", "Large: z = 32, 2 × 1,024"
SETTINGS: dict[str, dict[str, Any]] = {
    BASE: {},
    **{f"z = {size}": {"size": size} for size in (4, 8, 32)},
    **{f"Re-sampler: {name}": {"resampler": name} for name in ("nearest", "bilinear", "bicubic")},
    **{f"Filters: {name}": {"filters": name} for name in ("none", "morphology", "diagonal")},
    **{f"1 × {nodes:,} nodes": {"nodes": nodes} for nodes in (256, 512, 1024)},
    **{f"{layers} × 128 nodes": {"layers": layers} for layers in (2, 3, 4)},
    LARGE: {"preset": "paper-large"},
}
PUBLISHED = {"z = 32": "84.11", LARGE: "95.68"}
LENGTHS = ((1, 5), (6, 7), (8, 9), (10, 11), (12, 13), (14, 39), (40, 300))


@dataclass(frozen=True)
class Result:
    network: Network
    figures: dict[str, Any]
    """The training's CPU seconds, and the accuracy of each decoder."""


def paper(data: Path, epochs: int, large_epochs: int) -> list[Table]:
    train, dev, test = (read_set(data, "kaveeta", split)[0] for split in ("train", "dev", "test"))
    results = {}
    for name, changes in SETTINGS.items():
        print(name, file=sys.stderr)
        options = {"preset": "paper", "epochs": large_epochs if name == LARGE else epochs} | changes
        results[name] = _experiment(options, train, dev[:VALIDATION], test)

    header = ["Setting", "Parameters", "CPU seconds", "Loss", *map(str.capitalize, DECODERS), "The paper"]
    table = [header, *([name, *_cells(result), PUBLISHED.get(name, "")] for name, result in results.items())]
    table.append(
        ["The 1998 algorithm", "", "", "", f"{percent_right(Solver(method='lepage'), test):.2f}", "", "", "94.47"]
    )
    large = results[LARGE].network
    solvers = {
        "Base, greedy": Solver(method="network", model=results[BASE].network),
        "Large, greedy": Solver(method="network", model=large),
        "Large, lattice": Solver(method="network", model=large.with_decoder("lattice")),
        "The 1998 algorithm": Solver(method="lepage"),
        "Shipped network": Solver(method="network"),
    }
    return [table, _by_length(solvers, test + read_set(data, "long", "test")[0])]


def _experiment(options: dict[str, Any], train: Rows, dev: Rows, test: Rows) -> Result:
    folder = RESULTS / "-".join(f"{name}-{value}" for name, value in options.items())
    record = folder / "figures.json"
    figures = json.loads(record.read_bytes()) if record.exists() else {"seconds": 0.0}
    if DECODERS[0] in figures:
        return Result(Network.load(folder), figures)
    folder.mkdir(parents=True, exist_ok=True)
    start = time.process_time()
    try:
        try:
            network = train_network(train, validation=dev, output=folder, **options)
        finally:
            figures["seconds"] += time.process_time() - start
        solvers = {name: Solver(method="network", model=network.with_decoder(name)) for name in DECODERS}
        figures |= {name: percent_right(solver, test) for name, solver in solvers.items()}
    finally:
        with writing_text(record) as stream:
            json.dump(figures, stream)
    return Result(network, figures)


def _cells(result: Result) -> list[str]:
    loss = result.network.history["validation"][-1]["loss"]
    scores = (f"{result.figures[name]:.2f}" for name in DECODERS)
    return [f"{len(result.network.weights):,}", f"{result.figures['seconds']:.0f}", f"{loss:.4f}", *scores]


def _by_length(solvers: dict[str, Solver], rows: Rows) -> Table:
    table = [["Length of D", "Equations", *solvers]]
    outcomes = [are_right(solver, rows) for solver in solvers.values()]
    for least, most in LENGTHS:
        if chosen := [n for n, row in enumerate(rows) if least <= len(row[3]) <= most]:
            lengths = [len(rows[n][3]) for n in chosen]
            scores = (f"{100 * mean(right[n] for n in chosen):.1f}" for right in outcomes)
            table.append([f"{min(lengths)} to {max(lengths)}", f"{len(chosen):,}", *scores])
    return table
