"""Routes that fill and check a table under corrections to its numbered slots."""

from fastapi import APIRouter, Request, Response

from quartum import Language, QuartumError, Table
from quartum.editing.old_corrections import fingerprint
from quartum.formats.tables import EXAMPLE
from quartum.tables.limits import TooManySlotsError
from quartum.web.limits import MAX_SLOTS, TOO_MANY_SLOTS, Setting
from quartum.web.open_tables import OpenTable, OpenTables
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

BYTES = "application/octet-stream"
FILE_BODY = {"content": {BYTES: {"schema": {"type": "string", "format": "binary"}}}}


def as_download(data: bytes) -> Response:
    return Response(data, media_type=BYTES, headers={"Content-Disposition": "attachment"})


def table_routes(tables: OpenTables, language: Language | None) -> APIRouter:
    routes = APIRouter(tags=["Table"])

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
                raise QuartumError(TOO_MANY_SLOTS, path=name) from None
            words, cells, slots = arrange(table)
            about = {"notes": table.notes, "workbook": table.is_workbook(), "fingerprint": fingerprint(table.slots)}
            return table, Grid.model_validate(about | {"id": "", "words": words, "cells": cells, "slots": slots})

        table, grid = await tables.in_thread(read)
        grid.id = tables.add(OpenTable(table, language))
        return grid

    @routes.delete("/tables/{key}", status_code=204)
    async def close_table(key: str) -> None:
        """Stop the work on a table and forget it."""
        tables.close(key)

    @routes.post("/tables/{key}/guesses")
    async def guesses(key: str, body: Corrections) -> list[Guess]:
        """Fill the gaps of the corrected table. Work on any earlier corrections stops, with status 409."""
        review = tables.opened(key, OpenTable).review(body.corrections)
        return await tables.in_thread(lambda: place_guesses(review.table, review.guesses()))

    @routes.post("/tables/{key}/suspects")
    async def suspects(key: str, body: Corrections) -> list[Doubt]:
        """Audit the corrected table, apart from the corrected cells."""
        review = tables.opened(key, OpenTable).review(body.corrections)
        return await tables.in_thread(lambda: place_doubts(review.table, review.suspects()))

    @routes.get("/tables/{key}/progress")
    async def progress(key: str) -> Stage:
        """How far the latest work on a table is."""
        name, done, total = tables.opened(key, OpenTable).latest.progress
        return Stage(name=name, done=done, total=total)

    @routes.post("/tables/{key}/file", response_class=Response, responses={200: FILE_BODY})
    async def download(key: str, body: Download) -> Response:
        """The corrected and filled table, in the layout it came in."""
        review = tables.opened(key, OpenTable).review(body.corrections)
        name = "table.xlsx" if body.format == "xlsx" else ""

        def render() -> bytes:
            filled = [guess for guess in review.guesses() if guess.confidence >= body.min_confidence]
            marked = review.suspects() if review.table.is_workbook(name) else []
            return review.table.to_bytes(filled=filled, suspects=marked, name=name)

        return as_download(await tables.in_thread(render))

    return routes
