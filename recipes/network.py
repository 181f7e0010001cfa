"""Train the shipped network: `python -m recipes.network DATA`. The same command resumes a run that was stopped."""

import argparse
import sys
from pathlib import Path

from quartum.formats.manifest import SHIPPED
from quartum.network.train import train_network
from recipes.network_examples import examples

ANALOGIES, VALIDATION, EPOCHS = 200_000, 4000, 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=SHIPPED / "network")
    arguments = parser.parse_args()
    analogies = examples(arguments.data, ANALOGIES + VALIDATION, seed=0)
    train_network(
        analogies[VALIDATION:],
        validation=analogies[:VALIDATION],
        output=arguments.output,
        epochs=EPOCHS,
        report=lambda line: print(line, file=sys.stderr),
    )


if __name__ == "__main__":
    main()
