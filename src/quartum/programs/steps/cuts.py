"""Steps that keep a stretch of the text. Those that cut at a token leave out the white space around it."""

from dataclasses import dataclass
from typing import Literal

import regex

from quartum.programs.steps.step import counted, nth, of, quoted
from quartum.programs.steps.tokens import Kind

_GRAPHEME = regex.compile(r"\X")


def graphemes(text: str) -> list[str]:
    found: list[str] = _GRAPHEME.findall(text)
    return found


@dataclass(frozen=True, slots=True)
class Word:
    index: int

    def run(self, text: str) -> str | None:
        try:
            return text.split()[self.index]
        except IndexError:
            return None

    def describe(self, source: str) -> str:
        return of(f"the {nth(self.index)} word", source)


@dataclass(frozen=True, slots=True)
class Field:
    delimiter: str
    index: int

    def run(self, text: str) -> str | None:
        fields = text.split(self.delimiter)
        fits = len(fields) > 1 and -len(fields) <= self.index < len(fields)
        return fields[self.index].strip() if fits else None

    def describe(self, source: str) -> str:
        if self.index in (0, -1):
            side = "before the first" if self.index == 0 else "after the last"
            return of(f"the text {side} {quoted(self.delimiter)}", source)
        return of(f"the {nth(self.index)} {quoted(self.delimiter)}-separated field", source)


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    index: int

    def run(self, text: str) -> str | None:
        found = self.kind.pattern.findall(text)
        return found[self.index] if -len(found) <= self.index < len(found) else None

    def describe(self, source: str) -> str:
        return of(f"the {nth(self.index)} {self.kind.name}", source)


@dataclass(frozen=True, slots=True)
class Side:
    """All that stands on one side of a token, with or without it."""

    side: Literal["after", "from", "before", "up to"]
    kind: Kind
    index: int
    if_any: bool = False
    """Whether a text without the token stays whole."""

    def run(self, text: str) -> str | None:
        text = text.strip()
        # The commonest cuts need no pattern.
        if len(delimiter := self.kind.text) == 1 and -1 <= self.index <= 0:
            before, found, after = text.rpartition(delimiter) if self.index else text.partition(delimiter)
            if found and self.side == "before":
                return before.strip()
            if found and self.side == "after":
                return after.strip()
        spans = self.kind.spans(text)
        if not -len(spans) <= self.index < len(spans):
            return text if self.if_any else None
        at = spans[self.index][self.side in ("after", "up to")]
        return (text[at:] if self.side in ("after", "from") else text[:at]).strip()

    def describe(self, source: str) -> str:
        return of(f"the text {self.side} the {nth(self.index)} {self.kind.name}{' (if any)' * self.if_any}", source)


@dataclass(frozen=True, slots=True)
class Characters:
    """The first or last characters, or all but those. A letter with its marks is one character."""

    count: int
    last: bool = False
    keep: bool = True

    def run(self, text: str) -> str | None:
        units = text if text.isascii() else graphemes(text)
        if len(units) < self.count:
            return None
        at = len(units) - self.count if self.last else self.count
        kept = units[at:] if self.last == self.keep else units[:at]
        return kept if isinstance(kept, str) else "".join(kept)

    def describe(self, source: str) -> str:
        which = f"the {'last' if self.last else 'first'} {counted(self.count, 'character')}"
        return of(which if self.keep else f"all but {which}", source)


@dataclass(frozen=True, slots=True)
class Trim:
    def run(self, text: str) -> str:
        return text.strip()

    def describe(self, source: str) -> str:
        return source
