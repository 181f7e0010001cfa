"""Solving by form: accuracy, confidence, junk, unseen_languages, speed, start-up and memory."""

import difflib
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

from benchmarks.report import Table
from benchmarks.scoring import Rows, auroc, calibration_error, outcomes, percent_right, read_rows, read_set
from benchmarks.timing import QUARTUM, seconds, usage
from quartum import Answer, Solver, solve, solve_many
from quartum.base.sources import Equation
from quartum.form import _native
from quartum.form._native import Engine
from quartum.form.cascade import BEST
from quartum.form.engine import compile_cascade
from quartum.solving.junk import LEAST_GUESS
from quartum.text.symbols import to_symbols
from recipes.equations import draw, obeys_count_rule, read_cells
from recipes.form import COUNT, train, training_analogies, unrelated_triples

SETS = ("formal", "hard", "long", "kaveeta", "natural")
SOLVERS = {"Default": Solver(), "`--exact`": Solver(exact=True), "`--method lepage`": Solver(method="lepage")}
TEST_FILES = {"conll2017-task1/*-test.tsv": (1, 2)}
NLG_OVER_DIFFLIB = {"formal": 7.9, "natural": 9.2}  # Equations that Nlg 3.3 solves in the time of one alignment.
NLG_FILE_OVER_CALLS = 1.5  # A Python loop that reads a file, calls Nlg and prints takes this many times as long.
FILE_COPIES = 25


def accuracy(data: Path) -> Table:
    sets = [read_set(data, name) for name in SETS]
    yield "% right", *SETS
    for label, solver in SOLVERS.items():
        yield label, *(f"{percent_right(solver, *files):.1f}" for files in sets)
    yield "Least degree alone", *(f"{mean(map(_percent_of_least_degree, files)):.1f}" for files in sets)


def overlap(data: Path) -> Table:
    """An equation overlaps if two of its words stand as a pair, in either order, in one of the training analogies."""

    def pairs(a: str, b: str, c: str, d: str) -> set[frozenset[str]]:
        return set(map(frozenset, [(a, b), (c, d), (a, c), (b, d)]))

    trained = {pair for analogy in training_analogies(read_cells(data)) for pair in pairs(*analogy)}
    yield "Set", "% that overlap", "% right", "% right without them"
    for name in ("formal", "natural"):
        files = read_set(data, name)
        free = [[row for row in rows if trained.isdisjoint(pairs(*map(to_symbols, row)))] for rows in files]
        share = 1 - sum(map(len, free)) / sum(map(len, files))
        yield name, f"{100 * share:.1f}", *(f"{percent_right(Solver(), *some):.1f}" for some in (files, free))


def _percent_of_least_degree(rows: Rows) -> float:
    return 100 * mean([text for text, _ in _native.solutions(a, b, c, 1)] == [d] for a, b, c, d in rows)


def confidence(data: Path) -> Table:
    yield "Confidence", "Calibration error", "AUROC"
    for name, label in (*(("natural", label) for label in SOLVERS), ("formal", "Default"), ("long", "Default")):
        found = outcomes(SOLVERS[label], read_rows(data, name))
        yield f"{label}, {name}", f"{calibration_error(*found):.3f}", f"{auroc(*found):.3f}"


def junk(data: Path) -> Table:
    """Triples of unrelated words come from the test files. One that has an exact solution is never dropped."""
    natural = read_rows(data, "natural")
    unrelated = islice(unrelated_triples(read_cells(data, TEST_FILES), seed=1), len(natural))
    engine = compile_cascade(BEST)

    def guesses(equations: Iterable[Equation]) -> list[tuple[int, str, float]]:
        pools = enumerate(engine.propose(tuple(equations), 1, 0, False))
        return [(number, text, sure) for number, pool in pools for text, sure, kind, _ in pool if kind == "guess"]

    right = [sure for n, text, sure in guesses((a, b, c) for a, b, c, _ in natural) if text == natural[n][3]]
    yield "Guesses", "Number", "% kept"
    for label, found in (("Right, on natural", right), ("On unrelated triples", [x[2] for x in guesses(unrelated)])):
        yield label, f"{len(found):,}", f"{100 * mean(sure >= LEAST_GUESS for sure in found):.1f}"


def unseen_languages(data: Path, count: int = COUNT, folds: int = 2) -> Table:
    """Formal equations, solved by rankers that were trained again without their language. It takes several minutes.

    The files of 2023, which name their languages differently, are left out of every training.
    """

    def language(name: str) -> str:
        return re.split(r"\.|-train|-test", Path(name).name)[0]

    def percent(engine: Engine, rows: Sequence[Sequence[str]]) -> float:
        pools = engine.propose(tuple((a, b, c) for a, b, c, _ in rows), 1, 0, False)
        return 100 * mean([one[0] for one in pool] == [row[3]] for pool, row in zip(pools, rows, strict=True))

    files = {name: cells for name, cells in read_cells(data).items() if not name.startswith("sigmorphon2023")}
    names = sorted(language(name) for name in files if name.startswith("sigmorphon2016"))
    formal = dict(zip(names, read_set(data, "formal"), strict=True))
    rng = random.Random(0)
    drawn = {
        language(name): list(islice(filter(obeys_count_rule, islice(draw(cells, rng), 50_000)), 500))
        for name, cells in read_cells(data, TEST_FILES).items()
        if language(name) not in formal
    }
    unseen = {}
    for fold in range(folds):
        left_out = [*formal, *drawn][fold::folds]
        kept = {name: cells for name, cells in files.items() if language(name) not in left_out}
        unseen |= dict.fromkeys(left_out, compile_cascade(BEST, train(kept, count)))
    shipped = compile_cascade(BEST)
    yield "% right on formal equations", "Languages", "Shipped rankers", "Without the language"
    for label, sets in (("The formal set", formal), ("Drawn from the test files of CoNLL 2017", drawn)):
        scores = [(percent(shipped, rows), percent(unseen[name], rows)) for name, rows in sets.items()]
        yield label, str(len(sets)), *(f"{mean(column):.2f}" for column in zip(*scores, strict=True))


