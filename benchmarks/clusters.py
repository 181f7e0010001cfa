"""Clusters and grids of the commonest German words: `python -m benchmarks.clusters DATA`."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.clusters_plain import distance, group_by_counters, group_by_integers, plain_clusters
from quartum import find_clusters, find_grids
from quartum.formats.words import read_words
from quartum.lexicon.partitions import default_overlap

Result = TypeVar("Result")

FOCUS_WORDS = ["die", "haus", "gehen", "schön", "freundlichkeit"]


def timed(work: Callable[[], Result], runs: int = 1) -> tuple[float, Result]:
    """The least CPU time of some runs, and the result."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def small(words: list[str]) -> None:
    words = words[:2000]
    ours, found = timed(lambda: list(find_clusters(words, min_size=3)), runs=5)
    print("| 2,000 words, least size 3 | CPU s | Clusters | Quartum is faster by |\n|---|---|---|---|")
    print(f"| Quartum, with every cluster made a Python object | {ours:.3f} | {len(found):,} | |")
    for name, grouping in [("`Counter` differences", group_by_counters), ("packed integers", group_by_integers)]:
        distance.cache_clear()
        theirs, expected = timed(partial(plain_clusters, words, 3, default_overlap(len(words)), grouping))
        if sorted(cluster.ratios for cluster in found) != sorted(expected):
            sys.exit("The clusters differ from those of plain Python.")
        print(f"| Plain Python, grouping by {name} | {theirs:.1f} | the same | {theirs / ours:.0f}× |")
    print()


def large(words: list[str]) -> None:
    """The whole command, in a process of its own, so that its memory is its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("\n".join(words[:50_000]), encoding="utf-8")
        command = [sys.executable, "-m", "quartum", "clusters", str(path), "--min-size", "10", "--json"]
        clusters = bounded = 0
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            for line in process.stdout or ():
                clusters += 1
                bounded += b'"exhaustive": false' in line
    if process.returncode:
        sys.exit(process.returncode)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print("| 50,000 words, least size 10 | CPU s | Peak MB | Clusters | Not exhaustive |\n|---|---|---|---|---|")
    print(f"| Quartum | {usage.ru_utime + usage.ru_stime:.0f} | {megabytes:.0f} | {clusters:,} | {bounded:,} |\n")


def focus(words: list[str]) -> None:
    print("| Focus word, among 30,000, least size 3 | CPU s | Clusters |\n|---|---|---|")
    for word in FOCUS_WORDS:
        seconds, found = timed(partial(find_clusters, words[:30_000], min_size=3, focus=word))
        print(f"| {word} | {seconds:.2f} | {len(found):,} |")
    print()


def grids(words: list[str]) -> None:
    seconds, found = timed(lambda: find_grids(words[:10_000]))
    first = found[0]
    largest = f"{len(first.rows):,} by {len(first.patterns)}, {first.saturation:.0%} full"
    print("| Grids of 10,000 words | CPU s | Grids | The largest |\n|---|---|---|---|")
    print(f"| Quartum | {seconds:.1f} | {len(found):,} | {largest} |\n")


def main() -> None:
    parts = {part.__name__: part for part in (large, small, focus, grids)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    words = list(read_words(arguments.data / "text" / "novels-de.txt.gz").counts)
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(words)


if __name__ == "__main__":
    main()
