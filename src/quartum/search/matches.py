"""Which word of a document matched which word of a query, and by what evidence."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from quartum.meaning.distances import unit
from quartum.search.contents import Contents
from quartum.search.postings import idf
from quartum.search.ranking import Mode
from quartum.search.rows import Rows
from quartum.search.terms import bare_spelling, pieces
from quartum.text.symbols import to_symbols

Kind = Literal["exact", "form", "vectors", "topic"]
_TOPIC_WORDS = 3
_NOTABLY_CLOSE = 0.8


class Match(NamedTuple):
    query: str
    """The query's word, as the index spells it."""
    word: str
    """The document's."""
    kind: Kind
    strength: float
    """From 0 to 1: 1 for the word itself, the probability that it is a form, or the cosine of the two vectors."""
    evidence: str


class Link(NamedTuple):
    """A match without its evidence, which takes longer to find."""

    query: str
    word: str
    kind: Kind
    strength: float


class Matcher:
    """Shared by the hits of one query. It does nothing until one of them is asked for its snippet or matches."""

    def __init__(self, contents: Contents, terms: Sequence[str], mode: Mode) -> None:
        self.contents, self._query, self._mode = contents, terms, mode

    def links(self, words: Collection[str]) -> list[Link]:
        """In the order of the query's words, each with its strongest first."""
        found = _without_pieces([link for link in self._candidates if link.word in words])
        return found or (self._topic_links(words) if self._mode == "concept" else [])

    def weight(self, link: Link) -> float:
        """How much a match counts in the choice of a snippet."""
        postings = self.contents.postings
        return link.strength * float(idf(postings.frequencies[self.contents.numbers([link.word])], postings.size)[0])

    def explain(self, link: Link) -> Match:
        if link.kind == "form":
            return Match(*link, self._form_evidence(link.query, link.word))
        evidence = {
            "exact": "the same word",
            "vectors": "near it in the outside vectors",
            "topic": "used in like passages of this collection",
        }
        return Match(*link, evidence[link.kind])

    @cached_property
    def _terms(self) -> list[str]:
        return list(dict.fromkeys(self._query))

    @cached_property
    def _candidates(self) -> list[Link]:
        best: dict[tuple[str, str], Link] = {}
        for link in self._find_candidates():
            best.setdefault((link.query, link.word), link)
        places = {term: place for place, term in enumerate(self._terms)}
        return sorted(best.values(), key=lambda link: (places[link.query], -link.strength))

    def _find_candidates(self) -> Iterator[Link]:
        contents, terms = self.contents, self._terms
        yield from (Link(term, term, "exact", 1.0) for term in terms)
        if self._mode != "concept":
            return
        kinds: dict[Kind, Rows] = {"form": contents.forms.of(terms, contents.numbers(terms))}
        if contents.synonyms:
            kinds["vectors"] = contents.synonyms.of(terms)
        for kind, rows in kinds.items():
            for row, number, strength in zip(rows.row_numbers(), rows.columns, rows.values.tolist(), strict=True):
                yield Link(terms[row], contents.collection.vocabulary[number], kind, min(strength, 1.0))

    def _topic_links(self, words: Collection[str]) -> list[Link]:
        """For a document that only its vector found: its words whose vectors are nearest to the query's."""
        contents, ordered = self.contents, sorted(words)
        query_vectors, word_vectors = (contents.vectors(contents.concepts(terms)) for terms in (self._terms, ordered))
        cosines = unit(word_vectors) @ unit(query_vectors).T
        return [
            Link(self._terms[cosines[row].argmax()], ordered[row], "topic", min(float(cosines[row].max()), 1.0))
            for row in np.argsort(-(unit(word_vectors) @ query_vectors.sum(axis=0)), kind="stable")[:_TOPIC_WORDS]
            if cosines[row].max() > 0
        ]

    def _form_evidence(self, term: str, form: str) -> str:
        reason = self.contents.forms.reason(term, *self.contents.numbers([term, form]).tolist())
        example = [self.contents.collection.vocabulary[number] for number in reason.example or ()]
        if bare_spelling(term) == bare_spelling(form):
            spelling = "the same but for accents"
        elif example and list(map(bare_spelling, example)) != [bare_spelling(term), bare_spelling(form)]:
            left, right = example
            letters_balance = sorted(to_symbols(term + right)) == sorted(to_symbols(form + left))
            loose = "" if letters_balance else " but for accents"
            more = f", and {reason.analogies - 1:,} more like it" if reason.analogies > 1 else ""
            spelling = f"{term} : {form} :: {left} : {right}{loose}{more}"
        else:
            spelling = f"a shared stem of {reason.stem} letters"
        if reason.closeness is None or reason.closeness < _NOTABLY_CLOSE:
            return spelling
        return f"{spelling}; their passages are more alike than those of {int(100 * reason.closeness)}% of pairs"


def _without_pieces(links: list[Link]) -> list[Link]:
    """Where 喜欢 matches, so do 喜 and 欢, and they tell a reader nothing more."""
    of_queries = {piece for link in links for piece in pieces(link.query)}
    of_words = {(link.query, piece) for link in links for piece in pieces(link.word) if piece != link.query}
    return [link for link in links if link.query not in of_queries and (link.query, link.word) not in of_words]
