"""Which words of a section match which of the query, where, and why."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from quartum.meaning.distances import unit
from quartum.search.contents import Contents
from quartum.search.evidence import form_evidence
from quartum.search.postings import idf
from quartum.search.queries import Query
from quartum.search.ranking import Mode
from quartum.search.rows import Rows
from quartum.search.terms import Located, length_weights, locate, pieces, terms, words

Kind = Literal["exact", "prefix", "form", "vectors", "topic"]
_TOPIC_WORDS = 3
_LEAST_MARKED = 0.15
"""Of the weight of the weightiest match. Marks on every "a" and "of" would hide those that matter."""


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

    def __init__(self, contents: Contents, query: Query, mode: Mode) -> None:
        self.contents, self._query, self._mode = contents, query, mode

    def links(self, section: int) -> list[Link]:
        """In the order of the query's words, each with its strongest first."""
        present = set(map(self.contents.vocabulary.terms.__getitem__, self.contents.tokens.terms_of(section)))
        found = _without_pieces([link for link in self._candidates if link.word in present])
        return found or (self._topic_links(sorted(present)) if self._mode == "concept" and self._terms else [])

    def locate(self, text: str, links: Sequence[Link]) -> tuple[list[Located], dict[str, float]]:
        """Where the links' words stand in a text, and how much each counts in the choice of a snippet.

        A phrase that is there is one place, and its words do not count on their own.
        """
        postings, weights = self.contents.postings, dict[str, float]()
        numbers = self.contents.vocabulary.numbers([link.word for link in links])
        rarities = idf(postings.frequencies_of(numbers), postings.size) * length_weights([link.query for link in links])
        for link, rarity in zip(links, rarities.tolist(), strict=True):
            weights[link.word] = max(weights.get(link.word, 0), link.strength * rarity)
        phrases = {name: found for name, phrase in self._phrases.items() if (found := _locate_phrase(text, phrase))}
        within = {term for name in phrases for term in terms(name)}
        places = list(locate(text, {link.word for link in links if link.query not in within}))
        if self._mode == "concept":
            least = _LEAST_MARKED * max((weights[word] for word, _, _ in places), default=0)
            places = [place for place in places if weights[place[0]] >= least]
        places += [(name, *span) for name, spans in phrases.items() for span in spans]
        return sorted(places, key=lambda place: place[2]), weights | dict.fromkeys(phrases, 1 + sum(weights.values()))

    def explain(self, link: Link) -> Match:
        if link.kind == "form":
            return Match(*link, form_evidence(self.contents, link.query, link.word))
        evidence = {
            "exact": "the same word",
            "prefix": "it starts so",
            "vectors": "near it in the outside vectors",
            "topic": "used in like passages of this collection",
        }
        return Match(*link, evidence[link.kind])

    @cached_property
    def _terms(self) -> list[str]:
        return list(dict.fromkeys(self._query.terms))

    @cached_property
    def _phrases(self) -> dict[str, list[set[str]]]:
        """Each quoted phrase, with the terms that may stand at each of its places."""
        spellings, vocabulary = self.contents.spellings, self.contents.vocabulary
        quoted = (each.text for each in self._query.conditions if each.quoted and not (each.excluded or each.field))
        return {
            text: [{vocabulary.terms[number] for number in spellings(word)} for word in words(text)]
            for text in quoted
            if len(words(text)) > 1
        }

    @cached_property
    def _candidates(self) -> list[Link]:
        best: dict[tuple[str, str], Link] = {}
        for link in self._find_candidates():
            best.setdefault((link.query, link.word), link)
        places = {term: place for place, term in enumerate(self._terms)}
        return sorted(best.values(), key=lambda link: (places[link.query], -link.strength))

    def _find_candidates(self) -> Iterator[Link]:
        contents, asked = self.contents, self._terms
        yield from (Link(term, term, "exact", 1.0) for term in asked)
        kinds: dict[Kind, Rows] = {"prefix": contents.completions(asked)}
        if self._mode == "concept":
            kinds["form"] = contents.forms_of(asked, contents.vocabulary.numbers(asked))
            if contents.synonyms:
                kinds["vectors"] = contents.synonyms.of(asked)
        for kind, rows in kinds.items():
            for row, number, strength in zip(rows.row_numbers(), rows.columns, rows.values.tolist(), strict=True):
                yield Link(asked[row], contents.vocabulary.terms[number], kind, min(strength, 1.0))

    def _topic_links(self, ordered: list[str]) -> list[Link]:
        """For a section that only its vector found: its words whose vectors are nearest to the query's."""
        contents = self.contents
        query_vectors, word_vectors = (
            contents.vectors(contents.concepts(each).rows) for each in (self._terms, ordered)
        )
        cosines = unit(word_vectors) @ unit(query_vectors).T
        return [
            Link(self._terms[cosines[row].argmax()], ordered[row], "topic", min(float(cosines[row].max()), 1.0))
            for row in np.argsort(-(unit(word_vectors) @ query_vectors.sum(axis=0)), kind="stable")[:_TOPIC_WORDS]
            if cosines[row].max() > 0
        ]


def _locate_phrase(text: str, phrase: list[set[str]]) -> list[tuple[int, int]]:
    """Where a phrase starts and ends, each time that it stands in a text."""
    places, spans = list(locate(text, set[str]().union(*phrase))), []
    for at, (first, start, _) in enumerate(places):
        if first in phrase[0] and at + len(phrase) <= len(places):
            end = places[at + len(phrase) - 1][2]
            found = words(text[start:end])
            if len(found) == len(phrase) and all(map(set.__contains__, phrase, found)):
                spans.append((start, end))
    return spans


def _without_pieces(links: list[Link]) -> list[Link]:
    """Where 喜欢 matches, so do 喜 and 欢, and they tell a reader nothing more."""
    of_queries = {piece for link in links for piece in pieces(link.query)}
    of_words = {(link.query, piece) for link in links for piece in pieces(link.word) if piece != link.query}
    return [link for link in links if link.query not in of_queries and (link.query, link.word) not in of_words]
