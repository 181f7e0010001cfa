"""The orders that symbols have: alphabets, months and weekdays, whole numbers, and one that the user gives."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from quartum.base.errors import QuartumError
from quartum.series.reading import case_of

FOLDER = Path(__file__).parent.parent / "models" / "series"
# Letters with their marks, which `\w` leaves out.
WORD = r"(?:[^\W\d_]|(?!\d)[\u0300-\u036f\u0900-\u0963\u0970-\u109f\u1780-\u17d3\u200c\u200d])+"
NUMBER = r"(?:(?<!\S)-)?\d+"
_RIVALS = {"letter": (0.0, -5.0), "name": (0.0, -3.0, -4.0, -5.0)}
"""In bits, how likely the first few orders are where several hold the same symbols."""


@dataclass(frozen=True)
class Listed:
    """An order with a first and a last symbol, after which it starts again. Digits do not."""

    symbols: tuple[str, ...]
    sort: Literal["letter", "name", "given", "digit"]

    @cached_property
    def places(self) -> dict[str, int]:
        """By symbol, and by the ways that people type it: in capitals, and for names also without accents."""
        spellings = _as_typed if self.sort == "name" else lambda symbol: [symbol.upper().lower()]
        typed = {text: place for place, symbol in enumerate(self.symbols) for text in spellings(symbol)}
        return typed | {symbol: place for place, symbol in enumerate(self.symbols)}

    @property
    def title(self) -> str:
        if self.sort == "name":
            return "the weekdays" if len(self.symbols) == 7 else "the months"
        return {"letter": "the alphabet", "given": "the given alphabet"}.get(self.sort, "the digits")

    def place(self, symbol: str) -> int:
        return self.places[symbol if symbol in self.places else symbol.lower()]

    def holds(self, symbols: Collection[str]) -> bool:
        unknown = set(symbols).difference(self.places)
        return not unknown or self.places.keys() >= set(map(str.lower, unknown))

    def gap(self, start: int, end: int) -> int:
        """The steps from one place to another, the shorter way round."""
        size, back = len(self.symbols), (len(self.symbols) - 1) // 2
        return end - start if self.sort == "digit" else (end - start + back) % size - back

    def opposite(self, place: int) -> int:
        return len(self.symbols) - 1 - place

    def overruns(self, place: int) -> bool:
        """Whether the place is past an end, in an order that is not truly a circle."""
        return self.sort != "name" and not 0 <= place < len(self.symbols)

    def spell(self, place: int, like: str) -> str | None:
        """The symbol at a place, in the letter case of another."""
        if self.sort == "digit" and self.overruns(place):
            return None
        symbol = self.symbols[place % len(self.symbols)]
        return symbol if like in self.symbols else case_of(like)(symbol.lower())


@dataclass(frozen=True)
class Numbers:
    """The whole numbers, in the decimal digits of any script. Decimal converts those that are too long for `int`."""

    sort: Literal["number"] = "number"
    title: str = "the numbers"

    def place(self, symbol: str) -> int:
        return int(Decimal(symbol))

    def gap(self, start: int, end: int) -> int:
        return end - start

    def overruns(self, place: int) -> bool:
        return place < 0

    def spell(self, place: int, like: str, width: int = 0) -> str:
        """The number in the digits of another, and as wide as that if it is padded."""
        digits = str(Decimal(abs(place))).zfill(width or padding(like))
        return "-" * (place < 0) + digits.translate(dict(enumerate(_digits_like(like[-1]), ord("0"))))


Order = Listed | Numbers
NUMBERS = Numbers()


def padding(number: str) -> int:
    """The width of a number that starts with a needless zero, and else 0."""
    digits = number.lstrip("-")
    return len(digits) if len(digits) > 1 and int(digits[0]) == 0 else 0


def is_number(token: str) -> bool:
    return token.removeprefix("-").isdecimal()


def digit_order(digit: str) -> Listed:
    return Listed(tuple(_digits_like(digit)), "digit")


def _as_typed(name: str) -> list[str]:
    """A name with and without accents, and what becomes of each when it is put in capitals and back."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    capitals = [unicodedata.normalize("NFC", spelling.upper()) for spelling in (name, bare)]
    by_letter = ["".join(map(str.lower, spelling)) for spelling in capitals]  # With no final sigma.
    return [unicodedata.normalize("NFC", bare), *map(str.lower, capitals), *by_letter]


def _digits_like(digit: str) -> str:
    return "".join(chr(ord(digit) - int(digit) + value) for value in range(10))


