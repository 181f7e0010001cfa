"""Routes of the editor. Each result is a function of the opened file and of the log of edits in the request."""

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from quartum import Language, QuartumError
from quartum.editing.old_corrections import old_corrections
from quartum.editing.opening import OpenedFile
from quartum.editing.saving import file_bytes
from quartum.tables.limits import TooManySlotsError
from quartum.web.grid_views import (
    CellSuspect,
    EditedGrid,
    Edits,
    FileWanted,
    Guesses,
    GuessesWanted,
    OldCorrections,
    Opened,
    StoredCorrections,
    grid_view,
    guesses_view,
    opened_view,
    suspects_view,
)
from quartum.web.limits import MAX_SLOTS, TOO_MANY_SLOTS, Roles, Setting
from quartum.web.open_grids import OpenGrid, Work
from quartum.web.open_tables import OpenTables
from quartum.web.table_routes import FILE_BODY, as_download
from quartum.web.table_views import Stage


def grid_routes(tables: OpenTables, language: Language | None) -> APIRouter:
    routes = APIRouter(prefix="/grids", tags=["Table"])

    @routes.post("", openapi_extra={"requestBody": FILE_BODY})
    async def open_grid(
        request: Request, name: Setting = "table", encoding: Setting = "", columns: Roles = "", sheet: Setting = ""
    ) -> Opened:
        """Read the body as a table of any kind. An empty body is a new one."""
        data = await request.body()

        def read() -> OpenedFile:
            options = {"columns": columns or None, "sheet": sheet or None}
            try:
                return OpenedFile(data, name, encoding=encoding or "utf-8", max_slots=MAX_SLOTS, **options)
            except TooManySlotsError:
                raise QuartumError(TOO_MANY_SLOTS, path=name) from None

        file = await tables.in_thread(read)
        return opened_view(file, tables.add(OpenGrid(file, language, tables.stopping)))

    @routes.delete("/{key}", status_code=204)
    async def close_grid(key: str) -> None:
        """Forget a table, and stop the work on it but for downloads."""
        tables.close(key)

    @routes.get("/{key}/progress")
    async def grid_progress(key: str) -> Stage:
        """How far the latest work on a table is."""
        name, done, total = tables.opened(key, OpenGrid).latest.stage
        return Stage(name=name, done=done, total=total)

    @routes.post("/{key}/grid")
    async def grid(key: str, body: Edits) -> EditedGrid:
        """The edited table with a word a row, and the edits that do not fit it. It waits for no other work."""
        work = tables.opened(key, OpenGrid).work(body.edits)
        return await to_thread.run_sync(lambda: grid_view(work.table))

    @routes.post("/{key}/guesses")
    async def grid_guesses(key: str, body: GuessesWanted) -> Guesses:
        """The guesses by word and column. Work on any other edits stops, with status 409."""
        work = tables.opened(key, OpenGrid).newest(body.edits)
        return await tables.in_thread(lambda: guesses_view(work, body.only))

    @routes.post("/{key}/suspects")
    async def grid_suspects(key: str, body: Edits) -> list[CellSuspect]:
        """The likely mistakes in the cells that no edit has set."""
        work = tables.opened(key, OpenGrid).newest(body.edits)
        return await tables.in_thread(lambda: suspects_view(work))

    @routes.post("/{key}/file", response_class=Response, responses={200: FILE_BODY})
    async def grid_file(key: str, body: FileWanted) -> Response:
        """The edited and filled table, in the layout it came in. Later edits do not stop it."""
        with tables.opened(key, OpenGrid).held(body.edits) as work:
            return as_download(await tables.in_thread(lambda: _render(work, body)))

    @routes.post("/{key}/old-corrections")
    async def corrections_as_edits(key: str, body: StoredCorrections) -> OldCorrections:
        """Those of version 0.1's corrections that were made to this file, as edits."""
        file = tables.opened(key, OpenGrid).file
        found, edits = await tables.in_thread(lambda: old_corrections(file, body.stored))
        return OldCorrections(fingerprint=found, edits=edits)

    return routes


def _render(work: Work, wanted: FileWanted) -> bytes:
    as_workbook = wanted.format == "xlsx" or bool(work.file.sheet_names)
    guesses = work.guesses() if wanted.guesses else {}
    kept = {cell: guess for cell, guess in guesses.items() if guess.confidence >= wanted.min_confidence}
    suspects = work.suspects if as_workbook and wanted.tints else []
    return file_bytes(work.table, kept, suspects, tints=wanted.tints, as_workbook=as_workbook)
