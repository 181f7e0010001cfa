"""The plain data that goes into and comes out of work on a table, whatever the layout of its file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from quartum.base.errors import QuartumError


class Entry(NamedTuple):
    """One form of one word. An empty form is a gap, and variants of a cell are an entry each."""

    lemma: str
    features: str
    form: str = ""


@dataclass(frozen=True, slots=True)
class Inflection:
    """A predicted form."""

    lemma: str
    features: str
    form: str
    confidence: float
    reason: str
    """An analogy with known words, such as `singen : sang :: klingen : klang`."""
    alternatives: tuple[tuple[str, float], ...] = ()
    """Less likely forms, each with its confidence."""


@dataclass(frozen=True, slots=True)
class Suspect:
    """A given form that the rest of the table speaks against."""

    lemma: str
    features: str
    form: str
    suggestion: str
    suspicion: float
    """From 0 to 1; the higher, the likelier a mistake."""
    reason: str


def checked(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries that a caller gave, who may have used plain tuples."""
    for number, entry in enumerate(entries, 1):
        match entry:
            case [str(), str(), str()] | [str(), str()]:
                yield entry if isinstance(entry, Entry) else Entry(*entry)
            case _:
                raise QuartumError(
                    f'entry {number} is {entry!r:.80}. Give a lemma, features, and a form or "", as text.'
                )
