"""Routes that explore one word."""

from collections.abc import Sequence

from fastapi import APIRouter
from pydantic import BaseModel, Field

from quartum import find_clusters
from quartum.web.knowledge import Knowledge
from quartum.web.limits import Term, Top

RATIOS_SHOWN = 5
TELLING_LENGTH = 4  # Shorter words fit a pattern by chance too often to make good examples.


class Neighbor(BaseModel):
    word: str
    similarity: float


class Cluster(BaseModel):
    size: int
    ratios: list[tuple[str, str]] = Field(description="A few of them, the word's own first.")


def explore_routes(knowledge: Knowledge) -> APIRouter:
    routes = APIRouter(tags=["Explore"])

    @routes.get("/neighbors")
    def neighbors(word: Term, top: Top = 12) -> list[Neighbor]:
        """The words nearest to a word or phrase."""
        return [Neighbor(**found._asdict()) for found in knowledge.vectors.neighbors(word, top=top)]

    @routes.get("/clusters")
    def clusters(word: Term, top: Top = 6) -> list[Cluster]:
        """The largest analogical clusters that hold a word, in whichever letter case the word list has it."""
        word = knowledge.as_listed(word)
        found = find_clusters(knowledge.words, focus=word, top=top, max_overlap=1)
        return [Cluster(size=len(cluster), ratios=_examples(cluster.ratios, word)) for cluster in found]

    return routes


def _examples(ratios: Sequence[tuple[str, str]], word: str) -> list[tuple[str, str]]:
    return sorted(ratios, key=lambda ratio: (word not in ratio, min(map(len, ratio)) < TELLING_LENGTH))[:RATIOS_SHOWN]
