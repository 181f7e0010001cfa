"""Train the networks that rank answers by form: `python -m recipes.form DATA`."""

import argparse
import random
import sys
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from quartum.base.evidence import Fitted
from quartum.base.sources import Equation
from quartum.form.engine import FOLDER, KIND, VERSION
from quartum.form.evidence import SEEN, Measured, RankerName, fitted_on, measure, measured_names
from quartum.form.ways import WAYS
from quartum.formats import store
from quartum.formats.manifest import read_manifest
from quartum.text.symbols import to_symbols
from recipes.equations import Analogy, Pairs, draw, draw_unrelated, read_cells
from recipes.fitting import Layers, Network, fit_network, fit_ranker
from recipes.generated import generate, generate_unrelated

# The sizes are fixed in native/form/ranker.hpp.
HIDDEN = {"gate": (32,), "exact": (64, 16), "guess": (64, 16), "picker": (64,)}
EPOCHS = {"gate": 10, "exact": 8, "guess": 6, "picker": 16}
# Of the analogies: SIGMORPHON 2016, whose paradigms are large, the other inflection sets, and generated strings.
SHARES = (0.6, 0.32, 0.08)
COUNT = 600_000
PICKER_TIMES = 2  # It has one row for each equation, and only for a third of them, so it learns from more.
MOST_GUESS_POOLS = 80_000
UNRELATED = {"guess": 0.25, "picker": 0.5}  # Triples that are no analogy, for each real pool.

Files = dict[str, list[Pairs]]


def _draw_analogies(files: Files, count: int, rng: random.Random) -> Iterator[Analogy]:
    large = [cells for name, cells in files.items() if name.startswith("sigmorphon2016")]
    others = [cells for name, cells in files.items() if not name.startswith("sigmorphon2016")]
    groups = [[draw(cells, rng) for cells in large], [draw(cells, rng) for cells in others], [generate(rng)]]
    for streams, share in zip(groups, SHARES, strict=True):
        for stream in streams:
            yield from islice(stream, int(count * share / len(streams)))


def training_analogies(files: Files, count: int = COUNT) -> list[Analogy]:
    """In symbols, and shuffled. They are the same on every run."""
    rng = random.Random(0)
    drawn = [tuple(map(to_symbols, analogy)) for analogy in _draw_analogies(files, count, rng)]
    rng.shuffle(drawn)
    return drawn


def unrelated_triples(files: Files, seed: int = 0) -> Iterator[Equation]:
    """Endless triples in symbols: two thirds are words of one language, and the rest are generated."""
    rng = random.Random(seed)
    languages, generated = [draw_unrelated(cells, rng) for cells in files.values()], generate_unrelated(rng)
    while True:
        a, b, c = map(to_symbols, next(rng.choice(languages) if rng.random() < 2 / 3 else generated))
        yield a, b, c


class Examples:
    """A ranker's training pools: rows of evidence, which rows are right, and how many each pool has."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted
        self.values = bytearray()
        self.right: list[tuple[bool, ...]] = []
        self.sizes: list[int] = []

    def add(self, measured: Measured, right: list[tuple[bool, ...]]) -> None:
        if self.is_wanted:
            self.values += measured.values
            self.right += right
        self.sizes.append(len(right))


def collect(files: Files, count: int, names: Collection[RankerName]) -> dict[RankerName, Examples]:
    examples = {name: Examples(name in names) for name in SEEN}
    for a, b, c, d in training_analogies(files, count):
        pools = measure(a, b, c)
        is_exact = "exact" in pools and d in pools["exact"].texts
        if "exact" in pools:
            examples["exact"].add(pools["exact"], [(text == d,) for text in pools["exact"].texts])
        if "guess" in pools and not is_exact and len(examples["guess"].sizes) < MOST_GUESS_POOLS:
            examples["guess"].add(pools["guess"], [(text == d,) for text in pools["guess"].texts])
        if "picker" in pools and "gate" not in pools and " " not in b + c:
            examples["picker"].add(pools["picker"], [(*_first_right_way(pools["picker"], d), is_exact)])
        if "gate" in pools and " " not in b + c:
            is_right = pools["gate"].texts == [d]
            examples["gate"].add(pools["gate"], [(is_right, is_exact and not is_right)])
    for_guess, for_picker = (int(UNRELATED[name] * len(examples[name].sizes)) for name in ("guess", "picker"))
    for number, triple in enumerate(islice(unrelated_triples(files), max(for_guess, for_picker))):
        pools = measure(*triple)
        if "guess" in pools and number < for_guess:
            examples["guess"].add(pools["guess"], [(False,)] * len(pools["guess"].texts))
        if "picker" in pools and number < for_picker:
            examples["picker"].add(pools["picker"], [(False,) * (len(WAYS) + 1)])
    return examples


def _first_right_way(measured: Measured, d: str) -> list[bool]:
    first = measured.texts.index(d) if d in measured.texts else None
    return [way == first for way in range(len(WAYS))]


def _fit_picker(evidence: torch.Tensor, right: torch.Tensor) -> Layers:
    """The ways share a softmax with "none of these". The last output says, on its own, whether D is exact."""
    ways = functional.pad(right[:, :-1], (0, 1), value=True).int().argmax(1)

    def loss(network: Network, rows: torch.Tensor) -> torch.Tensor:
        logits = network(evidence[rows])
        of_ways = functional.cross_entropy(functional.pad(logits[:, :-1], (0, 1)), ways[rows])
        return of_ways + functional.binary_cross_entropy_with_logits(logits[:, -1], right[rows, -1].float())

    torch.manual_seed(0)
    widths = [*HIDDEN["picker"], right.shape[1]]
    return fit_network(evidence, widths, len(evidence), loss, epochs=EPOCHS["picker"], batch=512)


def fit(name: RankerName, examples: Examples) -> Fitted:
    print(f"{name}: {len(examples.sizes):,} pools, {len(examples.right):,} candidates", file=sys.stderr)
    columns = list(map(measured_names(name).index, SEEN[name]))
    evidence = np.frombuffer(examples.values, np.float32).reshape(len(examples.right), -1)[:, columns]
    if name == "picker":
        layers = _fit_picker(torch.tensor(evidence), torch.tensor(examples.right))
    else:
        layers = fit_ranker(evidence, examples.right, examples.sizes, hidden=HIDDEN[name], epochs=EPOCHS[name])
    return {"evidence": fitted_on(name), "layers": layers}


def train(files: Files, count: int = COUNT, names: Collection[RankerName] = tuple(SEEN)) -> dict[RankerName, Fitted]:
    others = [name for name in names if name != "picker"]
    examples = collect(files, count, others) if others else {}
    if "picker" in names:
        examples["picker"] = collect(files, PICKER_TIMES * count, ["picker"])["picker"]
    return {name: fit(name, examples.pop(name)) for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=COUNT, help="how many analogies to learn from")
    parser.add_argument("--output", type=Path, default=FOLDER)
    parser.add_argument("--only", choices=SEEN, help="train this one, and keep the shipped others")
    arguments = parser.parse_args()
    kept = read_manifest(FOLDER, KIND, VERSION)["settings"] if arguments.only else {}
    trained = train(read_cells(arguments.data), arguments.count, [arguments.only] if arguments.only else SEEN)
    store.save(arguments.output, KIND, VERSION, {**kept, **trained}, {})


if __name__ == "__main__":
    main()
