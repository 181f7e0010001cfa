"""The public face of search."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, islice, pairwise
from numbers import Integral, Real
from typing import TYPE_CHECKING, Self, Union

import numpy as np

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.formats.document import Document, Unchanged
from quartum.formats.text import PathName
from quartum.search.conditions import allowed_sections
from quartum.search.contents import Contents
from quartum.search.filters import has_field
from quartum.search.hits import Hit, reading_index
from quartum.search.lemmas import GivenLanguage, Lemmas, Paradigms, read_paradigms
from quartum.search.matches import Matcher
from quartum.search.queries import Query, parse_query, plain_queries, plain_query
from quartum.search.ranking import RANKINGS, Mode, Scope, list_allowed
from quartum.search.storage import load_contents, load_previous, save_contents
from quartum.search.suggestions import Speller
from quartum.search.synonyms import Synonyms

if TYPE_CHECKING:
    from narwhals.typing import IntoFrame, IntoSeries

    from quartum.meaning.vectors import Vectors
    from quartum.search.building import Changes
    from quartum.search.export import Format

Documents = Union[PathName, Mapping[str, str], Iterable[str | Document | Unchanged], "IntoFrame", "IntoSeries"]
OutsideVectors = Union["Vectors", PathName, None]

# Queries that are ranked together share the work on their common words. The bound on queries times sections keeps
# a batch's memory small, and its time short enough for Ctrl-C.
_LARGEST_BATCH = 2048
_BATCH_CELLS = 20_000_000


class Index:
    """A searchable collection. Make one with `build` or `load`. It never changes, so threads may share it."""

    def __init__(self, contents: Contents, changes: "Changes | None" = None) -> None:
        self._contents = contents
        self.changes = changes
        """What `build` found added, changed and removed. None for an index that was loaded."""

    @classmethod
    def build(
        cls,
        documents: Documents,
        *,
        previous: "Index | None" = None,
        vectors: OutsideVectors = None,
        language: GivenLanguage = None,
        progress: Progress = silent,
    ) -> Self:
        """From a path, a data frame, a mapping of ids to texts, `Document`s, or texts, which are numbered from 1.

        A `previous` index of much the same documents saves work: unchanged files are not read, and forms and topics
        are learned again only once enough has changed. The new index holds just the `documents`, `vectors` and
        `language` given. A language is a `Language`, its folder or a table's entries, and its forms count too.
        """
        from quartum.search.building import build_contents  # Here, so that a search does not pay for the imports.
        from quartum.search.inputs import as_documents

        if previous is not None and not isinstance(previous, Index):
            raise QuartumError(f"previous must be an Index, not {type(previous).__name__}. Index.load opens one.")
        outside, paradigms = (
            _load_vectors(vectors),
            read_paradigms(language),
        )  # First, so that a wrong name costs no wait.
        given = as_documents(documents, previous.stamps if previous else {})
        contents, changes = build_contents(given, previous._contents if previous else None, progress)
        return cls(_with_outside(contents, outside, paradigms), changes)

    @classmethod
    def load(
        cls,
        folder: PathName,
        *,
        vectors: OutsideVectors = None,
        language: GivenLanguage = None,
        on_note: Callable[[str], None] = lambda _: None,
    ) -> Self:
        """Memory-maps a saved index. `vectors` and a `language` take the place of any that it was built with.

        An index of an earlier format is learned again from its own text, until it is saved. `on_note` hears of that.
        """
        contents = load_contents(folder, on_note)
        with reading_index():
            return cls(_with_outside(contents, _load_vectors(vectors), read_paradigms(language)))

    def save(self, folder: PathName) -> None:
        """An index that is already in the folder stays whole until this one is."""
        save_contents(self._contents, folder)

    def __len__(self) -> int:
        return len(self._contents.collection)

    def __repr__(self) -> str:
        return f"<Index: {len(self):,} documents, {len(self._contents.vocabulary):,} terms>"

    @cached_property
    @reading_index()
    def stamps(self) -> Mapping[str, str]:
        """Each document's stamp, by its id."""
        return dict(zip(self._contents.collection.ids, self._contents.collection.stamps, strict=True))

    @reading_index()
    def document(self, id: str) -> Document:
        """The index's own copy of a document, with the sections that it is searched by."""
        if (number := self._contents.collection.numbers.get(str(id))) is None:
            raise QuartumError(f"the index has no document {id!r}.")
        return self._contents.collection.document(number)

    def search(
        self, query: str, *, top: int = 10, mode: Mode = "concept", operators: bool = True, sections: bool = False
    ) -> list[Hit]:
        """At most `top` hits, best first: one for each document, or with `sections` for each section.

        With `operators`, the query may have "phrases", +required and -excluded words, a prefix* and field:filters.
        """
        return self.search_many([query], top=top, mode=mode, operators=operators, sections=sections)[0]

    def search_many(
        self,
        queries: Iterable[str],
        *,
        top: int = 10,
        mode: Mode = "concept",
        operators: bool = False,
        sections: bool = False,
    ) -> list[list[Hit]]:
        """The hits of each query, several times faster than one query at a time. By default, signs are plain text."""
        if mode not in RANKINGS:
            raise QuartumError(f"unknown mode {mode!r}. Choose from {', '.join(RANKINGS)}.")
        if not isinstance(top, Integral) or top < 1:
            raise QuartumError(f"top must be a whole number of at least 1, not {top!r}.")
        if isinstance(queries, str):
            raise QuartumError("search_many takes a list of queries. For one query, call search.")
        if isinstance(queries, Mapping):  # Its keys would pass for queries.
            raise QuartumError("search_many takes a list of queries. Of a mapping, give its values().")
        size = self._contents.postings.size
        scope = Scope(min(int(top), size))
        if not sections and size > len(self):
            scope = scope._replace(groups=self._contents.collection.firsts)
        waiting, results = map(_as_text, queries), list[list[Hit]]()
        while texts := list(islice(waiting, max(1, min(_LARGEST_BATCH, _BATCH_CELLS // size)))):
            with reading_index():
                if operators:
                    for _, alike in groupby(map(self._parse, texts), lambda query: (query.conditions, query.is_filter)):
                        results.extend(self._search_batch(list(alike), scope, mode))
                else:
                    results.extend(self._search_batch(plain_queries(texts), scope, mode))
        return results

    @reading_index()
    def suggest(self, query: str, *, operators: bool = True) -> str | None:
        """For "did you mean": the query with each word of no document replaced by a near one. None if there is none."""
        text = _as_text(query)
        return self._speller.corrected(text, (self._parse if operators else plain_query)(text).typed)

    @reading_index()
    def stems(self, *, min_confidence: float = 0.5, unseen: bool = False) -> dict[str, list[str]]:
        """The words that have other forms, in groups: each stem with its forms, and the commonest first.

        With `unseen`, also the forms that analogy gives and no document has. Many of those are no words.
        """
        from quartum.search.stems import group_forms

        if not isinstance(min_confidence, Real) or not 0 <= min_confidence <= 1:
            raise QuartumError(f"min_confidence must be from 0 to 1, not {min_confidence!r}.")
        return group_forms(self._contents, min_confidence, unseen=unseen)

    def export_forms(
        self, format: "Format" = "solr-synonyms", *, min_confidence: float = 0.5, unseen: bool = False
    ) -> str:
        """The `stems` as the text of a file of synonyms or of stemmer overrides, for Solr or Elasticsearch."""
        from quartum.search.export import WRITERS

        if format not in WRITERS:
            raise QuartumError(f"unknown format {format!r}. Choose from {', '.join(WRITERS)}.")
        return WRITERS[format](self.stems(min_confidence=min_confidence, unseen=unseen))

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._contents)

    @reading_index()
    def _parse(self, text: str) -> Query:
        is_field, vocabulary = partial(has_field, self._contents.collection), self._contents.vocabulary
        return parse_query(text, is_field, lambda prefix: len(vocabulary.completions(prefix)) > 0)

    def _search_batch(self, queries: Sequence[Query], scope: Scope, mode: Mode) -> list[list[Hit]]:
        """The queries have the same conditions."""
        contents, first = self._contents, queries[0]
        if first.conditions:
            literal, by_section = mode != "concept", not len(scope.groups)
            allowed = allowed_sections(contents, first.conditions, literal=literal, by_section=by_section)
            scope = scope._replace(allowed=allowed)
        ranked = (list_allowed if first.is_filter else RANKINGS[mode])(contents, queries, scope)
        collection, (distinct, places) = contents.collection, np.unique(ranked.columns, return_inverse=True)
        ids = np.array(collection.ids.take(collection.owners(distinct)), object)[places].tolist()
        matchers = np.fromiter((Matcher(contents, query, mode) for query in queries), object).repeat(ranked.sizes)
        hits = list(map(Hit, ids, ranked.values.tolist(), ranked.columns.tolist(), matchers.tolist()))
        return [hits[start:end] for start, end in pairwise(ranked.starts.tolist())]


def previous_index(folder: PathName) -> Index | None:
    """The index in a folder, if there is one that `Index.build` can take as `previous`."""
    contents = load_previous(folder)
    return Index(contents) if contents else None


def _as_text(query: str) -> str:
    if not isinstance(query, str):
        raise QuartumError(f"a query must be text, not {type(query).__name__}.")
    return query.encode(errors="replace").decode()  # An argument in another encoding has halves of surrogate pairs.


def _load_vectors(vectors: OutsideVectors) -> "Vectors | None":
    if vectors is None:
        return None
    from quartum.meaning.vectors import Vectors

    return vectors if isinstance(vectors, Vectors) else Vectors.load(vectors)


def _with_outside(contents: Contents, vectors: "Vectors | None", paradigms: Paradigms | None) -> Contents:
    if vectors is not None:
        contents = replace(contents, synonyms=Synonyms.build(vectors, contents.vocabulary))
    if paradigms is not None:
        contents = replace(contents, lemmas=Lemmas.build(paradigms, contents.vocabulary))
    return contents
