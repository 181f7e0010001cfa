"""The tables that pages have open. A page keeps its own file and corrections, so these may be forgotten."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Protocol, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException

from quartum import Inflection, Language, Suspect, Table, audit, fill
from quartum.base.progress import Progress
from quartum.tables.marks import worth_marking
from quartum.web.limits import LONG_JOBS, OPEN_TABLES


class SupersededError(Exception):
    """The work is no longer wanted: newer corrections came, or the table was closed."""


@dataclass
class Review:
    """A table under one set of corrections, with what has been worked out for it."""

    corrections: Mapping[int, str]
    table: Table
    language: Language | None
    progress: tuple[str, int, int | None] = ("", 0, None)
    wanted: bool = True
    _guesses: list[Inflection] | None = None
    _suspects: list[Suspect] | None = None
    _lock: Lock = field(default_factory=Lock)

    def guesses(self) -> list[Inflection]:
        with self._lock:
            if self._guesses is None:
                found = fill(self.table.entries, language=self.language, progress=self._started("Filling"))
                self._guesses = [guess for guess in found if guess]
            return self._guesses

    def suspects(self) -> list[Suspect]:
        """Those in cells that the user has not already settled."""
        with self._lock:
            if self._suspects is None:
                found = audit(self.table.entries, language=self.language, progress=self._started("Checking"))
                settled = {(slot.word, slot.features) for slot in map(self.table.slots.__getitem__, self.corrections)}
                self._suspects = [one for one in worth_marking(found) if (one.word, one.features) not in settled]
            return self._suspects

    def _started(self, stage: str) -> Progress:
        def report(stage: str, done: int, total: int | None) -> None:
            if not self.wanted:
                raise SupersededError
            self.progress = stage, done, total

        report(stage, 0, None)
        return report


class OpenTable:
    def __init__(self, table: Table, language: Language | None) -> None:
        self.table = table
        self.latest = Review({}, table, language)

    def review(self, corrections: Mapping[int, str]) -> Review:
        """The latest, or a new one that stops the work on it."""
        if corrections != self.latest.corrections:
            newer = Review(corrections, self.table.corrected(corrections), self.latest.language)
            self.latest.wanted, self.latest = False, newer
        return self.latest

    def close(self) -> None:
        self.latest.wanted = False


class Closable(Protocol):
    def close(self) -> None: ...


Held = TypeVar("Held", bound=Closable)
Result = TypeVar("Result")


class OpenTables:
    """Used from the event loop alone. Long work runs on threads of its own, so it keeps no other request waiting."""

    def __init__(self) -> None:
        self._tables: OrderedDict[str, Closable] = OrderedDict()
        self._threads = CapacityLimiter(LONG_JOBS)
        self.stopping = Event()

    def add(self, table: Closable) -> str:
        key = secrets.token_urlsafe(16)
        self._tables[key] = table
        if len(self._tables) > OPEN_TABLES:
            self.close(next(iter(self._tables)))
        return key

    def opened(self, key: str, kind: type[Held]) -> Held:
        if not isinstance(table := self._tables.get(key), kind):
            raise HTTPException(404, "that table is not open. Upload it again.")
        self._tables.move_to_end(key)
        return table

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        try:
            return await to_thread.run_sync(work, limiter=self._threads)
        except SupersededError:
            raise HTTPException(409, "newer corrections came, or the table was closed.") from None

    def close(self, key: str) -> None:
        if table := self._tables.pop(key, None):
            table.close()

    def close_all(self) -> None:
        self.stopping.set()
        for key in list(self._tables):
            self.close(key)
