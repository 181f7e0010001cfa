"""The plain data that goes into and comes out of work on a table, whatever the layout of its file."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, Self

from quartum.base.errors import QuartumError
from quartum.language.words import Attributes, GivenAttributes, Word, as_attributes

MistakeKind = Literal["typo", "look-alike", "swapped", "shifted", "pasted"]
OF_LEMMA = ""
"""The features of a suspect that is a word's lemma."""


class OfWord:
    """Something that belongs to one word."""

    __slots__ = ()
    lemma: str
    attributes: Attributes
    sense: str

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.attributes, self.sense)


class Described(Protocol):
    """A `Word`, or anything else with its three parts."""

    @property
    def lemma(self) -> str: ...
    @property
    def attributes(self) -> Attributes: ...
    @property
    def sense(self) -> str: ...


class _Triple(NamedTuple):
    lemma: str
    features: str
    form: str


class Entry(_Triple, OfWord):
    """One form of one word. An empty form is a gap, and variants of a cell are an entry each.

    As a tuple it is a row of UniMorph: the lemma, features and form. What else is known of the word goes by name,
    and counts only in comparisons with other entries.
    """

    attributes: Attributes = ()
    sense: str = ""

    def __new__(
        cls, lemma: str, features: str, form: str = "", attributes: GivenAttributes = (), sense: str = ""
    ) -> Self:
        entry = tuple.__new__(cls, (lemma, features, form))
        if attributes or sense:
            entry.attributes, entry.sense = as_attributes(attributes), sense
        return entry

    @classmethod
    def of(cls, word: Described, features: str, form: str = "") -> Self:
        entry = tuple.__new__(cls, (word.lemma, features, form))
        if word.attributes or word.sense:
            entry.attributes, entry.sense = word.attributes, word.sense
        return entry

    def _replace(self, **changes: Any) -> "Entry":
        return Entry(**{**self._asdict(), "attributes": self.attributes, "sense": self.sense, **changes})

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and (not isinstance(other, Entry) or self.word == other.word)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self) if self.lemma else hash((*self, self.sense))

    def __repr__(self) -> str:
        fields = {**self._asdict(), "attributes": dict(self.attributes), "sense": self.sense}
        shown = (f"{name}={value!r}" for name, value in fields.items() if value or name in self._fields)
        return f"Entry({', '.join(shown)})"


@dataclass(frozen=True, slots=True)
class Inflection(OfWord):
    """A predicted form."""

    lemma: str
    features: str
    form: str
    confidence: float
    reason: str
    """An analogy with known words, such as `singen : sang :: klingen : klang`."""
    alternatives: tuple[tuple[str, float], ...] = ()
    """Less likely forms, each with its confidence."""
    attributes: Attributes = field(default=(), kw_only=True)
    sense: str = field(default="", kw_only=True)


@dataclass(frozen=True, slots=True)
class Suspect(OfWord):
    """A given form that the rest of the table speaks against; or a lemma, if `features` is empty."""

    lemma: str
    features: str
    form: str
    suggestion: str
    suspicion: float
    """From 0 to 1; the higher, the likelier a mistake."""
    reason: str
    kind: MistakeKind = "typo"
    attributes: Attributes = field(default=(), kw_only=True)
    sense: str = field(default="", kw_only=True)


def checked(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries that a caller gave, who may have used plain tuples."""
    for number, entry in enumerate(entries, 1):
        match entry:
            case [str(), str(), str()] | [str(), str()]:
                yield entry if isinstance(entry, Entry) else Entry(*entry)
            case [str(), str(), str(), Mapping()]:
                yield Entry(*entry)
            case _:
                raise QuartumError(
                    f'entry {number} is {entry!r:.80}. Give a lemma, features, and a form or "", as text.'
                )
