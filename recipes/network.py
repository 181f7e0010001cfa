"""Train the shipped network: `python -m recipes.network DATA`. The same command resumes a run that was stopped."""

import argparse
import sys
from pathlib import Path

from quartum.formats.manifest import SHIPPED
from quartum.network.model import Network, calibrated
from quartum.network.train import train_network
from recipes.network_examples import examples, natural_examples

ANALOGIES, VALIDATION, EPOCHS = 200_000, 4000, 2
NATURAL = 12_000  # It learns from exact analogies, but its confidence must hold where a language breaks them.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=SHIPPED / "network")
    parser.add_argument("--calibrate-only", action="store_true", help="keep the weights, and fit the confidence anew")
    arguments = parser.parse_args()
    if not arguments.calibrate_only:
        analogies = examples(arguments.data, ANALOGIES + VALIDATION, seed=0)
        train_network(
            analogies[VALIDATION:],
            validation=analogies[:VALIDATION],
            output=arguments.output,
            epochs=EPOCHS,
            report=lambda line: print(line, file=sys.stderr),
        )
    calibrated(Network.load(arguments.output), natural_examples(arguments.data, NATURAL)).save(arguments.output)


if __name__ == "__main__":
    main()
