"""The public face of search."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, pairwise
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Self, Union

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.formats.documents import Document, read_documents, with_distinct_ids
from quartum.formats.text import PathName
from quartum.meaning.vectors import Vectors
from quartum.search.contents import Contents
from quartum.search.hits import Hit, reading_index
from quartum.search.matches import Matcher
from quartum.search.ranking import RANKINGS, Mode
from quartum.search.storage import load_contents, save_contents
from quartum.search.synonyms import Synonyms
from quartum.search.terms import terms

if TYPE_CHECKING:
    from narwhals.typing import IntoFrame, IntoSeries

Documents = Union[PathName, Mapping[str, str], Iterable[str | Document], "IntoFrame", "IntoSeries"]

# Queries that are ranked together share the work on their common words. The bound on queries times documents keeps
# a batch's memory small, and its time short enough for Ctrl-C.
_LARGEST_BATCH = 1024
_BATCH_CELLS = 50_000_000


class Index:
    """A searchable collection. Make one with `build` or `load`; threads may share it."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    @classmethod
    def build(
        cls, documents: Documents, *, vectors: Vectors | PathName | None = None, progress: Progress = silent
    ) -> Self:
        """From a path, a data frame, a mapping of ids to texts, `Document`s, or texts, which are numbered from 1."""
        outside = _load_vectors(vectors)  # First, so that a wrong name costs no wait.
        return cls(_with_vectors(Contents.learn(_as_documents(documents), progress), outside))

    @classmethod
    def load(
        cls,
        folder: PathName,
        *,
        vectors: Vectors | PathName | None = None,
        on_note: Callable[[str], None] = lambda _: None,
    ) -> Self:
        """Memory-maps a saved index. `vectors` take the place of any that it was built with.

        An index of an earlier format is learned again from its own text, until it is saved. `on_note` hears of that.
        """
        contents = load_contents(folder, on_note)
        with reading_index():
            return cls(_with_vectors(contents, _load_vectors(vectors)))

    def save(self, folder: PathName) -> None:
        """An index that is already in the folder stays whole until this one is."""
        save_contents(self._contents, folder)

    def __len__(self) -> int:
        return self._contents.postings.size

    def __repr__(self) -> str:
        return f"<Index: {len(self):,} documents, {len(self._contents.collection.vocabulary):,} terms>"

    def search(self, query: str, *, top: int = 10, mode: Mode = "concept") -> list[Hit]:
        """At most `top` hits, best first."""
        return self.search_many([query], top=top, mode=mode)[0]

    def search_many(self, queries: Iterable[str], *, top: int = 10, mode: Mode = "concept") -> list[list[Hit]]:
        """The hits of each query, several times faster than one query at a time."""
        if mode not in RANKINGS:
            raise QuartumError(f"unknown mode {mode!r}. Choose from {', '.join(RANKINGS)}.")
        if not isinstance(top, Integral) or top < 1:
            raise QuartumError(f"top must be a whole number of at least 1, not {top!r}.")
        if isinstance(queries, str):
            raise QuartumError("search_many takes a list of queries. For one query, call search.")
        if isinstance(queries, Mapping):  # Its keys would pass for queries.
            raise QuartumError("search_many takes a list of queries. Of a mapping, give its values().")
        size = max(1, min(_LARGEST_BATCH, _BATCH_CELLS // len(self)))
        waiting = map(_query_terms, queries)
        results: list[list[Hit]] = []
        while batch := list(islice(waiting, size)):
            with reading_index():
                results.extend(self._search_batch(batch, int(top), mode))
        return results

    def _search_batch(self, queries: list[list[str]], top: int, mode: Mode) -> Iterator[list[Hit]]:
        ranked = RANKINGS[mode](self._contents, queries, top)
        documents, scores = ranked.columns.tolist(), ranked.values.tolist()
        ids = {document: self._contents.collection.ids[document] for document in set(documents)}
        for query, (start, end) in zip(queries, pairwise(ranked.starts.tolist()), strict=True):
            matcher = Matcher(self._contents, query, mode)
            yield [Hit(documents[at], ids[documents[at]], scores[at], matcher) for at in range(start, end)]


def _query_terms(query: str) -> list[str]:
    if not isinstance(query, str):
        raise QuartumError(f"a query must be text, not {type(query).__name__}.")
    return terms(query)


def _as_documents(documents: Documents) -> Iterator[Document]:
    if isinstance(documents, str | PathLike):
        return read_documents(documents)
    from quartum.formats.frames import frame_documents  # Here, so that a search does not pay for the import.

    given: object = frame_documents(documents) or documents
    if isinstance(given, Mapping):
        given = (Document(*item) for item in given.items())
    if not isinstance(given, Iterable):
        raise QuartumError(f"documents must be a path, a data frame or texts, not {type(given).__name__}.")
    return with_distinct_ids((None, _as_document(item, number)) for number, item in enumerate(given, 1))


def _as_document(item: object, number: int) -> Document:
    document = Document(str(number), item) if isinstance(item, str) else item
    if not isinstance(document, Document) or not all(isinstance(part, str) for part in document[1:3]):
        raise QuartumError(f"document {number} is not text. Give a string, or a Document of strings.")
    return document._replace(id=str(document.id))


def _load_vectors(vectors: Vectors | PathName | None) -> Vectors | None:
    return vectors if vectors is None or isinstance(vectors, Vectors) else Vectors.load(vectors)


def _with_vectors(contents: Contents, vectors: Vectors | None) -> Contents:
    if vectors is None:
        return contents
    return replace(contents, synonyms=Synonyms.build(vectors, contents.collection.numbers))
