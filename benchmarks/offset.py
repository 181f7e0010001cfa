"""The solver beside 3CosAdd on the Google analogies, with any vectors: `python -m benchmarks.offset DATA VECTORS`."""

import argparse
import random
from pathlib import Path

from benchmarks.meaning_sets import are_right, by_offset, google
from benchmarks.report import Table, print_table
from quartum import Solver, Vectors
from quartum.meaning.space import MOST_WORDS

SMALL = 10_000


def compare(data: Path, vectors: Vectors, questions: int | None = None) -> Table:
    """% right, on all the questions or a sample of each kind. An unknown word is a miss, and letter case is ignored."""
    rng, sets = random.Random(0), google(data)
    sets = {name: sets[name] for name in ("Semantic", "Syntactic")}
    sets = {name: rng.sample(rows, min(questions or len(rows), len(rows))) for name, rows in sets.items()}
    yield "Words", "Order", *(f"{name}, {method}" for name in sets for method in ("3CosAdd", "solver"))
    for size in sorted({min(len(vectors), most) for most in (MOST_WORDS, SMALL)}, reverse=True):
        for order, rows in ("as given", list(range(size))), ("shuffled", rng.sample(range(size), size)):
            some = Vectors([vectors.words[row] for row in rows], vectors.matrix[rows])
            solver, cells = Solver(method="form", vectors=some), []
            for asked in sets.values():
                solved = [answer and answer.text for answer in solver.solve_many(row[:3] for row in asked)]
                for texts in by_offset(some, asked), solved:
                    cells.append(f"{100 * are_right([text and text.lower() for text in texts], asked).mean():.1f}")
            yield f"{size:,}", order, *cells


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("vectors", help='a file or store with the commonest words first, or "en"')
    parser.add_argument("--questions", type=int, help="how many of each kind to ask; all by default")
    arguments = parser.parse_args()
    print_table(compare(arguments.data, Vectors.load(arguments.vectors), arguments.questions))
