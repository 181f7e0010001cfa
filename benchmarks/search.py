"""Search: ranking quality with what each part adds, and exact names in a software manual."""

import math
import random
import re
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
from quartum.base.progress import silent
from quartum.formats.documents import Document, read_documents, read_queries
from quartum.search.building import build_contents
from quartum.search.contents import Contents
from quartum.search.index import Index
from quartum.search.queries import Query, plain_queries
from quartum.search.ranking import Blend, Mode, Scope, rank_by_bm25, rank_by_concept, rank_by_dot
from quartum.search.rows import Rows

TOP = 10
WIKIPEDIA = "text/wikipedia-en.txt.gz"
MANUAL, IDENTIFIERS = "python-manual", 400
MODES: tuple[Mode, ...] = ("concept", "bm25")
_NAME = re.compile(r"(?<!\w)[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_IDENTIFIER = re.compile(r"[A-Za-z][_.][A-Za-z]|[a-z][A-Z]")

Ranking = Callable[[Contents, list[Query], Scope], Rows]
RANKINGS: dict[str, Ranking] = {
    "`--mode dot`": rank_by_dot,
    "`--mode bm25`": rank_by_bm25,
    "+ word forms": partial(rank_by_concept, blend=Blend(exact=0, burstiness=0, length=0, vectors=0, feedback=0)),
    "+ exact first": partial(rank_by_concept, blend=Blend(burstiness=0, length=0, vectors=0, feedback=0)),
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


def ranked_ids(contents: Contents, rank: Ranking, queries: list[str]) -> list[list[str]]:
    collection = contents.collection
    rows = rank(contents, plain_queries(queries), Scope(TOP, groups=collection.firsts))
    ids = collection.ids.take(collection.owners(rows.columns))
    return [ids[start:end] for start, end in pairwise(rows.starts.tolist())]


def quality(data: Path) -> Table:
    scores: dict[str, list[float]] = defaultdict(list)
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), read_queries(collection)
        texts, runs = list(queries.values()), {}
        for name, stem in (("bm25s, stop words", False), ("bm25s, stop words and Snowball", True)):
            runs[name] = Peer(documents, language_of(collection), stem=stem).search(texts)
        contents, _ = build_contents(documents, None, silent)
        for name, rank in RANKINGS.items():
            runs[name] = ranked_ids(contents, rank, texts)
        for name, run in runs.items():
            scores[name].append(ndcg(collection, dict(zip(queries, run, strict=True))))
    rows = [[name, *(f"{score:.3f}" for score in [*row, mean(row)])] for name, row in scores.items()]
    return [["nDCG@10", *(collection.name for collection in collections(data)), "Mean"], *rows]


def identifiers(data: Path) -> Table:
    """Names that one file of a software manual has, such as `PyList_New`, `os.getcwd` and `getLogger`."""
    yield f"{IDENTIFIERS} identifiers", "Files", "First hit has it, %: default", "`--mode bm25`", "bm25s"
    for name, folder in (("Sources", data / MANUAL / "_sources"), ("The library's HTML", data / MANUAL / "library")):
        documents = list(read_documents(folder))
        owners: dict[str, set[str]] = defaultdict(set)
        spellings = {}
        for document in documents:
            for found in _NAME.findall(f"{document.title} {document.text}"):
                owners[found.lower()].add(document.id)
                spellings[found] = found.lower()
        rare = sorted(
            found for found, lower in spellings.items() if len(owners[lower]) == 1 and _IDENTIFIER.search(found)
        )
        asked, index = random.Random(0).sample(rare, IDENTIFIERS), Index.build(documents)
        runs = [[[hit.id for hit in index.search(each, top=1, mode=mode)] for each in asked] for mode in MODES]
        runs.append(Peer(documents, "en", stem=False).search(asked))
        has_it = [[first_has(index, ids, each) for ids, each in zip(run, asked, strict=True)] for run in runs]
        yield name, str(len(documents)), *(f"{100 * mean(row):.1f}" for row in has_it)


def first_has(index: Index, ids: Sequence[str], name: str) -> bool:
    """Whether the first document has the name, and not just as a part of a longer word."""
    texts = [f"{document.path} {document.title} {document.text}" for document in map(index.document, ids[:1])]
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) for text in texts)


PARTS = (quality, identifiers)
