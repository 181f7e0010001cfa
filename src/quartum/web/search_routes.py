"""Routes that search an index and read its own copy of a document. An id is a key there, and is never opened."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field

import quartum
from quartum import Index, QuartumError
from quartum.web.limits import MAX_EXCERPT, MAX_QUERY, Top
from quartum.web.uploads import Collections

Words = Annotated[str, Query(max_length=MAX_QUERY)]


class Passage(BaseModel):
    pieces: list[tuple[str, bool]] = Field(description="As in a snippet.")
    start: int = Field(description="Where it is in the document's text, in code points.")
    end: int
    focus: int | None = Field(description="Which of the matches the snippet is about.")


class Hit(BaseModel):
    id: str
    score: float
    title: str
    path: str = Field(description="Within the indexed folder; empty for a record.")
    heading: str
    line: int | None
    page: int | None
    snippet: list[tuple[str, bool]] = Field(description="Pieces of text, each with whether it is a match.")
    passage: Passage = Field(description="The section that matches best.")


class Excerpt(BaseModel):
    text: str
    length: int = Field(description="Of the document's whole text.")


def search_routes(served: Index | None, collections: Collections) -> APIRouter:
    routes = APIRouter(tags=["Explore"])

    async def chosen_index(collection: str | None = None) -> Index:
        if collection is not None:
            return await collections.get(collection).index()
        if served is None:
            raise QuartumError("the server has no index. Start it with --index.")
        return served

    @routes.get("/search")
    def search(
        query: Words, index: Annotated[Index, Depends(chosen_index)], top: Top = 10, sections: bool = False
    ) -> list[Hit]:
        """Search a collection, or else the index that the server was started with."""
        return list(map(_view, index.search(query, top=top, sections=sections)))

    @routes.get("/suggestion")
    def suggestion(query: Words, index: Annotated[Index, Depends(chosen_index)]) -> str | None:
        """The query with its unknown words replaced by near ones, or null."""
        return index.suggest(query)

    @routes.get("/excerpt")
    def excerpt(
        id: str,
        index: Annotated[Index, Depends(chosen_index)],
        start: Annotated[int, Query(ge=0)] = 0,
        size: Annotated[int, Query(ge=0, le=MAX_EXCERPT)] = MAX_EXCERPT,
    ) -> Excerpt:
        """A stretch of a document's text, counted in code points."""
        text = index.document(id).text
        return Excerpt(text=text[start : start + size], length=len(text))

    return routes


def _view(hit: quartum.Hit) -> Hit:
    found = hit.passage
    return Hit(
        id=hit.id,
        score=hit.score,
        title=hit.title,
        path=hit.path,
        heading=hit.heading,
        line=hit.line,
        page=hit.page,
        snippet=hit.snippet.pieces(),
        passage=Passage(pieces=found.pieces(), start=found.start, end=found.start + len(found.text), focus=found.focus),
    )
