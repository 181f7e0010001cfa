"""The edits that a user can make. A word or column is named by its key, or if it was added, by any text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quartum.base.errors import QuartumError

_NO_TEXT = re.compile(r"[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class SetCell:
    op: Literal["set"]
    word: str
    column: str
    text: str
    was: str | None = None
    """What the cell held. If the file has since got a third text there, the edit does not fit."""
    namesakes: int = 0
    """Where it names an added word: how many other words had that name, and so are not this one."""


@dataclass(frozen=True, slots=True)
class AddWord:
    op: Literal["add_word"]
    word: str
    file: str = ""
    """The digest of the file that was open. Any other may have the word already."""


@dataclass(frozen=True, slots=True)
class RemoveWord:
    op: Literal["remove_word"]
    word: str
    was: tuple[str, ...] | None = None
    """What each of its cells held. If the file has since got other texts there, the edit does not fit."""


@dataclass(frozen=True, slots=True)
class AddColumn:
    op: Literal["add_column"]
    column: str
    heading: str
    role: Literal["forms", "attribute", "gloss", "other"] = "forms"


@dataclass(frozen=True, slots=True)
class RenameColumn:
    op: Literal["rename_column"]
    column: str
    heading: str


@dataclass(frozen=True, slots=True)
class RemoveColumn:
    op: Literal["remove_column"]
    column: str
    was: tuple[str, ...] | None = None
    """As for a word."""


@dataclass(frozen=True, slots=True)
class GuessByExample:
    op: Literal["by_example"]
    column: str
    on: bool = True


Edit = SetCell | AddWord | RemoveWord | AddColumn | RenameColumn | RemoveColumn | GuessByExample


class Misfit(NamedTuple):
    """An edit that could not be applied."""

    edit: int
    """Its index in the log."""
    what: str
    why: str


class Misfits(list[Misfit]):
    def add(self, edit: int, what: str, why: str) -> None:
        self.append(Misfit(edit, _NO_TEXT.sub("\ufffd", what), why))

    @contextmanager
    def trying(self, edit: int, what: str) -> Iterator[None]:
        """Lists the edit if the block raises QuartumError."""
        try:
            yield
        except QuartumError as error:
            self.add(edit, what, str(error))


def check_text(text: str, longest: int) -> None:
    if len(text) > longest:
        raise QuartumError(f"it may have {longest:,} characters at most.")
    if _NO_TEXT.search(text):
        raise QuartumError("it holds a character that no file can.")


@dataclass
class WordHistory:
    """What the log does to one word. The numbers are indexes into the log."""

    added: AddWord | None = None
    removed: int | None = None
    sets: list[tuple[int, SetCell]] = field(default_factory=list)


@dataclass
class ColumnHistory:
    added: AddColumn | None = None
    removed: int | None = None
    headings: list[tuple[int, str]] = field(default_factory=list)
    """Each that it was given, with the index of that edit."""
    by_example: bool | None = None


def histories(edits: Sequence[Edit]) -> tuple[dict[str, WordHistory], dict[str, ColumnHistory]]:
    """The log by the keys of its words and of its columns, in the order in which they first appear."""
    words: dict[str, WordHistory] = {}
    columns: dict[str, ColumnHistory] = {}
    for index, edit in enumerate(edits):
        if isinstance(edit, SetCell | AddWord | RemoveWord):
            word = words.setdefault(edit.word, WordHistory())
        if not isinstance(edit, AddWord | RemoveWord):
            column = columns.setdefault(edit.column, ColumnHistory())
        match edit:
            case SetCell():
                word.sets.append((index, edit))
            case AddWord():
                word.added, word.removed = edit, None
            case RemoveWord():
                word.removed = index
            case AddColumn():
                column.added, column.removed = edit, None
                column.headings.append((index, " ".join(edit.heading.split())))
            case RenameColumn():
                column.headings.append((index, " ".join(edit.heading.split())))
            case RemoveColumn():
                column.removed = index
            case GuessByExample():
                column.by_example = edit.on
    return words, columns
