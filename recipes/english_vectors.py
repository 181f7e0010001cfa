"""Train the shipped English vectors: `python -m recipes.english_vectors DATA`."""

import argparse
from pathlib import Path

from quartum.cli.console import progress_bar
from quartum.formats.manifest import SHIPPED
from quartum.meaning.training import embed

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--output", type=Path, default=SHIPPED / "en")
    arguments = parser.parse_args()
    with progress_bar() as progress:
        # Words seen three times have poor vectors, but they tell the solver which spellings exist.
        corpus = arguments.data / "text/wikipedia-en.txt.gz"
        vectors = embed(corpus, dimensions=144, window=8, epochs=12, min_count=3, progress=progress)
    vectors.save(arguments.output, quantise=True)
