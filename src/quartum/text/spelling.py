"""Which symbols may stand side by side, so that an answer is well-formed text in its script."""

import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache

from quartum.text.symbols import FIRST_FLAG_HALF, to_symbols


class Role(IntEnum):
    """What a character may stand beside. `native/form/spelling.hpp` has the same list."""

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
    PICTURE_JOINER = 13
    """A joiner after a picture."""


_RANGES = (
    (0x1100, 0x115F, Role.ONSET),
    (0x1160, 0x11A7, Role.NUCLEUS),
    (0x11A8, 0x11FF, Role.CODA),
    (0x200C, 0x200D, Role.JOINER),
    (0xAC00, 0xD7A3, Role.UNSETTLED),
    (FIRST_FLAG_HALF, FIRST_FLAG_HALF + 25, Role.UNSETTLED),
    (0x1F3FB, 0x1F3FF, Role.SKIN_TONE),
    (0xE0020, 0xE007F, Role.MARK),
)
# Combining classes of the virama, the Hebrew vowel points, and the Arabic vowels and sukun: a letter takes one.
_VOWEL_CLASSES = {9, *range(10, 21), *range(27, 33), 34}
_FIRST_PERSON = "\N{WHITE UP POINTING INDEX}"
_PICTURES = {Role.PICTURE, Role.PERSON, Role.SKIN_TONE}
_MUST_PRECEDE = {
    Role.ONSET: {Role.NUCLEUS},
    Role.JOINER: {Role.LETTER},
    Role.PICTURE_JOINER: {Role.PICTURE, Role.PERSON},
}
_MUST_FOLLOW = {
    Role.MARK: {Role.LETTER, Role.VOWEL_SIGN, *_PICTURES},
    Role.JOINER: {Role.LETTER, Role.VOWEL_SIGN, *_PICTURES},
    Role.VOWEL_SIGN: {Role.LETTER},
    Role.NUCLEUS: {Role.ONSET},
    Role.CODA: {Role.NUCLEUS},
    Role.SKIN_TONE: {Role.PERSON},
}


def well_formed(text: str, examples: Iterable[str]) -> bool:
    """False where a mark, jamo or joiner stands where neither its script nor any of the examples puts one."""
    if text.isascii() or all(map(_stands_alone, text)):
        return True
    odd = {pair for pair in _neighbours(text) if not may_follow(*pair)}
    return not odd or not odd.difference(*map(_neighbours, examples))


@cache
def may_follow(before: Role, after: Role) -> bool:
    if before in _MUST_PRECEDE:
        return after in _MUST_PRECEDE[before]
    return after not in _MUST_FOLLOW or before in _MUST_FOLLOW[after]


@cache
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
        if character < _FIRST_PERSON:  # As the signs of Latin-1 are, which every start would import `regex` for.
            return Role.PICTURE
        import regex

        return Role.PERSON if regex.match(r"\p{Emoji_Modifier_Base}", character) else Role.PICTURE
    return Role.SPACE if character.isspace() else Role.LETTER


@cache
def _stands_alone(character: str) -> bool:
    return role(character) <= Role.PERSON


def _neighbours(text: str) -> Iterator[tuple[Role, Role]]:
    """The roles of each two symbols in a row. The ends count as spaces, and two vowels clash across a mark too."""
    before = Role.SPACE
    for after in map(role, to_symbols(text)):
        yield before, after
        if after != Role.MARK:
            before = Role.PICTURE_JOINER if after == Role.JOINER and before in _PICTURES else after
    yield before, Role.SPACE
