"""Text to the symbols that analogies of form work on, and back.

A symbol is a character of the text in NFC, with two exceptions. A Hangul syllable is taken apart, since Korean
inflects inside it, and the two halves of a flag are kept together as one private-use character.
"""

import re
import unicodedata
from contextlib import suppress
from enum import IntEnum

from quartum.errors import QuartumError

MAX_SYMBOLS = 6000

_FIRST_HALF = 0x1F1E6
_FIRST_FLAG = 0x10FC00
_UNITS = re.compile("(?P<syllables>[가-힣]+)|[\U0001f1e6-\U0001f1ff]{2}")
_FLAG = re.compile(f"[{chr(_FIRST_FLAG)}-{chr(_FIRST_FLAG + 26 * 26 - 1)}]")


class Role(IntEnum):
    """What a character may stand beside. `native/form/spelling.hpp` has the same list, and the rules."""

    LETTER = 1
    SPACE = 2
    PICTURE = 3
    PERSON = 4
    MARK = 5
    VOWEL_SIGN = 6
    ONSET = 7
    NUCLEUS = 8
    CODA = 9
    JOINER = 10
    SKIN_TONE = 11
    UNSETTLED = 12
    """`to_symbols` may rewrite it."""


_RANGES = (
    (0x1100, 0x115F, Role.ONSET),
    (0x1160, 0x11A7, Role.NUCLEUS),
    (0x11A8, 0x11FF, Role.CODA),
    (0x200C, 0x200D, Role.JOINER),
    (0xAC00, 0xD7A3, Role.UNSETTLED),
    (_FIRST_HALF, _FIRST_HALF + 25, Role.UNSETTLED),
    (0x1F3FB, 0x1F3FF, Role.SKIN_TONE),
    (0xE0020, 0xE007F, Role.MARK),
)
# Combining classes of the virama, the Hebrew vowel points, and the Arabic vowels and sukun: a letter takes one.
_VOWEL_CLASSES = {9, *range(10, 21), *range(27, 33), 34}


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


def role(character: str) -> Role:
    for first, last, found in _RANGES:
        if first <= ord(character) <= last:
            return found
    if not unicodedata.is_normalized("NFC", character):
        return Role.UNSETTLED
    category = unicodedata.category(character)
    if category.startswith("M"):
        is_vowel = unicodedata.combining(character) in _VOWEL_CLASSES or "VOWEL SIGN" in unicodedata.name(character, "")
        return Role.VOWEL_SIGN if is_vowel else Role.MARK
    if category == "So":
        import regex

        return Role.PERSON if regex.match(r"\p{Emoji_Modifier_Base}", character) else Role.PICTURE
    return Role.SPACE if character.isspace() else Role.LETTER


def _settle(unit: re.Match[str]) -> str:
    if unit["syllables"]:
        return unicodedata.normalize("NFD", unit[0])
    first, second = (ord(half) - _FIRST_HALF for half in unit[0])
    return chr(_FIRST_FLAG + 26 * first + second)


def _unpack_flag(flag: re.Match[str]) -> str:
    return "".join(chr(_FIRST_HALF + half) for half in divmod(ord(flag[0]) - _FIRST_FLAG, 26))
