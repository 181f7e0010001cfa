"""Clusters and grids of the commonest words of German novels."""

import sys
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.clusters_plain import distance, group_by_counters, group_by_integers, plain_clusters
from benchmarks.report import Table
from benchmarks.timing import QUARTUM, seconds, timed, usage
from quartum import find_clusters, find_grids
from quartum.formats.words import read_words
from quartum.lexicon.partitions import default_overlap


@cache
def commonest(data: Path) -> list[str]:
    return list(read_words(data / "text" / "novels-de.txt.gz").counts)


def small(data: Path) -> Table:
    words = commonest(data)[:2000]
    found = sorted(cluster.ratios for cluster in find_clusters(words, min_size=3))
    (ours,) = seconds(lambda: list(find_clusters(words, min_size=3)), runs=5)
    yield "2,000 words, least size 3", "CPU s", "Clusters", "Quartum is faster by"
    yield "Quartum, with every cluster made a Python object", f"{ours:.3f}", f"{len(found):,}", ""
    for name, grouping in [("`Counter` differences", group_by_counters), ("packed integers", group_by_integers)]:
        distance.cache_clear()
        theirs, expected = timed(plain_clusters, words, 3, default_overlap(len(words)), grouping)
        if found != sorted(expected):
            sys.exit("The clusters differ from those of plain Python.")
        yield f"Plain Python, grouping by {name}", f"{theirs:.1f}", "the same", f"{theirs / ours:.0f}×"


def large(data: Path) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        words, output = Path(folder, "words.txt"), Path(folder, "clusters.jsonl")
        words.write_text("\n".join(commonest(data)[:50_000]), encoding="utf-8")
        used = usage(*QUARTUM, "clusters", words, "--min-size", 10, "--json", output=output)
        with output.open("rb") as lines:
            bounded = [b'"exhaustive": false' in line for line in lines]
    yield "50,000 words, least size 10", "CPU s", "Peak MB", "Clusters", "Not exhaustive"
    yield "Whole command", *(f"{n:,.0f}" for n in (used.cpu_seconds, used.megabytes, len(bounded), sum(bounded)))


def grids(data: Path) -> Table:
    taken, found = timed(find_grids, commonest(data)[:10_000])
    largest = f"{len(found[0].rows):,} by {len(found[0].patterns)}, {found[0].saturation:.0%} full"
    yield "10,000 words", "CPU s", "Grids", "The largest"
    yield "`find_grids`", f"{taken:.1f}", f"{len(found):,}", largest


PARTS = (small, large, grids)
