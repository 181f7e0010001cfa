"""Learned forms: what they add to another engine, and what they find for words that a collection lacks."""

import gzip
import random
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import mean

import Stemmer

from benchmarks.report import Table
from benchmarks.search import TOP, WIKIPEDIA, collections, language_of, ndcg
from benchmarks.timing import seconds
from quartum import Index
from quartum.formats.documents import Document, read_documents, read_queries

WORDS = 500
_WORD = re.compile(r"[^\W_]+")


def lower_words(text: str) -> list[str]:
    """As Lucene's lower-case filter leaves them."""
    return _WORD.findall(text.replace("İ", "i").lower())


def fts5(documents: Sequence[Document], queries: dict[str, str], stem: Callable[[str], str]) -> dict[str, list[str]]:
    """The best documents for each query by SQLite's BM25, with every word replaced by its stem."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE docs USING fts5(id UNINDEXED, text, tokenize=ascii)")
        rows = ((each.id, " ".join(map(stem, lower_words(f"{each.title} {each.text}")))) for each in documents)
        database.executemany("INSERT INTO docs VALUES (?, ?)", rows)
        select = f"SELECT id FROM docs WHERE docs MATCH ? ORDER BY rank LIMIT {TOP}"
        asked = {name: " OR ".join(f'"{stem(word)}"' for word in lower_words(text)) for name, text in queries.items()}
        return {name: [id for (id,) in database.execute(select, [query])] for name, query in asked.items()}


def overrides(exported: str) -> Callable[[str], str]:
    stems = dict(line.split("\t") for line in exported.splitlines())
    return lambda word: stems.get(word, word)


def elsewhere(data: Path) -> Table:
    scores: dict[str, list[float]] = defaultdict(list)
    for collection in collections(data):
        documents, queries = list(read_documents(collection)), read_queries(collection)
        index = Index.build(documents)
        stemmers = {
            "No stemmer": str,
            "With `quartum forms`": overrides(index.export_forms("solr-stems")),
            "With `quartum forms --unseen`": overrides(index.export_forms("solr-stems", unseen=True)),
            "With Snowball": Stemmer.Stemmer(language_of(collection)).stemWord,
        }
        for name, stem in stemmers.items():
            scores[name].append(ndcg(collection, fts5(documents, queries, stem)))
    yield "SQLite FTS5, nDCG@10", *(collection.name for collection in collections(data)), "Mean"
    for name, row in scores.items():
        yield name, *(f"{score:.3f}" for score in [*row, mean(row)])


def common_words(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        counts = Counter(word for line in islice(lines, 40_000) for word in line.split() if word.isalpha())
    return [word for word, _ in counts.most_common(25_000) if len(word) > 3]


def made_up(words: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Strings of five to eleven letters in which each letter follows two as it does in some word."""
    after, real = defaultdict(list), set(words)
    for padded in (f"^^{word}$" for word in words):
        for at in range(len(padded) - 2):
            after[padded[at : at + 2]].append(padded[at + 2])
    while True:
        word = "^^"
        while not word.endswith("$"):
            word += rng.choice(after[word[-2:]])
        if 5 <= len(word := word[2:-1]) <= 11 and word not in real:
            yield word


def slip(word: str, rng: random.Random) -> str:
    """With one letter dropped, doubled, changed or swapped with the next."""
    at = rng.randrange(len(word) - 1)
    one, two = word[at : at + 2]
    return word[:at] + rng.choice([two, one + one + two, rng.choice("aeinorst") + two, two + one]) + word[at + 2 :]


def missing_words(data: Path) -> Table:
    """English words that a collection lacks count as forms if Snowball gives them the stem of a word that it has."""
    english, german = common_words(data / WIKIPEDIA), common_words(data / "text/novels-de.txt.gz")
    stem, rng = Stemmer.Stemmer("en").stemWord, random.Random(1)
    kinds = "Forms", "Other English words", "Made-up words", "German words"
    yield "Words of no document that get a hit, %", *kinds, "Slips put right, %", "ms a suggestion"
    for collection in (data / "retrieval" / name for name in ("cacm", "med")):
        documents = list(read_documents(collection))
        index, present = Index.build(documents), {word for each in documents for word in lower_words(each.text)}
        stems, absent = set(map(stem, present)), [word for word in english if word not in present]
        asked = (
            rng.sample([word for word in absent if stem(word) in stems], WORDS),
            rng.sample([word for word in absent if stem(word) not in stems], WORDS),
            list(islice((word for word in made_up(english, rng) if word not in present), WORDS)),
            rng.sample(sorted(set(german) - set(english) - present), WORDS),
        )
        found = [100 * mean(map(bool, index.search_many(words, top=1))) for words in asked]
        meant = rng.sample([word for word in english if word in present and len(word) > 4], WORDS)
        slips = {typed: word for word in meant if (typed := slip(word, rng)) not in present}
        right = 100 * mean(index.suggest(typed) == word for typed, word in slips.items())
        (taken,) = seconds(lambda index=index, slips=slips: list(map(index.suggest, slips)), runs=1)
        yield collection.name, *(f"{share:.0f}" for share in [*found, right]), f"{1000 * taken / len(slips):.1f}"


PARTS = (elsewhere, missing_words)
