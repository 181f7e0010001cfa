"""What solving with the shipped English vectors costs, beside NumPy."""

import random
import sys
from pathlib import Path

from benchmarks.meaning_sets import bats, google
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, seconds, timed, usage
from quartum import Solver, Vectors
from quartum.meaning.distances import unit

PRODUCTS, SAMPLE, RUNS = 300, 2000, 9


def batch(data: Path) -> Table:
    """Beside one product of all the vectors with B - A + C, and its argmax. Each equation is solved once."""
    english, questions = Vectors.load("en"), google(data)
    matrix = unit(english.matrix)
    distinct = list(dict.fromkeys(tuple(row[:3]) for row in questions["Semantic"] + questions["Syntactic"]))
    random.Random(0).shuffle(distinct)
    terms = [english.indices(equation) for equation in distinct[:PRODUCTS]]
    sets = {
        f"Google, the first {SAMPLE:,}": distinct[:SAMPLE],
        "Google, the rest": distinct[SAMPLE:],
        "BATS": list(dict.fromkeys(tuple(row[:3]) for rows in bats(data).values() for row in rows)),
    }
    solver = Solver(vectors="en")
    solver.solve("man", "king", "woman")
    yield "Equations", "µs each", "NumPy, µs each", "Times as fast"
    for name, equations in sets.items():
        (plain,) = seconds(lambda: [(matrix @ (matrix[b] - matrix[a] + matrix[c])).argmax() for a, b, c in terms])
        ours, theirs = timed(solver.solve_many, equations)[0] / len(equations), plain / len(terms)
        yield name, f"{1e6 * ours:.0f}", f"{1e6 * theirs:.0f}", f"{theirs / ours:.1f}"


def commands(_: Path) -> Table:
    """The median wall time of a whole command, over that of importing NumPy. They take turns."""
    lines = {
        '`python -c "import numpy"`': (sys.executable, "-c", "import numpy"),
        "`quartum solve walk walked talk`": (*QUARTUM, "solve", "walk", "walked", "talk"),
        "`quartum solve man king woman --vectors en`": (*QUARTUM, "solve", "man", "king", "woman", "--vectors", "en"),
    }
    runs = zip(*([usage(*command) for command in lines.values()] for _ in range(RUNS)), strict=True)
    medians = [sorted(some)[RUNS // 2] for some in runs]
    yield "Command", "ms", "Over NumPy's", "Peak MB"
    for name, used in zip(lines, medians, strict=True):
        yield name, f"{1000 * used.seconds:.0f}", f"{used.seconds / medians[0].seconds:.2f}", f"{used.megabytes:.0f}"


PARTS = (batch, commands)
