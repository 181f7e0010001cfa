"""Word vectors against gensim's and fastText's, solving by form and meaning together, and the post's example."""

import gzip
import sys
import tempfile
from pathlib import Path

import numpy as np

import quartum
from benchmarks.meaning_sets import SIMILARITY_SETS, are_right, bats, by_offset, covered_analogies, google, similarity
from benchmarks.report import Table
from benchmarks.scoring import auroc
from benchmarks.timing import QUARTUM, usage

CORPUS = "text/wikipedia-en.txt.gz"
PETS = Path(__file__).parent.parent / "examples/pets.txt"
PEER = (sys.executable, "-m", "benchmarks.meaning_peers")


def vectors(data: Path) -> Table:
    sets = google(data)
    sets["All"] = sets["Semantic"] + sets["Syntactic"]
    yield "One thread", "CPU s", "Peak MB", *sets, "Questions", *SIMILARITY_SETS
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "vectors.bin")
        for label, command in {
            "`quartum embed`": [*QUARTUM, "embed", data / CORPUS, "-o", output],
            "gensim CBOW": [*PEER, "cbow", data / CORPUS, output],
            "gensim skip-gram": [*PEER, "skip-gram", data / CORPUS, output],
            "fastText skip-gram": [*PEER, "fasttext", data / CORPUS, output],
        }.items():
            used = usage(*command)
            trained = quartum.Vectors.load(output)
            right = [covered_analogies(trained, rows) for rows in sets.values()]
            shares = [f"{100 * some.mean():.1f}" for some in right]
            correlations = [f"{similarity(trained, data / 'meaning' / name):.3f}" for name in SIMILARITY_SETS.values()]
            cost = f"{used.cpu_seconds:.1f}", f"{used.megabytes:.0f}"
            yield label, *cost, *shares, f"{len(right[-1]):,}", *correlations


def threads(data: Path) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        command = *QUARTUM, "embed", data / CORPUS, "-o", folder, "--workers"
        medians = np.median([[usage(*command, workers) for workers in (1, 2)] for _ in range(3)], axis=0)
    yield "`quartum embed`", "Seconds", "Speed-up", "CPU s", "Peak MB"
    for workers, (wall, cpu, megabytes) in enumerate(medians, 1):
        yield f"`--workers {workers}`", f"{wall:.1f}", f"{medians[0, 0] / wall:.2f}", f"{cpu:.1f}", f"{megabytes:.0f}"


def growth(data: Path) -> Table:
    with gzip.open(data / CORPUS, "rt", encoding="utf-8") as file:
        lines = file.readlines()
    yield "`quartum embed`", "Tokens", "CPU s", "Peak MB"
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        for label, some in {"Every tenth line": lines[::10], "The text": lines, "Ten times over": lines * 10}.items():
            with text.open("w", encoding="utf-8") as file:
                file.writelines(some)
            used = usage(*QUARTUM, "embed", text, "-o", Path(folder, "vectors"))
            tokens = sum(len(line.split()) for line in some)
            yield label, f"{tokens:,}", f"{used.cpu_seconds:.1f}", f"{used.megabytes:.0f}"


def words(data: Path) -> Table:
    english = quartum.Vectors.load("en")
    sets = {f"Google {name.lower()}": rows for name, rows in google(data).items()} | bats(data)
    distinct = list({tuple(row[:3]) for rows in sets.values() for row in rows})
    solved = dict(zip(distinct, quartum.solve_many(distinct, vectors=english), strict=True))
    yield "% right", "Vectors alone", "Form alone", "Together", "Mean confidence", "AUROC"
    for label, rows in sets.items():
        equations = [tuple(row[:3]) for row in rows]
        by_form, together = quartum.solve_many(equations, method="form"), [solved[equation] for equation in equations]
        texts = [[answer and answer.text for answer in answers] for answers in (by_form, together)]
        *_, right = results = [are_right(some, rows) for some in (by_offset(english, rows), *texts)]
        sure = np.array([answer.confidence if answer else 0.0 for answer in together])
        yield label, *(f"{100 * some.mean():.1f}" for some in (*results, sure)), f"{auroc(right, sure):.2f}"


def post(_: Path) -> Table:
    trained = [quartum.embed(PETS, preset="post", seed=seed) for seed in range(20)]
    yield "Distance", "Seeds of 20 with cat nearer to dog", "Median cat–dog", "Median dog–computer"
    for metric in ("squared", "l1", "cosine"):
        pets, mixed = ([one.distance("dog", word, metric=metric) for one in trained] for word in ("cat", "computer"))
        yield metric, str(np.less(pets, mixed).sum()), f"{np.median(pets):.3f}", f"{np.median(mixed):.3f}"


PARTS = (vectors, threads, growth, words, post)
