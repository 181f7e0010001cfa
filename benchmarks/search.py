"""Search: ranking quality with what each part adds, the cost of indexing, and queries a second.

python -m benchmarks.search DATA [--only quality|indexing|queries|scaling]
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean, median

import bm25s
import Stemmer

from quartum.formats.documents import Document, read_documents, read_queries
from quartum.progress import silent
from quartum.search.contents import Contents
from quartum.search.index import Index
from quartum.search.ranking import Blend, Mode, rank_by_bm25, rank_by_concept, rank_by_dot
from quartum.search.rows import Rows
from quartum.search.terms import terms

TOP = 10
WIKIPEDIA = "text/wikipedia-en.txt.gz"
WIKIPEDIA_INDEX = Path(__file__).parent / "results" / "search-wikipedia"
PARTS: dict[str, Callable[[Contents, list[list[str]], int], Rows]] = {
    "`--mode dot`": rank_by_dot,
    "`--mode bm25`": rank_by_bm25,
    "+ word forms": partial(rank_by_concept, blend=Blend(burstiness=0, length=0, vectors=0, feedback=0)),
    "+ weight for words that repeat": partial(rank_by_concept, blend=Blend(length=0, vectors=0, feedback=0)),
    "+ weight for long words": partial(rank_by_concept, blend=Blend(vectors=0, feedback=0)),
    "+ compressed vectors": partial(rank_by_concept, blend=Blend(feedback=0)),
    "+ feedback: **the default**": rank_by_concept,
}


class Peer:
    """bm25s as its guide has it: told the language, with its stop words and perhaps its Snowball stemmer."""

    def __init__(self, documents: Sequence[Document], language: str, *, stem: bool) -> None:
        stemmer, stop_words = None, None
        with suppress(KeyError):  # Snowball lacks some languages, and bm25s has stop words for fewer.
            stemmer = Stemmer.Stemmer(language) if stem else None
        with suppress(ValueError):
            bm25s.tokenize("", stopwords=language, show_progress=False)
            stop_words = language
        self.tokenize = partial(bm25s.tokenize, stopwords=stop_words, stemmer=stemmer, show_progress=False)
        self.ids = [document.id for document in documents]
        self.retriever = bm25s.BM25()
        self.retriever.index(self.tokenize([f"{each.title} {each.text}" for each in documents]), show_progress=False)

    def search(self, queries: list[str]) -> list[list[str]]:
        found = self.retriever.retrieve(self.tokenize(queries), k=TOP, show_progress=False)
        return [[self.ids[number] for number in row] for row in found.documents.tolist()]


def language_of(collection: Path) -> str:
    return collection.name.partition("-")[2] or "en"


def collections(data: Path) -> list[Path]:
    return sorted((data / "retrieval").iterdir())


def ndcg(collection: Path, ranked: Mapping[str, Sequence[str]]) -> float:
    grades: dict[str, dict[str, int]] = defaultdict(dict)
    for line in (collection / "qrels/test.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        query, document, grade = line.split("\t")
        grades[query][document] = int(grade)

    def gain(values: Iterable[int]) -> float:
        return sum(value / math.log2(rank + 2) for rank, value in enumerate(islice(values, TOP)))

    return mean(
        gain(judged.get(id, 0) for id in ranked[query]) / gain(sorted(judged.values(), reverse=True))
        for query, judged in grades.items()
    )


def quality(data: Path) -> list[list[str]]:
    scores: dict[str, list[float]] = defaultdict(list)
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), read_queries(collection)
        texts, runs = list(queries.values()), {}
        for name, stem in (("bm25s, stop words", False), ("bm25s, stop words and Snowball", True)):
            runs[name] = Peer(documents, language_of(collection), stem=stem).search(texts)
        contents = Contents.learn(documents, silent)
        for name, rank in PARTS.items():
            rows = rank(contents, list(map(terms, texts)), TOP)
            runs[name] = [[documents[at].id for at in rows.columns[slice(*ends)]] for ends in pairwise(rows.starts)]
        for name, run in runs.items():
            scores[name].append(ndcg(collection, dict(zip(queries, run, strict=True))))
    rows = [[name, *(f"{score:.3f}" for score in [*row, mean(row)])] for name, row in scores.items()]
    return [["nDCG@10", *(collection.name for collection in collections(data)), "Mean"], *rows]


def run_index(source: Path, target: Path) -> tuple[float, float]:
    """The CPU seconds and the peak gigabytes of the whole command."""
    child = subprocess.Popen([sys.executable, "-m", "quartum", "index", source, "-o", target])
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"indexing {source} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def indexing(data: Path) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        seconds = [run_index(collection, Path(folder))[0] for collection in collections(data)]
    return [
        ["Indexing", *(collection.name for collection in collections(data)), "All"],
        ["CPU s", *(f"{each:.1f}" for each in [*seconds, sum(seconds)])],
    ]


def scaling(data: Path) -> list[list[str]]:
    rows = [["Wikipedia, a line a document", "Documents", "CPU s", "Peak GB", "Index MB"]]
    with tempfile.TemporaryDirectory() as folder:
        tenth = Path(folder, "tenth.txt")
        with tenth.open("w", encoding="utf-8") as stream:
            stream.writelines(f"{each.text}\n" for each in islice(read_documents(data / WIKIPEDIA), 0, None, 10))
        for name, source, target in (
            ("A tenth", tenth, Path(folder, "index")),
            ("All", data / WIKIPEDIA, WIKIPEDIA_INDEX),
        ):
            seconds, peak = run_index(source, target)
            size = sum(file.stat().st_size for file in target.iterdir()) / 1e6
            rows.append([name, f"{len(Index.load(target)):,}", f"{seconds:.1f}", f"{peak:.2f}", f"{size:.0f}"])
    return rows


def rates(name: str, index: Index, peer: Peer, texts: list[str]) -> list[str]:
    """From the queries' text to the hits' ids, in turns, so that all three meet the same machine."""

    def search(mode: Mode, queries: list[str]) -> list[list[str]]:
        return [[hit.id for hit in hits] for hits in index.search_many(queries, top=TOP, mode=mode)]

    searches = peer.search, partial(search, "concept"), partial(search, "bm25")
    seconds: list[list[float]] = [[] for _ in searches]
    for _ in range(5):
        for times, run in zip(seconds, searches, strict=True):
            start = time.process_time()
            run(texts)
            times.append(time.process_time() - start)
    theirs, *ours = (len(texts) / median(times) for times in seconds)
    return [name, f"{theirs:,.0f}", *(f"{rate:,.0f} ({rate / theirs:.2f}×)" for rate in ours)]


def queries(data: Path) -> list[list[str]]:
    rows = [["Queries a CPU second", "bm25s", "Default", "`--mode bm25`"]]
    for collection in collections(data):
        documents = list(read_documents(collection))
        peer = Peer(documents, language_of(collection), stem=False)
        rows.append(rates(collection.name, Index.build(documents), peer, list(read_queries(collection).values())))
    if not WIKIPEDIA_INDEX.exists():
        run_index(data / WIKIPEDIA, WIKIPEDIA_INDEX)
    peer = Peer(list(read_documents(data / WIKIPEDIA)), "en", stem=False)
    questions = list(read_queries(data / "retrieval/xquad-en").values())[::4]
    return [*rows, rates("Wikipedia, xquad-en's questions", Index.load(WIKIPEDIA_INDEX), peer, questions)]


def main() -> None:
    sections = {section.__name__: section for section in (quality, indexing, scaling, queries)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", choices=sections)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else sections:
        header, *rows = sections[name](arguments.data)
        print(*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
