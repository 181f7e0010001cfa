"""Routes of the Explore tab."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from quartum import QuartumError, find_clusters
from quartum.web.knowledge import Knowledge
from quartum.web.limits import MAX_QUERY, Term, Top

RATIOS_SHOWN = 5
TELLING_LENGTH = 4  # Shorter words fit a pattern by chance too often to make good examples.


class Neighbor(BaseModel):
    word: str
    similarity: float


class Cluster(BaseModel):
    size: int
    ratios: list[tuple[str, str]] = Field(description="A few of them, the word's own first.")


class Hit(BaseModel):
    id: str
    score: float
    title: str
    snippet: list[tuple[str, bool]] = Field(description="Pieces of text, each with whether it is a match.")


def explore_routes(knowledge: Knowledge) -> APIRouter:
    routes = APIRouter(tags=["Explore"])

    @routes.get("/neighbors")
    def neighbors(word: Term, top: Top = 12) -> list[Neighbor]:
        """The words nearest to a word or phrase."""
        return [Neighbor(**found._asdict()) for found in knowledge.vectors.neighbors(word, top=top)]

    @routes.get("/clusters")
    def clusters(word: Term, top: Top = 6) -> list[Cluster]:
        """The largest analogical clusters that hold a word."""
        word = unicodedata.normalize("NFC", word)
        found = find_clusters(knowledge.words, focus=word, top=top, max_overlap=1)
        return [Cluster(size=len(cluster), ratios=_examples(cluster.ratios, word)) for cluster in found]

    @routes.get("/search")
    def search(query: Annotated[str, Query(max_length=MAX_QUERY)], top: Top = 10) -> list[Hit]:
        """Search the index that the server was started with."""
        if knowledge.index is None:
            raise QuartumError("the server has no index. Start it with --index.")
        hits = knowledge.index.search(query, top=top)
        return [Hit(id=hit.id, score=hit.score, title=hit.title, snippet=hit.snippet.pieces()) for hit in hits]

    return routes


def _examples(ratios: Sequence[tuple[str, str]], word: str) -> list[tuple[str, str]]:
    return sorted(ratios, key=lambda ratio: (word not in ratio, min(map(len, ratio)) < TELLING_LENGTH))[:RATIOS_SHOWN]
