"""Fit the odds of `quartum.form.cascade.WordByWord`, and print them: `python -m recipes.phrases DATA`."""

import argparse
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from quartum.form.cascade import BEST, Cascade, WordByWord
from quartum.form.engine import compile_cascade
from quartum.text.symbols import to_symbols
from recipes.equations import Analogy, draw, obeys_count_rule, read_cells
from recipes.form import Files

COUNT = 6000
MOST_WORDS = 12


def draw_phrases(files: Files) -> Iterator[Analogy]:
    """Endless analogies in symbols between phrases of one language, in which every word changes.

    Half are exact, and of any length. The others are as irregular as their language, and each word more is half as
    common, since people seldom inflect many words at once.
    """
    rng = random.Random(1)
    languages = [draw(cells, rng) for name, cells in files.items() if name.startswith("sigmorphon2016")]
    sizes = range(2, MOST_WORDS + 1)
    while True:
        words = rng.choice(languages)
        if rng.random() < 0.5:
            chosen = islice(filter(obeys_count_rule, words), rng.choice(sizes))
        else:
            chosen = islice(words, rng.choices(sizes, [0.5**size for size in sizes])[0])
        a, b, c, d = (to_symbols(" ".join(terms)) for terms in zip(*chosen, strict=True))
        yield a, b, c, d


def fit(phrases: list[Analogy]) -> WordByWord:
    """The odds that best foretell which phrases are answered right."""
    equations = tuple(phrase[:3] for phrase in phrases)

    def loss(numbers: NDArray[np.float64]) -> float:
        engine = compile_cascade(Cascade(BEST.words, (WordByWord(numbers[0], np.exp(numbers[1])),)))
        pools = zip(engine.propose(equations, 1, 0, True), phrases, strict=True)
        chances = [
            sure if to_symbols(text) == phrase[3] else 1 - sure for pool, phrase in pools for text, sure, *_ in pool
        ]
        return float(-np.log(np.array(chances) + 1e-6).mean())

    even_at, step = minimize(loss, [3, 1], method="Nelder-Mead", options={"xatol": 0.05, "fatol": 1e-4}).x
    return WordByWord(round(float(even_at), 1), round(float(np.exp(step)), 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    print(fit(list(islice(draw_phrases(read_cells(parser.parse_args().data)), COUNT))))


if __name__ == "__main__":
    main()
