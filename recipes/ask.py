"""Fit the ranker behind `ask`: `python -m recipes.ask DATA`.

A sparse table is filled, a few of its gaps are answered, and it is filled again. The ranker learns to give each pair of
an answered gap and another the share of the other's doubt that went, such that the shares together explain the change.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from quartum.base.ranking import Floats
from quartum.formats import store
from quartum.formats.manifest import SHIPPED
from quartum.language.alphabet import tidy
from quartum.language.ask.influence import EVIDENCE, Influence
from quartum.language.ask.planning import plan
from quartum.language.entries import Entry, Inflection
from quartum.language.grid import Grid, Place
from quartum.language.grid_filling import guess_gaps
from quartum.language.rankers import KIND, VERSION, ranker
from recipes.audit_examples import excerpt
from recipes.fitting import Layers, Network, fit_network
from recipes.inflection_data import fitted_languages
from recipes.language_examples import largest_train_file

ASKED = 16
ROUNDS = 6
SHAPES = ((50, 24, 0.08), (40, 14, 0.02), (16, 60, 0.08), (80, 8, 0.2))
"""The words, the cells and the share of forms that are given at first."""


class Lesson(NamedTuple):
    evidence: Floats
    """By helped gap, then by answered gap, then a value for each of EVIDENCE."""
    doubts: Floats
    gains: Floats
    """How much nearer to right each helped gap's guess came."""


def lessons(data: Path, shapes: Sequence[tuple[int, int, float]], planned: int, rng: random.Random) -> Iterator[Lesson]:
    """Up to so many of each round's questions are the present ranker's, and the rest are drawn by their doubt."""
    for language in fitted_languages(data):
        paradigms = largest_train_file(data, 2, language)
        for words, cells, given in shapes:
            yield from _rounds(excerpt(paradigms, words, cells, 1, rng), given, planned, rng)


def _rounds(table: list[Entry], given: float, planned: int, rng: random.Random) -> Iterator[Lesson]:
    whole = Grid(table)
    shares = [rng.choice([0.5, 0.9]) if rng.random() < 0.04 else given for _ in whole.words]
    known = {place for place in whole.forms if rng.random() < shares[place.word]}

    def filled() -> tuple[Grid, dict[Place, Inflection]]:
        grid = Grid(one if whole.place(one) in known else one._replace(form="") for one in table)
        return grid, guess_gaps(grid)

    grid, guesses = filled()
    for _ in range(ROUNDS):
        if len(gaps := list(grid.gaps)) < 3 * ASKED:
            return
        influence = Influence(grid, guesses, gaps)
        count = rng.randint(planned // 2, planned)
        picks = [pick.gap for pick in plan(Influence(grid, guesses, gaps), count)] if count else []
        drawn = sorted(range(len(gaps)), key=lambda gap: rng.expovariate(influence.doubts[gap] + 0.05))
        asked = list(dict.fromkeys(picks + drawn))[:ASKED]
        helped = np.array([gap for gap in drawn[:500] if gap not in asked])
        known |= {gaps[gap] for gap in asked}
        before, (grid, guesses) = guesses, filled()
        gains = [
            _rightness(guesses.get(gaps[gap]), whole.form(gaps[gap]))
            - _rightness(before.get(gaps[gap]), whole.form(gaps[gap]))
            for gap in helped
        ]
        evidence = influence.evidence(np.tile(asked, len(helped)), helped.repeat(ASKED))
        yield Lesson(
            evidence.reshape(len(helped), ASKED, -1).astype(np.float16),
            influence.doubts[helped],
            np.array(gains, np.float32),
        )


def _rightness(guess: Inflection | None, form: str) -> float:
    """Half for being right, and half by the right form's probability, which is less noisy."""
    if guess is None:
        return 0.0
    return ((guess.form == form) + dict([(guess.form, guess.confidence), *guess.alternatives]).get(tidy(form), 0.0)) / 2


def fit(taught: Sequence[Lesson], hidden: Sequence[int] = (32,), epochs: int = 5) -> Layers:
    evidence, doubts, gains = (torch.from_numpy(np.concatenate(part)) for part in zip(*taught, strict=True))

    def loss(network: Network, batch: torch.Tensor) -> torch.Tensor:
        logits = network(evidence[batch].float())[..., 0]
        doubt_left = torch.nn.functional.logsigmoid(-logits).sum(1).exp()
        return (doubts[batch] * (1 - doubt_left) - gains[batch]).square().mean()

    torch.manual_seed(0)
    sample = evidence[::7, ::5].flatten(0, 1).float()
    return fit_network(sample, [*hidden, 1], len(gains), loss, epochs=epochs, decay=0.1, bias=-5)


def save(layers: Layers) -> None:
    store.save(SHIPPED / "ask", KIND, VERSION, {"ask": {"evidence": EVIDENCE, "layers": layers}}, {})
    ranker.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, rng = parser.parse_args().data, random.Random(0)
    # A first ranker learns from random questions. The second learns from tables that its questions have shaped.
    save(fit(list(lessons(data, SHAPES[:2], 0, rng))))
    save(fit(list(lessons(data, SHAPES, ASKED, rng))))


if __name__ == "__main__":
    main()
