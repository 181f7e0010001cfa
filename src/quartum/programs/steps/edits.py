"""Steps that rewrite text: letter case, marks, replacing, padding, and the same step on every word."""

import re
from dataclasses import dataclass
from typing import Literal

from quartum.programs.steps.cuts import Characters
from quartum.programs.steps.step import of, quoted
from quartum.programs.steps.tokens import Kind
from quartum.text.marks import without_marks
from quartum.text.styles import Casing, Words, capitalise, lower, recase, upper

_BETWEEN_WORDS = re.compile(r"([\s/_.-]+|(?<=\b\w['’])(?=\w{3}))")
_CASE_NAMES = {"upper": "in capitals", "capital": "with a capital first"}


@dataclass(frozen=True, slots=True)
class Recase:
    casing: Casing | Literal["capital"]
    turkic: bool = False

    def run(self, text: str) -> str:
        if self.casing == "lower":
            return lower(text, turkic=self.turkic)
        if self.casing == "upper":
            return upper(text, turkic=self.turkic)
        if self.casing == "capital":
            return capitalise(text, turkic=self.turkic)
        return "".join(recase(_BETWEEN_WORDS.split(text), self.casing, turkic=self.turkic))

    def describe(self, source: str) -> str:
        return f"{source} {_CASE_NAMES.get(self.casing, f'in {self.casing} case')}"


@dataclass(frozen=True, slots=True)
class Unmark:
    def run(self, text: str) -> str:
        return text if text.isascii() else without_marks(text)

    def describe(self, source: str) -> str:
        return f"{source} without accents"


@dataclass(frozen=True, slots=True)
class Replace:
    olds: tuple[str, ...]
    new: str
    whole_words: bool = False

    def run(self, text: str) -> str:
        for old in self.olds:
            if self.whole_words:
                text = self.new.join(re.split(rf"(?<![^\W\d_]){re.escape(old)}(?![^\W\d_])", text))
            else:
                text = text.replace(old, self.new)
        return text

    def describe(self, source: str) -> str:
        olds = " and ".join(map(quoted, self.olds))
        return f"{source} with {quoted(self.new)} for every {olds}" if self.new else f"{source} without {olds}"


@dataclass(frozen=True, slots=True)
class Pad:
    width: int
    fill: str
    left: bool

    def run(self, text: str) -> str:
        return text and (text.rjust if self.left else text.ljust)(self.width, self.fill)

    def describe(self, source: str) -> str:
        side = "left" if self.left else "right"
        return f"{source} padded on the {side} with {quoted(self.fill)} to {self.width} characters"


@dataclass(frozen=True, slots=True)
class Mask:
    fill: str

    def run(self, text: str) -> str:
        return "".join(self.fill if character.isalnum() else character for character in text)

    def describe(self, source: str) -> str:
        return f"{quoted(self.fill)} for each letter and digit in {source}"


@dataclass(frozen=True, slots=True)
class Regroup:
    """The digits of a text in groups of fixed lengths, whatever stood between them."""

    layout: str
    """With a 9 for each digit, as in `999-9999`."""

    def run(self, text: str) -> str | None:
        digits = [character for character in text if character.isdecimal()]
        if len(digits) != self.layout.count("9"):
            return None
        unused = iter(digits)
        return "".join([next(unused) if place == "9" else place for place in self.layout])

    def describe(self, source: str) -> str:
        return f"{of('the digits', source)} laid out as {quoted(self.layout.replace('9', '#'))}"


@dataclass(frozen=True, slots=True)
class Each:
    """Every token of a kind, or the start of each, joined anew."""

    kind: Kind
    joiner: str = ""
    start: Characters | None = None
    casing: Casing | None = None
    humps: bool = False
    """Whether a capital inside a token starts another, as in `redFox`."""
    backwards: bool = False
    turkic: bool = False

    def items(self, text: str) -> list[str]:
        items: list[str] = self.kind.pattern.findall(text)
        if self.humps:
            items = [word for item in items for word in Words.of(item).words]
        if self.start:
            items = [self.start.run(item) or item for item in items]
        if self.backwards:
            items.reverse()
        if self.casing == "title":
            return list(map(Recase("title", self.turkic).run, items))
        return recase(items, self.casing, turkic=self.turkic) if self.casing and items else items

    def run(self, text: str) -> str | None:
        return self.joiner.join(self.items(text)) or None

    def describe(self, source: str) -> str:
        phrase = of(f"every {'word' if self.humps else self.kind.name}", source)
        phrase = self.start.describe(phrase) if self.start else phrase
        phrase = Recase(self.casing).describe(phrase) if self.casing else phrase
        return phrase + " from last to first" * self.backwards + f" joined by {quoted(self.joiner)}" * bool(self.joiner)
