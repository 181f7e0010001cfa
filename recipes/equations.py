"""Draw training analogies from the train files of the inflection sets."""

import random
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from quartum.base.sources import Equation

Analogy = tuple[str, str, str, str]
Pairs = list[tuple[str, str]]

# Where each set keeps its train files, and which columns hold the form and the features.
TRAIN_FILES = {
    "sigmorphon2016/*.train.tsv": (2, 1),
    "conll2017-task1/*-train-high.tsv": (1, 2),
    "sigmorphon2023/*.trn.tsv": (2, 1),
}


def read_cells(data: Path, patterns: Mapping[str, tuple[int, int]] = TRAIN_FILES) -> dict[str, list[Pairs]]:
    """For each file, the lemma and form pairs of each of its cells."""
    files = {}
    for pattern, (form, features) in patterns.items():
        for path in sorted((data / "inflection").glob(pattern)):
            cells = defaultdict(list)
            for line in unicodedata.normalize("NFC", path.read_text(encoding="utf-8")).split("\n"):
                row = [cell.strip() for cell in line.split("\t")]
                if len(row) == 3 and all(row) and row[0] != row[form]:
                    cells[row[features]].append((row[0], row[form]))
            files[f"{path.parent.name}/{path.name}"] = [pairs for pairs in cells.values() if len(pairs) > 1]
    if not files:
        raise SystemExit(f"{data} has no train files under inflection/")
    return {name: cells for name, cells in files.items() if cells}


def draw(cells: list[Pairs], rng: random.Random) -> Iterator[Analogy]:
    """Endless analogies between two words in one cell, each in a random one of its eight orders."""
    weights = [len(pairs) for pairs in cells]
    while True:
        for pairs in rng.choices(cells, weights, k=256):
            (a, b), (c, d) = rng.sample(pairs, 2)
            if a != c and b != d:
                yield rng.choice(equivalent_orders((a, b, c, d)))


def draw_unrelated(cells: list[Pairs], rng: random.Random) -> Iterator[Equation]:
    """Endless triples of three different words, which are no analogy. Half are of lemmas, as a person would type."""
    pairs = [pair for cell in cells for pair in cell]
    while True:
        chosen, inflected = rng.choices(pairs, k=3), rng.random() < 0.5
        if len({lemma for lemma, _ in chosen}) == 3:
            a, b, c = (rng.choice(pair) if inflected else pair[0] for pair in chosen)
            yield a, b, c


def equivalent_orders(analogy: Analogy) -> list[Analogy]:
    a, b, c, d = analogy
    return [
        *[(a, b, c, d), (a, c, b, d), (b, a, d, c), (b, d, a, c)],
        *[(c, a, d, b), (c, d, a, b), (d, b, c, a), (d, c, b, a)],
    ]


def obeys_count_rule(analogy: Analogy) -> bool:
    a, b, c, d = analogy
    return len(a) + len(d) == len(b) + len(c) and Counter(a + d) == Counter(b + c)