def read_alphabet(alphabet: str | Sequence[str]) -> Listed:
    """The user's order. In text, spaces or commas part the symbols; with neither, each character is one."""
    example = 'Give the symbols in order, as in "q w e r t y".'
    if isinstance(alphabet, str):
        text = unicodedata.normalize("NFC", alphabet).strip()
        has_commas = re.fullmatch(r"[^,]*[^,\s](,[^,]*[^,\s])+,?", text)
        parts = [part.strip() for part in text.rstrip(",").split(",")] if has_commas else text.split()
        alphabet = list(text) if len(parts) == 1 else parts
    if not isinstance(alphabet, Sequence) or not all(isinstance(one, str) and one.strip() for one in alphabet):
        raise QuartumError(f"an alphabet is text, or a list of texts that are not empty. {example}")
    symbols = tuple(unicodedata.normalize("NFC", symbol) for symbol in alphabet)
    if len(symbols) < 2:
        raise QuartumError(f"an alphabet needs at least two symbols. {example}")
    symbol, count = Counter(symbols).most_common(1)[0]
    if count > 1:
        raise QuartumError(f'the alphabet has "{symbol}" {count} times. Give each symbol once, with spaces between.')
    return Listed(symbols, "given")


@cache
def _listed(sort: Literal["letter", "name"]) -> list[Listed]:
    """The alphabets, or the cycles of names, those with the most readers first."""
    lines = (FOLDER / ("alphabets.txt" if sort == "letter" else "calendar.txt")).read_text("utf-8").splitlines()
    return [Listed(tuple(line if sort == "letter" else line.split("\t")), sort) for line in lines]


@cache
def shipped(sort: Literal["letter", "name"]) -> dict[str, int]:
    """For each symbol, a bit for each of those orders that holds it."""
    holders: defaultdict[str, int] = defaultdict(int)
    for number, order in enumerate(_listed(sort)):
        for symbol in order.places:
            holders[symbol] |= 1 << number
    return dict(holders)


def _holding_all(sort: Literal["letter", "name"], symbols: Collection[str]) -> int:
    holders, bits = shipped(sort), -1
    for symbol in symbols:
        bits &= holders.get(symbol, 0) | holders.get(symbol.lower(), 0)
    return bits


def _numbered(sort: Literal["letter", "name"], bits: int) -> Iterator[Listed]:
    while bits:
        yield _listed(sort)[(bits & -bits).bit_length() - 1]
        bits &= bits - 1


@dataclass(frozen=True)
class Orders:
    """All the orders that are known, of which the user's comes first."""

    given: Listed | None = None

    def holding(self, symbols: Collection[str], others: Collection[str] = ()) -> list[tuple[Order, float]]:
        """The orders that hold all the symbols, and the others too if any does, each with its likelihood in bits."""
        if self.given and self.given.holds(symbols):
            return [(self.given, 0.0)]
        if all(map(is_number, symbols)):
            return [(NUMBERS, 0.0)]
        first = min(symbols).lower()
        for sort in ("letter", "name") if len(first) == 1 else ("name",):
            if first in shipped(sort) and (found := _holding_all(sort, symbols) & shipped(sort)[first]):
                chosen = _numbered(sort, found & _holding_all(sort, others) or found)
                return list(zip(chosen, _RIVALS[sort], strict=False))
        return []

    def is_symbol(self, token: str) -> bool:
        """False for the spaces and punctuation between symbols."""
        return any(map(str.isalnum, token)) or bool(self.given and self.given.holds([token]))

    def characters(self, term: str) -> list[str]:
        """The characters of a term, with each of the user's symbols as one."""
        return re.findall(f"{self._given_symbols}|.", term, re.DOTALL | re.IGNORECASE) if self.given else list(term)

    def words(self, term: str) -> list[str]:
        """A term cut into names, words, numbers and what is between them."""
        given = rf"(?<![^\W\d])(?:{self._given_symbols})(?!\w)|" if self.given else ""
        pieces: list[str] = re.findall(rf"{given}{NUMBER}|{WORD}|\s+|.", term, re.DOTALL | re.IGNORECASE)
        tokens: list[str] = []
        for piece in pieces:
            tokens.append(piece)
            for size in (3, 2):  # As in segunda-feira, and 12月.
                if len(tokens) >= size and piece[0].isalpha() and "".join(tokens[-size:]).lower() in shipped("name"):
                    tokens[-size:] = ["".join(tokens[-size:])]
        return tokens

    @cached_property
    def _given_symbols(self) -> str:
        return "|".join(map(re.escape, sorted(self.given.symbols if self.given else (), key=len, reverse=True)))
