"""What one request may ask of the workbench."""

from typing import Annotated

from fastapi import Query

MAX_BODY_BYTES = 20 << 20
MAX_TERM = 200
MAX_QUERY = 1000
MAX_SLOTS = 500_000
OPEN_TABLES = 8
LONG_JOBS = 4

Term = Annotated[str, Query(max_length=MAX_TERM)]
Top = Annotated[int, Query(ge=1, le=100)]
