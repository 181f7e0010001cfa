"""Search: ranking quality with what each part adds, the cost of indexing, and queries a second."""

import math
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean

import bm25s
import Stemmer

from benchmarks.report import Table
from benchmarks.timing import QUARTUM, seconds, usage
from quartum.base.progress import silent
from quartum.formats.documents import Document, read_documents, read_queries
from quartum.search.building import build_contents
from quartum.search.contents import Contents
from quartum.search.index import Index
from quartum.search.queries import Query, plain_query
from quartum.search.ranking import Blend, Mode, Scope, rank_by_bm25, rank_by_concept, rank_by_dot
from quartum.search.rows import Rows

TOP = 10
WIKIPEDIA = "text/wikipedia-en.txt.gz"
WIKIPEDIA_INDEX = Path(__file__).parent / "results" / "search-wikipedia"
RANKINGS: dict[str, Callable[[Contents, list[Query], Scope], Rows]] = {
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


def quality(data: Path) -> Table:
    scores: dict[str, list[float]] = defaultdict(list)
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), read_queries(collection)
        texts, runs = list(queries.values()), {}
        for name, stem in (("bm25s, stop words", False), ("bm25s, stop words and Snowball", True)):
            runs[name] = Peer(documents, language_of(collection), stem=stem).search(texts)
        contents, _ = build_contents(documents, None, silent)
        for name, rank in RANKINGS.items():
            rows = rank(contents, list(map(plain_query, texts)), Scope(TOP, groups=contents.collection.firsts))
            owners = contents.collection.owners(rows.columns)
            runs[name] = [[documents[at].id for at in owners[slice(*ends)]] for ends in pairwise(rows.starts)]
        for name, run in runs.items():
            scores[name].append(ndcg(collection, dict(zip(queries, run, strict=True))))
    rows = [[name, *(f"{score:.3f}" for score in [*row, mean(row)])] for name, row in scores.items()]
    return [["nDCG@10", *(collection.name for collection in collections(data)), "Mean"], *rows]


def indexing(data: Path) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        taken = [usage(*QUARTUM, "index", collection, "-o", folder).cpu_seconds for collection in collections(data)]
    yield "Indexing", *(collection.name for collection in collections(data)), "All"
    yield "CPU s", *(f"{each:.1f}" for each in [*taken, sum(taken)])


def scaling(data: Path) -> Table:
    yield "Wikipedia, a line a document", "Documents", "CPU s", "Peak MB", "Index MB"
    with tempfile.TemporaryDirectory() as folder:
        tenth = Path(folder, "tenth.txt")
        with tenth.open("w", encoding="utf-8") as stream:
            stream.writelines(f"{each.text}\n" for each in islice(read_documents(data / WIKIPEDIA), 0, None, 10))
        for name, source, target in (
            ("A tenth", tenth, Path(folder, "index")),
            ("All", data / WIKIPEDIA, WIKIPEDIA_INDEX),
        ):
            used = usage(*QUARTUM, "index", source, "-o", target)
            size = sum(file.stat().st_size for file in target.iterdir()) / 2**20
            yield name, *(f"{n:,.0f}" for n in (len(Index.load(target)), used.cpu_seconds, used.megabytes, size))


def rates(name: str, index: Index, peer: Peer, texts: list[str]) -> list[str]:
    """From the queries' text to the hits' ids."""

    def search(mode: Mode) -> list[list[str]]:
        return [[hit.id for hit in hits] for hits in index.search_many(texts, top=TOP, mode=mode)]

    searches = partial(peer.search, texts), partial(search, "concept"), partial(search, "bm25")
    theirs, *ours = (len(texts) / taken for taken in seconds(*searches, runs=5))
    return [name, f"{theirs:,.0f}", *(f"{rate:,.0f} ({rate / theirs:.2f}×)" for rate in ours)]


def queries(data: Path) -> Table:
    yield "Queries a CPU second", "bm25s", "Default", "`--mode bm25`"
    for collection in collections(data):
        documents = list(read_documents(collection))
        peer = Peer(documents, language_of(collection), stem=False)
        yield rates(collection.name, Index.build(documents), peer, list(read_queries(collection).values()))
    if not WIKIPEDIA_INDEX.exists():
        Index.build(data / WIKIPEDIA).save(WIKIPEDIA_INDEX)
    peer = Peer(list(read_documents(data / WIKIPEDIA)), "en", stem=False)
    questions = list(read_queries(data / "retrieval/xquad-en").values())[::4]
    yield rates("Wikipedia, xquad-en's questions", Index.load(WIKIPEDIA_INDEX), peer, questions)


PARTS = (quality, indexing, scaling, queries)
