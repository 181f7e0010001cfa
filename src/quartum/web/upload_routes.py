"""Routes that take documents to search."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from quartum import QuartumError
from quartum.formats.document import Document
from quartum.formats.documents import parse_document
from quartum.web.limits import MAX_QUERY
from quartum.web.uploads import Collections

_REMEDY_BY_OPTION = re.compile(r", or name [^:]* with --\w+[^:]*$")


class Contents(BaseModel):
    id: str
    files: list[str]


def upload_routes(collections: Collections) -> APIRouter:
    routes = APIRouter(prefix="/collections", tags=["Explore"])

    @routes.post("")
    async def start() -> Contents:
        """Start an empty collection of documents."""
        return Contents(id=collections.start(), files=[])

    @routes.post("/{key}/files", status_code=204)
    async def add(key: str, name: Annotated[str, Query(min_length=1, max_length=MAX_QUERY)], request: Request) -> None:
        """Add the file in the body as a document. `name` is only its label, and tells its format."""
        collection = collections.get(key)
        await collection.add(await run_in_threadpool(_read, await request.body(), name))

    @routes.get("/{key}")
    async def contents(key: str) -> Contents:
        """The names of the files, once they are ready to be searched."""
        collection = collections.get(key)
        if collection.documents:
            await collection.index()
        return Contents(id=key, files=list(collection.documents))

    @routes.delete("/{key}", status_code=204)
    async def forget(key: str) -> None:
        """Forget a collection."""
        collections.forget(key)

    return routes


def _read(data: bytes, name: str) -> Document:
    try:
        return parse_document(data, name)
    except QuartumError as error:  # The page has none of the options of `quartum index`.
        raise QuartumError(_REMEDY_BY_OPTION.sub(".", str(error))) from None
