"""Clusters and grids of the commonest words of German novels."""

import sys
import tempfile
from functools import cache
from itertools import chain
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
    yield "Words", "Options", "CPU s", "Peak MB", "Clusters", "Not exhaustive"
    for size in (10_000, 50_000):
        yield _whole_command(commonest(data)[:size], "--min-size", "10")


def growth(data: Path) -> Table:
    """No one text has enough words, so the longest list adds English ones and inflected forms to the German."""
    english = read_words(data / "text" / "wikipedia-en.txt.gz").counts
    tables = sorted((data / "inflection" / "conll2017-task1").glob("*-train-high.tsv"))
    forms = (line.split("\t")[1] for path in tables for line in path.read_text(encoding="utf-8").splitlines() if line)
    words = list(dict.fromkeys(chain(commonest(data), english, filter(str.isalpha, forms))))
    yield "Words", "Options", "CPU s", "Peak MB", "Clusters", "Not exhaustive"
    for size in (10_000, 100_000, 500_000):
        yield _whole_command(words[:size], "--top", "100")


def _whole_command(words: list[str], *options: str) -> tuple[str, ...]:
    with tempfile.TemporaryDirectory() as folder:
        listed, output = Path(folder, "words.txt"), Path(folder, "clusters.jsonl")
        listed.write_text("\n".join(words), encoding="utf-8")
        used = usage(*QUARTUM, "clusters", listed, *options, "--json", output=output)
        with output.open("rb") as lines:
            bounded = [b'"exhaustive": false' in line for line in lines]
    counts = (f"{count:,.0f}" for count in (used.megabytes, len(bounded), sum(bounded)))
    return f"{len(words):,}", f"`{' '.join(options)}`", f"{used.cpu_seconds:.1f}", *counts


def grids(data: Path) -> Table:
    taken, found = timed(find_grids, commonest(data)[:10_000])
    largest = f"{len(found[0].rows):,} by {len(found[0].patterns)}, {found[0].saturation:.0%} full"
    yield "10,000 words", "CPU s", "Grids", "The largest"
    yield "`find_grids`", f"{taken:.1f}", f"{len(found):,}", largest


PARTS = (small, large, growth, grids)
