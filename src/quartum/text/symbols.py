"""Text to the symbols that analogies of form work on, and back.

A symbol is a character of the text in NFC, with two exceptions. A Hangul syllable is taken apart, since Korean
inflects inside it, and the two halves of a flag are kept together as one private-use character.
"""

import re
import unicodedata
from contextlib import suppress

from quartum.base.errors import QuartumError

MAX_SYMBOLS = 6000

FIRST_FLAG_HALF = 0x1F1E6
_FIRST_FLAG = 0x10FC00
_UNITS = re.compile("(?P<syllables>[가-힣]+)|[\U0001f1e6-\U0001f1ff]{2}")
_FLAG = re.compile(f"[{chr(_FIRST_FLAG)}-{chr(_FIRST_FLAG + 26 * 26 - 1)}]")


def to_symbols(text: str) -> str:
    return text if text.isascii() else _UNITS.sub(_settle, unicodedata.normalize("NFC", text))


def from_symbols(symbols: str) -> str:
    return symbols if symbols.isascii() else unicodedata.normalize("NFC", _FLAG.sub(_unpack_flag, symbols))


def visible(character: str) -> str:
    """A part of a Korean syllable has no width of its own, so the letter of the same name stands for it."""
    with suppress(KeyError, ValueError):
        return unicodedata.lookup(re.sub(r"HANGUL \w+SEONG", "HANGUL LETTER", unicodedata.name(character)))
    return character


def check_length(count: int) -> None:
    if count > MAX_SYMBOLS:
        raise QuartumError(f"a term has {count:,} symbols, and the limit is {MAX_SYMBOLS:,}. Cut it into shorter ones.")


def _settle(unit: re.Match[str]) -> str:
    if unit["syllables"]:
        return unicodedata.normalize("NFD", unit[0])
    first, second = (ord(half) - FIRST_FLAG_HALF for half in unit[0])
    return chr(_FIRST_FLAG + 26 * first + second)


def _unpack_flag(flag: re.Match[str]) -> str:
    return "".join(chr(FIRST_FLAG_HALF + half) for half in divmod(ord(flag[0]) - _FIRST_FLAG, 26))
