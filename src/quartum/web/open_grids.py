"""A file that a page is editing, and the work on it under each log of edits."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Lock
from typing import Any, TypeVar, cast

from quartum import Analyzer, Inflection, Language, QuartumError, Suspect, learn
from quartum.editing.arrangement import Cell
from quartum.editing.by_example import Lesson, lessons
from quartum.editing.edits import Edit
from quartum.editing.opening import OpenedFile
from quartum.editing.replay import EditedTable
from quartum.editing.results import Forms
from quartum.editing.sampling import sample_for
from quartum.formats.revision import Place
from quartum.web.open_tables import SupersededError

Result = TypeVar("Result")


class Work:
    """Each result is made once, by the first thread that asks for it."""

    def __init__(self, file: OpenedFile, edits: Sequence[Edit], language: Language | None, stopping: Event) -> None:
        self.file, self.edits, self.language = file, edits, language
        self.stage: tuple[str, int, int | None] = ("", 0, None)
        self.is_latest, self.holders, self._stopping = False, 0, stopping
        """Work goes on while it is the latest or a download holds it, unless the server stops."""
        self._results: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}

    def progress(self, stage: str, done: int, total: int | None) -> None:
        if self._stopping.is_set() or not (self.is_latest or self.holders):
            raise SupersededError
        self.stage = stage, done, total

    def once(self, name: Hashable, make: Callable[[], Result], stage: str = "") -> Result:
        with self._locks.setdefault(name, Lock()):
            if name not in self._results:
                if stage:
                    self.progress(stage, 0, None)
                self._results[name] = make()
            return cast(Result, self._results[name])

    @property
    def table(self) -> EditedTable:
        return self.once("table", lambda: EditedTable(self.file, self.edits))

    @property
    def forms(self) -> Forms:
        return self.once("forms", lambda: Forms(self.table, self.language), "Reading")

    @property
    def lessons(self) -> list[Lesson]:
        return self.once("lessons", lambda: lessons(self.table, self.progress), "Learning")

    @property
    def suspects(self) -> list[tuple[Cell, Place, Suspect]]:
        return self.once("suspects", lambda: self.forms.suspects(self.progress), "Checking")

    @property
    def analyzer(self) -> Analyzer:
        def make() -> Analyzer:
            if not any(entry.form for entry in self.forms.entries):
                raise QuartumError("the open table has no forms to learn from.")
            return Analyzer(learn(self.forms.entries, progress=self.progress))

        return self.once("analyzer", make, "Learning")

    def guesses(self, only: frozenset[int] | None = None) -> dict[Cell, Inflection]:
        """Those of all words, or of some, by analogy and by example. Some are guessed from a sample at first."""
        if only is None or "guesses" in self._results:
            found = self.once("guesses", lambda: self.forms.guesses(self.progress), "Filling")
        else:
            sample = sample_for(self.table, only)
            forms = self.forms if sample is None else Forms(self.table, self.language, sample)
            found = forms.guesses(self.progress, only)
        found = found | {cell: guess for lesson in self.lessons for cell, guess in lesson.guesses.items()}
        return found if only is None else {cell: guess for cell, guess in found.items() if cell[0] in only}


class OpenGrid:
    """Used from the event loop alone."""

    def __init__(self, file: OpenedFile, language: Language | None, stopping: Event) -> None:
        self.file, self._language, self._stopping = file, language, stopping
        self.latest = self._last = Work(file, [], language, stopping)

    def work(self, edits: Sequence[Edit]) -> Work:
        """That for these edits. Asking for it ends no other."""
        if edits == self.latest.edits:
            return self.latest
        if edits != self._last.edits:
            self._last = Work(self.file, edits, self._language, self._stopping)
        return self._last

    def newest(self, edits: Sequence[Edit]) -> Work:
        """The same, and the work for any other edits stops unless it is held."""
        work = self.work(edits)
        work.is_latest = True
        self.latest.is_latest = self.latest is work
        self.latest = self._last = work
        return work

    @contextmanager
    def held(self, edits: Sequence[Edit]) -> Iterator[Work]:
        """Work that neither newer edits nor closing the table can stop."""
        work = self.work(edits)
        work.holders += 1
        try:
            yield work
        finally:
            work.holders -= 1

    def close(self) -> None:
        self.latest.is_latest = False
