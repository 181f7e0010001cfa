"""What search costs, beside bm25s, tantivy and SQLite FTS5, none of which learns forms or topics."""

import gzip
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from statistics import geometric_mean, median

import tantivy
from tantivy import Occur, Query

from benchmarks.report import Table
from benchmarks.search import RANKINGS, TOP, WIKIPEDIA, Peer, collections, language_of, ndcg, ranked_ids
from benchmarks.search_engines import ENGINES
from benchmarks.timing import QUARTUM, seconds, usage
from quartum.base.progress import silent
from quartum.formats.documents import read_documents, read_queries
from quartum.search.building import build_contents
from quartum.search.contents import Contents
from quartum.search.index import Index
from quartum.search.ranking import Mode
from quartum.search.terms import terms, words
from quartum.search.topics import POOL

FILES = 1000
QUERY = ("history", "of", "painting")
COMMANDS = {"Quartum": QUARTUM} | {name: (sys.executable, "-m", "benchmarks.search_engines", name) for name in ENGINES}
Search = Callable[[list[str]], list[list[str]]]


@contextmanager
def wikipedia(data: Path, step: int) -> Iterator[tuple[Path, list[str]]]:
    """An empty folder, and every so many lines of the text."""
    with tempfile.TemporaryDirectory() as folder, gzip.open(data / WIKIPEDIA, "rt", encoding="utf-8") as stream:
        yield Path(folder), list(islice(stream, 0, None, step))


def indexing(name: str, source: Path, target: Path) -> tuple[object, ...]:
    return *COMMANDS[name], "index", source, *(["-o"] if name == "Quartum" else []), target


def whole_processes(data: Path, step: int) -> Table:
    yield "A line a document", "Index: CPU s", "Peak MB", "MB on disk", "A query: CPU s"
    with wikipedia(data, step) as (folder, lines):
        (folder / "lines.txt").write_text("".join(lines), encoding="utf-8")
        for name, command in COMMANDS.items():
            built = usage(*indexing(name, folder / "lines.txt", folder / name))
            size = sum(file.stat().st_size for file in (folder / name).iterdir()) / 2**20
            query = usage(*command, "search", folder / name, *QUERY, runs=5).cpu_seconds
            yield name, f"{built.cpu_seconds:.1f}", f"{built.megabytes:,.0f}", f"{size:.0f}", f"{query:.2f}"


def small(data: Path) -> Table:
    """10 MB."""
    return whole_processes(data, 10)


def large(data: Path) -> Table:
    """100 MB."""
    return whole_processes(data, 1)


def one_file(data: Path) -> Table:
    """Quartum shows the best sections of the file. The others only name it."""
    yield "A query, with 10 MB in one file", "Seconds", "CPU s", "Times `import numpy`"
    with wikipedia(data, 10) as (folder, lines):
        (folder / "book").mkdir()
        (folder / "book/book.md").write_text("".join(lines), encoding="utf-8")
        for name, command in COMMANDS.items():
            usage(*indexing(name, folder / "book", folder / name))
            numpy = usage(sys.executable, "-c", "import numpy", runs=9).cpu_seconds
            query = usage(*command, "search", folder / name, *QUERY, runs=9)
            yield name, f"{query.seconds:.2f}", f"{query.cpu_seconds:.2f}", f"{query.cpu_seconds / numpy:.1f}"