def speed(data: Path) -> Table:
    """Each way in, with default options and every answer read. Nlg's time is estimated from difflib's, in turns."""
    yield "Equations", "Way in", "µs an equation", "Times Nlg's speed"
    for name, nlg_over_difflib in NLG_OVER_DIFFLIB.items():
        equations = [(a, b, c) for a, b, c, _ in read_rows(data, name)]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "equations.tsv")
            path.write_text("".join("\t".join(terms) + "\n" for terms in equations) * FILE_COPIES, encoding="utf-8")
            ways = _ways_in(equations, path)
            aligning, *ours = seconds(partial(_align, equations), *ways.values(), runs=5, clock=time.perf_counter)
        for label, taken in zip(ways, ours, strict=True):
            copies, overhead = (FILE_COPIES, NLG_FILE_OVER_CALLS) if "--file" in label else (1, 1)
            ratio = aligning / nlg_over_difflib * overhead / (taken / copies)
            yield name, label, f"{taken / copies / len(equations) * 1e6:.2f}", f"{ratio:.2f}"


def _align(equations: Sequence[Equation]) -> None:
    for a, b, _ in equations:
        difflib.SequenceMatcher(None, a, b).get_opcodes()


def _ways_in(equations: Sequence[Equation], path: Path) -> dict[str, Callable[[], object]]:
    def read(answers: Iterable[Answer | None]) -> list[str | None]:
        return [answer.text if answer and answer.confidence >= 0 else None for answer in answers]

    command = [*map(str, QUARTUM), "solve", "--file", str(path)]
    return {
        "`solve_many`": lambda: read(solve_many(equations)),
        "`solve_many`, two workers": lambda: read(solve_many(equations, workers=2)),
        "`solve` in a loop": lambda: read(solve(*terms) for terms in equations),
        "`quartum solve --file`": lambda: subprocess.run(command, capture_output=True, check=True),
    }


def answers(data: Path) -> Table:
    """Whether it pays that the kernel writes the slots of each `Answer`, in place of calling its constructor."""
    equations = tuple(tuple(row[:3]) for row in read_rows(data, "formal"))
    engine = compile_cascade(BEST)

    def by_constructor() -> list[Answer]:
        pools = zip(equations, engine.propose(equations, 1, 0, False), strict=True)
        return [Answer(text, share, kind, "form", terms) for terms, rows in pools for text, share, kind, _ in rows]

    taken = seconds(partial(solve_many, equations), by_constructor, runs=9)
    yield "Answers made", "µs an equation"
    for label, total in zip(("By writing their slots", "By their constructor"), taken, strict=True):
        yield label, f"{total / len(equations) * 1e6:.2f}"


def processes(data: Path) -> Table:
    def row(label: str, *command: object, runs: int = 1, is_random: bool = False) -> tuple[str, ...]:
        used = usage(*command, runs=runs, may_find_nothing=is_random)
        return label, f"{used.seconds:.3g}", f"{used.megabytes:.0f}"

    yield "Whole process", "Seconds", "Peak MB"
    yield row("`python -c 'import numpy'`", sys.executable, "-c", "import numpy", runs=9)
    yield row("`quartum solve walk walked talk`", *QUARTUM, "solve", "walk", "walked", "talk", runs=9)
    yield row("`quartum solve machen gemacht sagen`", *QUARTUM, "solve", "machen", "gemacht", "sagen", runs=9)
    for letters in ("abcdefghijklmnopqrstuvwxyz", "ab"):
        terms = ["".join(random.Random(seed).choices(letters, k=2000)) for seed in range(3)]
        yield row(
            f"Three random terms of 2,000 symbols, from {len(letters)} letters",
            *QUARTUM,
            "solve",
            *terms,
            is_random=True,
        )
    yield row("Three runs of one letter, near 2,000 long", *QUARTUM, "solve", "a" * 1998, "a" * 1999, "a" * 2000)
    lines = ["\t".join(terms[:3]) + "\n" for terms in read_rows(data, "formal")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "equations.tsv")
        for count in (1_000_000, 10_000_000):
            with path.open("w", encoding="utf-8") as stream:
                stream.writelines(islice(cycle(lines), count))
            yield row(f"`--file` of {count:,} lines", *QUARTUM, "solve", "--file", path)


PARTS = (accuracy, overlap, confidence, junk, unseen_languages, speed, answers, processes)
