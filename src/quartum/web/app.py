"""The application: its routes, its page, and how errors become answers."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from quartum import QuartumError
from quartum.tables.marks import LIKELY, SURE
from quartum.tables.notation import NOT_RECORDED
from quartum.web.explore_routes import explore_routes
from quartum.web.grid_routes import grid_routes
from quartum.web.guard import Guard
from quartum.web.knowledge import Knowledge, Method
from quartum.web.limits import (
    MAX_ANALYSED,
    MAX_BODY_BYTES,
    MAX_COLLECTION_CHARACTERS,
    MAX_COLLECTION_FILES,
    MAX_QUERY,
    MAX_TERM,
)
from quartum.web.open_tables import OpenTables
from quartum.web.search_routes import search_routes
from quartum.web.solve_routes import solve_routes
from quartum.web.study_routes import study_routes
from quartum.web.table_routes import table_routes
from quartum.web.upload_routes import upload_routes
from quartum.web.uploads import Collections


class About(BaseModel):
    methods: list[Method]
    default_method: Method
    documents: int = Field(description="How many the index has; 0 without one.")
    sure: float = Field(default=SURE, description="The least confidence of a guess that is shown as sure.")
    likely: float = LIKELY
    gap_marks: list[str] = Field(default=sorted(NOT_RECORDED), description="Texts that stand for a gap.")
    max_term: int = MAX_TERM
    max_upload: int = MAX_BODY_BYTES
    max_analysed: int = MAX_ANALYSED
    max_query: int = MAX_QUERY
    max_collection_files: int = MAX_COLLECTION_FILES
    max_collection_characters: int = MAX_COLLECTION_CHARACTERS


class Failure(BaseModel):
    detail: str


def create_app(knowledge: Knowledge, tables: OpenTables, host: str) -> FastAPI:
    app = FastAPI(
        title="Quartum",
        version=version("quartum"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's two viewers load their code from other sites.
        redoc_url=None,
        responses={"4XX": {"model": Failure}},
    )
    started_with = About(
        methods=list(knowledge.solvers),
        default_method=knowledge.default_method,
        documents=len(knowledge.index or ()),
    )

    @app.get("/api/about")
    async def about() -> About:
        """What the server was started with, and its limits."""
        return started_with

    of_tables = table_routes(tables, knowledge.language), grid_routes(tables, knowledge.language), study_routes(tables)
    for routes in (solve_routes(knowledge), *of_tables, explore_routes(knowledge)):
        app.include_router(routes, prefix="/api")
    collections = Collections()
    for routes in (upload_routes(collections), search_routes(knowledge.index, collections)):
        app.include_router(routes, prefix="/api")
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text, which no browser runs.
    app.mount("/", StaticFiles(packages=[("quartum.web", "static")], html=True))
    for kind in (QuartumError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, host=host)
    return app


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]!a}: {first['msg']}."}, 422)
    return JSONResponse({"detail": str(error)}, 400)
