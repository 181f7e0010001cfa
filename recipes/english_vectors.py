"""Train the shipped English vectors: `python -m recipes.english_vectors DATA`."""

import argparse
from collections import Counter
from pathlib import Path

from quartum import Vectors
from quartum.cli.console import progress_bar
from quartum.formats.manifest import SHIPPED
from quartum.meaning.training import embed

COMMON_WORDS = 30_000
PREFIXES, PREFIX_LENGTHS, SHORTEST_STEM, RELATED = 5, (2, 3, 4), 4, 0.75


def common_words(vectors: Vectors) -> str:
    """The words that make English join, a line each: the commonest, and known ones that add a usual prefix."""
    plain = [word for word in vectors.words if word.isascii() and word.isalpha()]
    common = set(vectors.words[:COMMON_WORDS])
    splits = [(word[:size], word[size:]) for word in plain for size in PREFIX_LENGTHS]
    prefixed = [(prefix, stem) for prefix, stem in splits if len(stem) >= SHORTEST_STEM and stem in common]
    usual = dict(Counter(prefix for prefix, _ in prefixed).most_common(PREFIXES))
    common.update(
        prefix + stem
        for prefix, stem in prefixed
        if prefix in usual and vectors.distance(stem, prefix + stem) < RELATED
    )
    return "".join(f"{word}\n" for word in plain if word in common)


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
    (arguments.output / "common.txt").write_text(common_words(vectors), encoding="utf-8", newline="\n")
