"""Word vectors against gensim's, solving by form and meaning together, and the post's example."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

import quartum
from benchmarks.meaning_sets import SIMILARITY_SETS, are_right, bats, by_offset, covered_analogies, google, similarity

CORPUS = "text/wikipedia-en.txt.gz"
PETS = Path(__file__).parent.parent / "examples/pets.txt"
EMBED = [sys.executable, "-m", "quartum", "embed"]
GENSIM = [sys.executable, "-m", "benchmarks.meaning_gensim"]


def vectors(data: Path) -> None:
    sets = google(data)
    sets["All"] = sets["Semantic"] + sets["Syntactic"]
    _head("One thread", "CPU s", "Peak MB", *sets, "Questions", *SIMILARITY_SETS)
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "vectors.bin")
        for label, command in {
            "`quartum embed`": [*EMBED, data / CORPUS, "-o", output],
            "gensim CBOW": [*GENSIM, "cbow", data / CORPUS, output],
            "gensim skip-gram": [*GENSIM, "skip-gram", data / CORPUS, output],
        }.items():
            _, cpu, megabytes = _run(command)
            trained = quartum.Vectors.load(output)
            right = [covered_analogies(trained, rows) for rows in sets.values()]
            shares = [f"{100 * some.mean():.1f}" for some in right]
            correlations = [f"{similarity(trained, data / 'meaning' / name):.3f}" for name in SIMILARITY_SETS.values()]
            _row(label, f"{cpu:.1f}", f"{megabytes:.0f}", *shares, f"{len(right[-1]):,}", *correlations)


def threads(data: Path) -> None:
    _head("`quartum embed`", "Seconds", "Speed-up", "CPU s", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        runs = [[_run([*EMBED, data / CORPUS, "-o", folder, "--workers", n]) for n in (1, 2)] for _ in range(3)]
    medians = np.median(runs, axis=0)
    for workers, (wall, cpu, megabytes) in enumerate(medians, 1):
        _row(f"`--workers {workers}`", f"{wall:.1f}", f"{medians[0, 0] / wall:.2f}", f"{cpu:.1f}", f"{megabytes:.0f}")


def words(data: Path) -> None:
    english = quartum.Vectors.load("en")
    solver = quartum.Solver(vectors=english)
    sets = {f"Google {name.lower()}": rows for name, rows in google(data).items()} | bats(data)
    solved: dict[tuple[str, ...], quartum.Answer | None] = {}
    seconds = 0.0
    _head("% right", "Vectors alone", "Form alone", "Together", "Mean confidence", "AUROC")
    for label, rows in sets.items():
        equations = [tuple(row[:3]) for row in rows]
        fresh = [equation for equation in equations if equation not in solved]
        seconds -= time.process_time()
        solved.update(zip(fresh, solver.solve_many(fresh), strict=True))
        seconds += time.process_time()
        by_form, together = quartum.solve_many(equations), [solved[equation] for equation in equations]
        texts = [[answer and answer.text for answer in answers] for answers in (by_form, together)]
        *_, right = results = [are_right(some, rows) for some in (by_offset(english, rows), *texts)]
        sure = np.array([answer.confidence if answer else 0.0 for answer in together])
        auroc = mannwhitneyu(sure[right], sure[~right])[0] / right.sum() / (~right).sum()
        _row(label, *(f"{100 * some.mean():.1f}" for some in (*results, sure)), f"{auroc:.2f}")
    print(f"\nTogether, an equation takes {1000 * seconds / len(solved):.1f} CPU ms.")


def post(data: Path) -> None:
    trained = [quartum.embed(PETS, preset="post", seed=seed) for seed in range(20)]
    _head("The post's recipe", "Seeds of 20 with cat nearer to dog", "Median cat-dog", "Median dog-computer")
    for metric in ("squared", "l1", "cosine"):
        pets, mixed = ([one.distance("dog", word, metric=metric) for one in trained] for word in ("cat", "computer"))
        _row(metric, str(np.less(pets, mixed).sum()), f"{np.median(pets):.3f}", f"{np.median(mixed):.3f}")


def _run(command: list[object]) -> list[float]:
    """Seconds, CPU seconds and peak MB. A child's peak counts its parent's memory, so a small process starts it."""
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    return list(map(float, subprocess.check_output([sys.executable, "-c", launcher, *map(str, command)]).split()))


def _head(*cells: str) -> None:
    _row(*cells)
    print("|---" * len(cells) + "|")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (vectors, threads, words, post)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.data)
        print()


if __name__ == "__main__":
    main()
