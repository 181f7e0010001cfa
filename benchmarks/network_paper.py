"""The experiments of Kaveeta and Lepage (2016). A finished setting is kept, and a stopped one resumes."""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.report import Table, print_table
from benchmarks.scoring import outcomes, percent_right, read_rows
from quartum import Network, Solver, train_network
from quartum.formats.output import writing_text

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


def paper(data: Path, epochs: int = EPOCHS, large_epochs: int = LARGE_EPOCHS) -> Table:
    yield "Setting", "Parameters", "CPU s", "Loss", *map(str.capitalize, DECODERS), "The paper"
    for name in SETTINGS:
        result = _experiment(data, name, large_epochs if name == LARGE else epochs)
        yield name, *_cells(result), PUBLISHED.get(name, "")
    lepage = percent_right(Solver(method="lepage"), read_rows(data, "kaveeta"))
    yield "The 1998 algorithm", "", "", "", f"{lepage:.1f}", "", "", "94.47"


def lengths(data: Path, epochs: int = EPOCHS, large_epochs: int = LARGE_EPOCHS) -> Table:
    base, large = _experiment(data, BASE, epochs).network, _experiment(data, LARGE, large_epochs).network
    solvers = {
        "Base, greedy": Solver(method="network", model=base),
        "Large, greedy": Solver(method="network", model=large),
        "Large, lattice": Solver(method="network", model=large, decoder="lattice"),
        "The 1998 algorithm": Solver(method="lepage"),
        "Shipped network": Solver(method="network"),
    }
    rows = read_rows(data, "kaveeta") + read_rows(data, "long")
    are_right = [outcomes(solver, rows)[0] for solver in solvers.values()]
    yield "Length of D", "Equations", *solvers
    for least, most in LENGTHS:
        if chosen := [n for n, row in enumerate(rows) if least <= len(row[3]) <= most]:
            sizes = [len(rows[n][3]) for n in chosen]
            scores = (f"{100 * mean(right[n] for n in chosen):.1f}" for right in are_right)
            yield f"{min(sizes)} to {max(sizes)}", f"{len(chosen):,}", *scores


def _experiment(data: Path, setting: str, epochs: int) -> Result:
    options = {"preset": "paper", "epochs": epochs} | SETTINGS[setting]
    folder = RESULTS / "-".join(f"{name}-{value}" for name, value in options.items())
    record = folder / "figures.json"
    figures = json.loads(record.read_bytes()) if record.exists() else {"seconds": 0.0}
    if DECODERS[0] in figures:
        return Result(Network.load(folder), figures)
    folder.mkdir(parents=True, exist_ok=True)
    train, dev, test = (read_rows(data, "kaveeta", split) for split in ("train", "dev", "test"))
    start = time.process_time()
    try:
        try:
            network = train_network(train, validation=dev[:VALIDATION], output=folder, **options)
        finally:
            figures["seconds"] += time.process_time() - start
        solvers = {name: Solver(method="network", model=network, decoder=name) for name in DECODERS}
        figures |= {name: percent_right(solver, test) for name, solver in solvers.items()}
    finally:
        with writing_text(record) as stream:
            json.dump(figures, stream)
    return Result(network, figures)


def _cells(result: Result) -> list[str]:
    loss = result.network.history["validation"][-1]["loss"]
    scores = (f"{result.figures[name]:.1f}" for name in DECODERS)
    return [f"{len(result.network.weights):,}", f"{result.figures['seconds']:.0f}", f"{loss:.4f}", *scores]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--epochs", type=int, default=EPOCHS, help="the paper used 200")
    parser.add_argument("--large-epochs", type=int, default=LARGE_EPOCHS, help="for its large setting")
    for part in (paper, lengths):
        print_table(part(**vars(parser.parse_args())))
