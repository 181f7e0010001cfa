"""Documents that were uploaded to be searched. They are held in memory alone, under a key that only the sender has."""

import asyncio
import secrets
from collections import OrderedDict

from fastapi import HTTPException
from starlette.concurrency import run_in_threadpool

from quartum import Index, QuartumError
from quartum.formats.document import Document, Unchanged
from quartum.web.limits import MAX_COLLECTION_CHARACTERS, MAX_COLLECTION_FILES, OPEN_COLLECTIONS


class Collection:
    """Used from the event loop alone."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self._index: Index | None = None
        self._unindexed: set[str] = set()
        self._changing = asyncio.Lock()

    async def add(self, document: Document) -> None:
        """It takes the place of one with the same name."""
        async with self._changing:
            after = self.documents | {document.id: document}
            has_room = len(after) <= MAX_COLLECTION_FILES
            if not has_room or sum(len(one.text) for one in after.values()) > MAX_COLLECTION_CHARACTERS:
                limits = f"{MAX_COLLECTION_FILES:,} files and {MAX_COLLECTION_CHARACTERS:,} characters"
                raise QuartumError(f"the workbench holds {limits}. For more, use quartum index.", path=document.id)
            self.documents = after
            self._unindexed.add(document.id)

    async def index(self) -> Index:
        """Brought up to date when it is first wanted after a change."""
        async with self._changing:
            if self._index is None or self._unindexed:
                given = [one if one.id in self._unindexed else Unchanged(one.id, "") for one in self.documents.values()]
                self._index = await run_in_threadpool(Index.build, given, previous=self._index)
                self._unindexed.clear()
            return self._index


class Collections:
    """The most recently used ones."""

    def __init__(self) -> None:
        self._by_key: OrderedDict[str, Collection] = OrderedDict()

    def start(self) -> str:
        key = secrets.token_urlsafe(16)
        self._by_key[key] = Collection()
        if len(self._by_key) > OPEN_COLLECTIONS:
            self._by_key.popitem(last=False)
        return key

    def get(self, key: str) -> Collection:
        if key not in self._by_key:
            raise HTTPException(404, "the server no longer holds these documents. Add them again.")
        self._by_key.move_to_end(key)
        return self._by_key[key]

    def forget(self, key: str) -> None:
        self._by_key.pop(key, None)
