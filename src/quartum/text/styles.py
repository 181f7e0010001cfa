"""Letter case and word style, in any cased script: `red fox`, `Red Fox`, `RED_FOX`, `redFox`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, Self, get_args

Casing = Literal["lower", "upper", "title", "sentence", "camel"]

SEPARATORS = " _-./"
"""What may stand between words. Of several in one text, the earliest here does."""


class Words(NamedTuple):
    words: list[str]
    separator: str | None
    """Empty where only capitals part the words, and None for a single word."""

    @classmethod
    def of(cls, text: str) -> Self:
        if separator := next((one for one in SEPARATORS if one in text[1:-1]), None):
            return cls(text.split(separator), separator)
        humps = [at for at in range(1, len(text)) if _starts_word(text, at)]
        return cls([text[start:end] for start, end in pairwise([0, *humps, len(text)])], "" if humps else None)

    def casings(self, *, turkic: bool = False) -> list[Casing]:
        """Every casing that it is written in: `Fox` is in title and in sentence case, and `McDonald's farm` in none."""
        possible = (casing for casing in get_args(Casing) if casing != "camel" or not self.separator)
        return [casing for casing in possible if recase(self.words, casing, turkic=turkic) == self.words]


def is_turkic(text: str) -> bool:
    """Whether it shows that I and i are different letters."""
    return "İ" in text or "ı" in text


def lower(text: str, *, turkic: bool = False) -> str:
    """As long as the text, which `str.lower` is not for İ."""
    return (text.replace("I", "ı") if turkic else text).replace("İ", "i").lower()


def upper(text: str, *, turkic: bool = False) -> str:
    return (text.replace("i", "İ") if turkic else text).upper()


def capitalise(text: str, *, turkic: bool = False) -> str:
    """With a capital for its first letter or digit, and the rest as it is."""
    at = next((at for at, character in enumerate(text) if character.isalnum()), len(text))
    first = text[at : at + 1]
    return text[:at] + ("İ" if turkic and first == "i" else first.title()) + text[at + 1 :]


def recase(words: Sequence[str], casing: Casing, *, turkic: bool = False) -> list[str]:
    if casing == "upper":
        return [upper(word, turkic=turkic) for word in words]
    first, *rest = (lower(word, turkic=turkic) for word in words)
    if casing in ("title", "sentence"):
        first = capitalise(first, turkic=turkic)
    if casing in ("title", "camel"):
        rest = [capitalise(word, turkic=turkic) for word in rest]
    return [first, *rest]


def _starts_word(text: str, at: int) -> bool:
    """A capital after a small letter, or the last of several capitals before small ones, as in `HTTPServer`."""
    after_small = text[at - 1].islower() or (text[at - 1].isdigit() and not text.isupper())
    before_small = text[at + 1 : at + 3].islower() and at + 2 < len(text)
    return text[at].isupper() and (after_small or (text[at - 1].isupper() and before_small))
