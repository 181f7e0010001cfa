"""Print the weights of `quartum.programs.rivals.CALIBRATION`, fitted on PROSE's dev tasks and on word relations.

Run as `python -m recipes.transform DATA`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.transform import ROWS_FOR_CONFIDENCE, Pairs, read_tasks, relations, rounds
from quartum.programs.examples import as_row
from quartum.programs.learning import learn
from quartum.programs.rivals import CALIBRATION, Rivals

DECAY = 2.0


def trials(data: Path) -> Iterator[tuple[Pairs, Pairs]]:
    for rows in read_tasks(data, "dev").values():
        yield from ((done.shown, done.asked) for done in rounds(rows))
    for path in sorted((data / "pairs").iterdir()):
        for examples in (1, 2, 4):
            yield from ((shown, asked[:5]) for shown, asked in relations(path, examples))


def main(data: Path) -> None:
    signs, agreements, right = [], [], []
    for shown, asked in trials(data):
        rivals = learn(shown, [given for given, _ in asked]).model
        for given, wanted in asked[:ROWS_FOR_CONFIDENCE] if isinstance(rivals, Rivals) else ():
            if shares := rivals.shares(row := as_row(given)):
                text, (agreement, _) = next(iter(shares.items()))
                signs.append([rivals.signs(row, text)[name] for name in CALIBRATION])
                agreements.append(agreement * rivals.share)
                right.append(text in (wanted, *wanted.split("|")))

    def loss(weights: np.ndarray) -> float:
        chance = np.array(agreements) * expit(np.array(signs, float) @ weights)
        return -np.log(np.where(right, chance, 1 - chance) + 1e-9).sum() + DECAY * weights[1:] @ weights[1:]

    weights = minimize(loss, np.zeros(len(CALIBRATION))).x
    print({name: round(float(weight), 1) for name, weight in zip(CALIBRATION, weights, strict=True)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
