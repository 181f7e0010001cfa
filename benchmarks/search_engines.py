"""Other search engines as commands, each with its defaults, so that whole processes can be compared.

    python -m benchmarks.search_engines ENGINE index DOCS FOLDER
    python -m benchmarks.search_engines ENGINE search FOLDER WORD...

Like Quartum, each keeps the text, and given a folder reads only the files that changed. bm25s cannot be updated.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

TOP = 10
Texts = Iterable[tuple[str, str]]


def index_bm25s(texts: Texts, folder: Path, _: bool) -> None:
    import bm25s

    corpus = [{"id": id, "text": text} for id, text in texts]
    retriever = bm25s.BM25()
    retriever.index(bm25s.tokenize([each["text"] for each in corpus], show_progress=False), show_progress=False)
    retriever.save(folder, corpus=corpus, show_progress=False)


def search_bm25s(folder: Path, words: list[str]) -> list[str]:
    import bm25s

    retriever = bm25s.BM25.load(folder, mmap=True, load_corpus=True)
    query, top = bm25s.tokenize(" ".join(words), show_progress=False), min(TOP, len(retriever.corpus))
    return [each["id"] for each in retriever.retrieve(query, k=top, show_progress=False).documents[0]]


def index_tantivy(texts: Texts, folder: Path, is_update: bool) -> None:
    import tantivy

    schema = tantivy.SchemaBuilder().add_text_field("id", stored=True, tokenizer_name="raw")
    index = tantivy.Index(schema.add_text_field("text", stored=True).build(), str(folder))
    with index.writer(num_threads=1) as writer:
        for id, text in texts:
            if is_update:
                writer.delete_documents_by_term("id", id)
            writer.add_document(tantivy.Document(id=id, text=text))


def search_tantivy(folder: Path, words: list[str]) -> list[str]:
    import tantivy

    index = tantivy.Index.open(str(folder))
    searcher = index.searcher()
    hits = searcher.search(index.parse_query(" ".join(words), ["text"]), TOP, count=False).hits
    return [searcher.doc(address)["id"][0] for _, address in hits]


def index_fts5(texts: Texts, folder: Path, is_update: bool) -> None:
    import sqlite3

    with sqlite3.connect(folder / "index.db") as database:
        database.execute("CREATE VIRTUAL TABLE IF NOT EXISTS documents USING fts5(id UNINDEXED, text)")
        for id, text in texts:
            if is_update:
                database.execute("DELETE FROM documents WHERE id = ?", (id,))
            database.execute("INSERT INTO documents VALUES (?, ?)", (id, text))


def search_fts5(folder: Path, words: list[str]) -> list[str]:
    import sqlite3

    query = "SELECT id FROM documents WHERE documents MATCH ? ORDER BY rank LIMIT ?"
    return [id for (id,) in sqlite3.connect(folder / "index.db").execute(query, (" OR ".join(words), TOP))]


ENGINES = {
    "bm25s": (index_bm25s, search_bm25s),
    "tantivy": (index_tantivy, search_tantivy),
    "FTS5": (index_fts5, search_fts5),
}


def _lines(file: Path) -> Iterator[tuple[str, str]]:
    with file.open(encoding="utf-8") as stream:
        yield from ((str(number), line) for number, line in enumerate(stream, 1))


def _index(engine: str, source: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    record = folder / "times.json"
    earlier = json.loads(record.read_text(encoding="utf-8")) if record.exists() and engine != "bm25s" else {}
    times = {file.name: file.stat().st_mtime_ns for file in source.iterdir()} if source.is_dir() else {}
    changed = (
        (name, (source / name).read_text(encoding="utf-8")) for name in times if earlier.get(name) != times[name]
    )
    ENGINES[engine][0](changed if times else _lines(source), folder, bool(earlier))
    record.write_text(json.dumps(times), encoding="utf-8")


if __name__ == "__main__":
    name, command, first, *rest = sys.argv[1:]
    if command == "index":
        _index(name, Path(first), Path(rest[0]))
    else:
        print(*ENGINES[name][1](Path(first), rest), sep="\n")
