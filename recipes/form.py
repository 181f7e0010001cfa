"""Train the networks that rank answers by form: `python -m recipes.form DATA`."""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from quartum.form import _native
from quartum.form.engine import FORMAT, KIND
from quartum.formats.manifest import NAME, SHIPPED
from quartum.formats.output import writing_text
from quartum.text.symbols import to_symbols
from recipes.equations import Analogy, draw, read_cells
from recipes.fitting import fit_ranker
from recipes.generated import generate

# The sizes are fixed in native/form/ranker.hpp.
HIDDEN = {"gate": (32,), "exact": (64, 16), "guess": (64, 16)}
EPOCHS = {"gate": 10, "exact": 8, "guess": 6}
# Of the analogies: SIGMORPHON 2016, whose paradigms are large, the other inflection sets, and generated strings.
SHARES = (0.6, 0.32, 0.08)
MOST_GUESS_POOLS = 80_000


def analogies(data: Path, count: int, rng: random.Random) -> Iterator[Analogy]:
    files = read_cells(data)
    large = [cells for name, cells in files.items() if name.startswith("sigmorphon2016")]
    others = [cells for name, cells in files.items() if not name.startswith("sigmorphon2016")]
    groups = [[draw(cells, rng) for cells in large], [draw(cells, rng) for cells in others], [generate(rng)]]
    for streams, share in zip(groups, SHARES, strict=True):
        for stream in streams:
            yield from islice(stream, int(count * share / len(streams)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=600_000, help="how many analogies to learn from")
    arguments = parser.parse_args()

    rng = random.Random(0)
    drawn = [tuple(map(to_symbols, analogy)) for analogy in analogies(arguments.data, arguments.count, rng)]
    rng.shuffle(drawn)
    networks = {}
    for name, (feature_bytes, right_bytes, size_bytes) in _native.examples(drawn).items():
        sizes = np.frombuffer(size_bytes, np.int32)
        features = np.frombuffer(feature_bytes, np.float32).reshape(sizes.sum(), -1)
        right = np.frombuffer(right_bytes, bool).reshape(sizes.sum(), -1)
        sizes = sizes[: MOST_GUESS_POOLS if name == "guess" else None]
        rows = sizes.sum()
        print(f"{name}: {len(sizes):,} pools, {rows:,} candidates", flush=True)
        networks[name] = fit_ranker(features[:rows], right[:rows], sizes, hidden=HIDDEN[name], epochs=EPOCHS[name])
    with writing_text(SHIPPED / "form" / NAME) as stream:
        stream.write(json.dumps({"kind": KIND, "version": FORMAT, "settings": networks, "arrays": {}}) + "\n")


if __name__ == "__main__":
    main()
