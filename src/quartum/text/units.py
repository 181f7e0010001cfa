"""Terms made of words, segments or any hashable items, spelled as one private-use character each."""

import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, Self, get_args

from quartum.base.errors import QuartumError
from quartum.text.symbols import check_length, to_symbols

Term = str | Sequence[Hashable]
Unit = Literal["character", "word", "segment"]

_FIRST_CODE = 0xF0000


@dataclass(frozen=True, slots=True)
class Spelled:
    """The terms of one equation or analogy, as strings in which each character is a symbol."""

    terms: tuple[str, ...]
    items: tuple[Hashable, ...] | None = None
    """What each private-use character stands for; None where the terms are text in NFC, and stand for themselves."""
    separator: str = ""

    @classmethod
    def of(cls, terms: Sequence[Term], unit: Unit = "character", separator: str = " ") -> Self:
        texts = [unicodedata.normalize("NFC", term) for term in terms if isinstance(term, str)]
        if not texts:
            return cls._of_items(terms, " ")
        if len(texts) < len(terms):
            raise QuartumError("the terms must all be text, or all be sequences of items.")
        if unit == "word":
            return cls._of_items([text.split() for text in texts], " ")
        if unit == "segment":
            return cls._of_items([[part for part in text.split(separator) if part] for text in texts], separator)
        texts = [text.strip() for text in texts]
        check_length(max(len(to_symbols(text)) for text in texts))
        return cls(tuple(texts))

    @classmethod
    def _of_items(cls, terms: Sequence[Sequence[Hashable]], separator: str) -> Self:
        codes: dict[Hashable, str] = {}
        try:
            check_length(max(map(len, terms)))
            spelled = [
                "".join(codes.setdefault(item, chr(_FIRST_CODE + len(codes))) for item in term) for term in terms
            ]
        except TypeError:
            raise QuartumError("a term must be text, or a sequence of hashable items.") from None
        return cls(tuple(spelled), tuple(codes), separator)

    def symbols(self, spelled: str) -> tuple[Hashable, ...]:
        return tuple(spelled if self.items is None else (self.items[ord(code) - _FIRST_CODE] for code in spelled))

    def text(self, spelled: str) -> str:
        return spelled if self.items is None else self.separator.join(map(str, self.symbols(spelled)))


def check_unit(unit: Unit, separator: str) -> None:
    if unit not in get_args(Unit):
        raise QuartumError(f"unknown unit {unit!r}. Choose from {', '.join(get_args(Unit))}.")
    if not separator:
        raise QuartumError("the separator is empty. Give the text that stands between segments.")
    if separator != " " and unit != "segment":
        raise QuartumError("a separator is for segments. Add --unit segment.")
