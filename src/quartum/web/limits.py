"""What one request may ask of the workbench."""

from typing import Annotated

from fastapi import Query

MAX_BODY_BYTES = 20 << 20
MAX_TERM = 200
MAX_QUERY = 1000
MAX_SLOTS = 500_000
TOO_MANY_SLOTS = f"the page shows {MAX_SLOTS:,} cells at most. Use quartum fill."
MAX_EDITS = 500_000
MAX_ANALYSED = 20_000
OPEN_TABLES = 8
LONG_JOBS = 4
MAX_COLLECTION_FILES = 2000
MAX_COLLECTION_CHARACTERS = 20_000_000
OPEN_COLLECTIONS = 4
MAX_EXCERPT = 50_000

Term = Annotated[str, Query(max_length=MAX_TERM)]
Setting = Annotated[str, Query(max_length=255)]
Roles = Annotated[str, Query(max_length=50_000)]
Top = Annotated[int, Query(ge=1, le=100)]
