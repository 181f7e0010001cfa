"""Train the networks that rank answers by form: `python -m recipes.form DATA`."""

import argparse
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from quartum.base.evidence import Fitted
from quartum.form.engine import FOLDER, KIND, VERSION
from quartum.form.evidence import SEEN, Measured, RankerName, measure, measured_names
from quartum.formats import store
from quartum.text.symbols import to_symbols
from recipes.equations import Analogy, draw, read_cells
from recipes.fitting import fit_ranker
from recipes.generated import generate

# The sizes are fixed in native/form/ranker.hpp.
HIDDEN = {"gate": (32,), "exact": (64, 16), "guess": (64, 16)}
EPOCHS = {"gate": 10, "exact": 8, "guess": 6}
# Of the analogies: SIGMORPHON 2016, whose paradigms are large, the other inflection sets, and generated strings.
SHARES = (0.6, 0.32, 0.08)
COUNT = 600_000
MOST_GUESS_POOLS = 80_000


def _draw_analogies(data: Path, count: int, rng: random.Random) -> Iterator[Analogy]:
    files = read_cells(data)
    large = [cells for name, cells in files.items() if name.startswith("sigmorphon2016")]
    others = [cells for name, cells in files.items() if not name.startswith("sigmorphon2016")]
    groups = [[draw(cells, rng) for cells in large], [draw(cells, rng) for cells in others], [generate(rng)]]
    for streams, share in zip(groups, SHARES, strict=True):
        for stream in streams:
            yield from islice(stream, int(count * share / len(streams)))


def training_analogies(data: Path, count: int = COUNT) -> list[Analogy]:
    """In symbols, and shuffled. They are the same on every run."""
    rng = random.Random(0)
    drawn = [tuple(map(to_symbols, analogy)) for analogy in _draw_analogies(data, count, rng)]
    rng.shuffle(drawn)
    return drawn


class Examples:
    """A ranker's training pools: rows of evidence, which rows are right, and how many each pool has."""

    def __init__(self) -> None:
        self.values = bytearray()
        self.right: list[tuple[bool, ...]] = []
        self.sizes: list[int] = []

    def add(self, measured: Measured, right: list[tuple[bool, ...]]) -> None:
        self.values += measured.values
        self.right += right
        self.sizes.append(len(right))


def collect(drawn: Iterable[Analogy]) -> dict[RankerName, Examples]:
    examples = {name: Examples() for name in SEEN}
    for a, b, c, d in drawn:
        pools = measure(a, b, c)
        is_exact = "exact" in pools and d in pools["exact"].texts
        if "exact" in pools:
            examples["exact"].add(pools["exact"], [(text == d,) for text in pools["exact"].texts])
        if "guess" in pools and not is_exact and len(examples["guess"].sizes) < MOST_GUESS_POOLS:
            examples["guess"].add(pools["guess"], [(text == d,) for text in pools["guess"].texts])
        if "gate" in pools and " " not in b + c:
            is_right = pools["gate"].texts == [d]
            examples["gate"].add(pools["gate"], [(is_right, is_exact and not is_right)])
    return examples


def fit(name: RankerName, examples: Examples) -> Fitted:
    print(f"{name}: {len(examples.sizes):,} pools, {len(examples.right):,} candidates", flush=True)
    columns = list(map(measured_names(name).index, SEEN[name]))
    evidence = np.frombuffer(examples.values, np.float32).reshape(len(examples.right), -1)[:, columns]
    layers = fit_ranker(evidence, examples.right, examples.sizes, hidden=HIDDEN[name], epochs=EPOCHS[name])
    return {"evidence": list(SEEN[name]), "layers": layers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=COUNT, help="how many analogies to learn from")
    parser.add_argument("--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    examples = collect(training_analogies(arguments.data, arguments.count))
    fitted = {name: fit(name, examples[name]) for name in SEEN}
    store.save(arguments.output, KIND, VERSION, fitted, {})


if __name__ == "__main__":
    main()
