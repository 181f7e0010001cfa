"""Routes of the Table tab. Long work runs on threads of its own, so that it keeps no other request waiting."""

import hashlib
from collections.abc import Callable
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Query, Request, Response

from quartum import Language, QuartumError, Table
from quartum.formats.tables import EXAMPLE
from quartum.tables.limits import TooManySlotsError
from quartum.web.limits import LONG_JOBS, MAX_SLOTS
from quartum.web.open_tables import OpenTable, OpenTables, SupersededError
from quartum.web.table_views import (
    Corrections,
    Doubt,
    Download,
    Grid,
    Guess,
    Stage,
    arrange,
    place_doubts,
    place_guesses,
)

Result = TypeVar("Result")
Setting = Annotated[str, Query(max_length=255)]
BYTES = "application/octet-stream"
FILE_BODY = {"content": {BYTES: {"schema": {"type": "string", "format": "binary"}}}}


def table_routes(tables: OpenTables, language: Language | None) -> APIRouter:
    routes = APIRouter(tags=["Table"])
    threads = CapacityLimiter(LONG_JOBS)

    async def in_thread(work: Callable[[], Result]) -> Result:
        try:
            return await to_thread.run_sync(work, limiter=threads)
        except SupersededError:
            raise HTTPException(409, "newer corrections came, or the table was closed.") from None

    def opened(key: str) -> OpenTable:
        if (table := tables.get(key)) is None:
            raise HTTPException(404, "that table is not open. Upload it again.")
        return table

    @routes.get("/example", response_class=Response, responses={200: FILE_BODY})
    def example() -> Response:
        """The example table, as CSV."""
        return Response(EXAMPLE.read_bytes(), media_type=BYTES)

    @routes.post("/tables", openapi_extra={"requestBody": FILE_BODY})
    async def open_table(
        request: Request, name: Setting = "table", encoding: Setting = "", columns: Setting = "", sheet: Setting = ""
    ) -> Grid:
        """Read the body as a table. `name` only labels messages."""
        data = await request.body()

        def read() -> tuple[Table, Grid]:
            try:
                table = Table(
                    data,
                    name=name,
                    encoding=encoding or "utf-8",
                    columns=columns or None,
                    sheet=sheet or None,
                    max_slots=MAX_SLOTS,
                )
            except TooManySlotsError:
                raise QuartumError(
                    f"the page shows {MAX_SLOTS:,} cells at most. Use quartum fill.", path=name
                ) from None
            words, cells, slots = arrange(table)
            fingerprint = hashlib.sha256(repr(table.slots).encode()).hexdigest()
            about = {"notes": table.notes, "workbook": table.is_workbook(), "fingerprint": fingerprint}
            return table, Grid.model_validate(about | {"id": "", "words": words, "cells": cells, "slots": slots})

        table, grid = await in_thread(read)
        grid.id = tables.add(OpenTable(table, language))
        return grid

    @routes.delete("/tables/{key}", status_code=204)
    async def close_table(key: str) -> None:
        """Stop the work on a table and forget it."""
        tables.close(key)

    @routes.post("/tables/{key}/guesses")
    async def guesses(key: str, body: Corrections) -> list[Guess]:
        """Fill the gaps of the corrected table. Work on any earlier corrections stops, with status 409."""
        review = opened(key).review(body.corrections)
        return await in_thread(lambda: place_guesses(review.table, review.guesses()))

    @routes.post("/tables/{key}/suspects")
    async def suspects(key: str, body: Corrections) -> list[Doubt]:
        """Audit the corrected table, apart from the corrected cells."""
        review = opened(key).review(body.corrections)
        return await in_thread(lambda: place_doubts(review.table, review.suspects()))

    @routes.get("/tables/{key}/progress")
    async def progress(key: str) -> Stage:
        """How far the latest work on a table is."""
        name, done, total = opened(key).latest.progress
        return Stage(name=name, done=done, total=total)

    @routes.post("/tables/{key}/file", response_class=Response, responses={200: FILE_BODY})
    async def download(key: str, body: Download) -> Response:
        """The corrected and filled table, in the layout it came in."""
        review = opened(key).review(body.corrections)
        name = "table.xlsx" if body.format == "xlsx" else ""

        def render() -> bytes:
            filled = [guess for guess in review.guesses() if guess.confidence >= body.min_confidence]
            marked = review.suspects() if review.table.is_workbook(name) else []
            return review.table.to_bytes(filled=filled, suspects=marked, name=name)

        return Response(await in_thread(render), media_type=BYTES, headers={"Content-Disposition": "attachment"})

    return routes