def updating(data: Path) -> Table:
    yield f"10 MB in {FILES:,} files", "Index: CPU s", "Again after one changed", "Share"
    with wikipedia(data, 10) as (folder, lines):
        files = folder / "files"
        files.mkdir()
        for number, (start, end) in enumerate(pairwise(len(lines) * at // FILES for at in range(FILES + 1))):
            (files / f"{number}.txt").write_text("".join(lines[start:end]), encoding="utf-8")
        for name in COMMANDS:
            first, again = usage(*indexing(name, files, folder / name)).cpu_seconds, []
            for number in range(3):
                with (files / f"{FILES // 2 + number}.txt").open("a", encoding="utf-8") as stream:
                    stream.write(f"A line with a new word, {name}{'x' * number}.\n")
                again.append(usage(*indexing(name, files, folder / name)).cpu_seconds)
            yield name, f"{first:.1f}", f"{median(again):.2f}", f"{median(again) / first:.2f}"


def tantivy_searcher(texts: Sequence[str], tokenizer: str) -> tuple[tantivy.Schema, Callable[[Query, int], list[int]]]:
    """The schema of an index in memory, and a function that gives the numbers of a query's best texts."""
    fields = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name=tokenizer)
    index = tantivy.Index(fields.build())
    with index.writer(num_threads=1) as writer:
        for text in texts:
            writer.add_document(tantivy.Document(text=text))
    index.reload()
    searcher = index.searcher()
    assert searcher.num_segments == 1, "an address is a text's number only within one segment"
    return index.schema, lambda query, top: [at.doc for _, at in searcher.search(query, top, count=False).hits]


def plain_tantivy(ids: Sequence[str], texts: Sequence[str]) -> Search:
    schema, search = tantivy_searcher(texts, "default")
    cut = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(tantivy.Filter.lowercase()).build().analyze

    def query(text: str) -> Query:
        return Query.boolean_query([(Occur.Should, Query.term_query(schema, "text", w, "freq")) for w in cut(text)])

    return lambda queries: [[ids[at] for at in search(query(text), TOP)] for text in queries]


def plain_fts5(ids: Sequence[str], texts: Sequence[str]) -> Search:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE documents USING fts5(text)")
    database.executemany("INSERT INTO documents (rowid, text) VALUES (?, ?)", enumerate(texts))

    def search(text: str) -> list[str]:
        query = "SELECT rowid FROM documents WHERE documents MATCH ? ORDER BY rank LIMIT ?"
        return [ids[at] for (at,) in database.execute(query, (" OR ".join(f'"{w}"' for w in words(text)), TOP))]

    return lambda queries: list(map(search, queries))


def quartum(index: Index, mode: Mode, queries: list[str]) -> list[list[str]]:
    return [[hit.id for hit in hits] for hits in index.search_many(queries, top=TOP, mode=mode)]


def batches(data: Path) -> Table:
    """From the queries' text to the hits' ids. FTS5 gets the first 50 queries."""
    yield "Queries a CPU second", "bm25s", "Quartum, times that", "`--mode bm25`", "tantivy", "FTS5"
    ratios = []
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), list(read_queries(collection).values())
        ids, texts = [each.id for each in documents], [f"{each.title} {each.text}" for each in documents]
        index, peer = Index.build(documents), Peer(documents, language_of(collection), stem=False)
        searches = (
            peer.search,
            partial(quartum, index, "concept"),
            partial(quartum, index, "bm25"),
            plain_tantivy(ids, texts),
        )
        theirs, *rates = (len(queries) / taken for taken in seconds(*(partial(s, queries) for s in searches), runs=9))
        rates.append(len(queries[:50]) / seconds(partial(plain_fts5(ids, texts), queries[:50]))[0])
        ratios.append([rate / theirs for rate in rates])
        yield collection.name, f"{theirs:,.0f}", *(f"{ratio:.2f}" for ratio in ratios[-1])
    yield "Geometric mean", "", *(f"{geometric_mean(column):.2f}" for column in zip(*ratios, strict=True))


def tantivy_with_forms(contents: Contents, ids: Sequence[str], texts: Sequence[str]) -> Search:
    """It cannot count several terms as one, so a word scores by its best form, and by 0.3 of the others."""
    schema, search = tantivy_searcher([" ".join(terms(text)) for text in texts], "whitespace")

    def search_all(queries: list[str]) -> list[list[str]]:
        asked = list(map(terms, queries))
        distinct = list({term for query in asked for term in query})
        starts, numbers, weights = contents.concepts(distinct).rows
        forms = [
            Query.boost_query(Query.term_query(schema, "text", form, "freq"), weight)
            for form, weight in zip(contents.vocabulary.terms.take(numbers), weights.tolist(), strict=True)
        ]
        concepts = (Query.disjunction_max_query(forms[start:end], 0.3) for start, end in pairwise(starts.tolist()))
        clauses = {term: (Occur.Should, concept) for term, concept in zip(distinct, concepts, strict=True)}
        found = (search(Query.boolean_query([clauses[term] for term in query]), POOL) for query in asked)
        return [[ids[at] for at in pool[:TOP]] for pool in found]

    return search_all


def under_our_forms(data: Path) -> Table:
    """Whether tantivy could hold our postings: both rank by our terms and forms alone, and fill the pool for topics."""
    yield "With forms, without topics", "nDCG@10: ours", "tantivy", "Times bm25s's speed: ours", "tantivy"
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), read_queries(collection)
        ids, texts = [each.id for each in documents], [f"{each.title} {each.text}" for each in documents]
        contents, asked = build_contents(documents, None, silent)[0], list(queries.values())
        searches = partial(ranked_ids, contents, RANKINGS["+ word forms"]), tantivy_with_forms(contents, ids, texts)
        scores = (ndcg(collection, dict(zip(queries, search(asked), strict=True))) for search in searches)
        peer = Peer(documents, language_of(collection), stem=False)
        theirs, *taken = seconds(*(partial(search, asked) for search in (peer.search, *searches)), runs=3)
        yield collection.name, *(f"{score:.3f}" for score in scores), *(f"{theirs / each:.2f}" for each in taken)


PARTS = (small, large, one_file, updating, batches, under_our_forms)
