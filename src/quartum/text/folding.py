"""The spelling under which a word is looked up."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

# Soft hyphens, direction marks and the like; a zero-width space parts words and the two joiners spell them.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}--[\u200b\u200c\u200d]]"
# NFKC takes the Thai and Lao vowel "am" apart, which no writer does.
_RESPELLED = (("’", "'"), ("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3"))


def fold(text: str) -> str:
    """Lower case, with one encoding for each letter.

    It stays a right spelling: accents, vowel marks, ß and the dotless ı are kept.
    """
    if text.isascii():
        return text.lower()
    lower = one_encoding(text).lower()
    while "i\u0307" in lower:  # The lower case of the Turkish İ has a second dot.
        lower = lower.replace("i\u0307", "i")
    return unicodedata.normalize("NFC", lower)


def one_encoding(text: str) -> str:
    """In NFKC, and without invisible characters."""
    is_all_visible = text.isalpha() and max(text) < "\u115f"  # The first invisible letter.
    text = unicodedata.normalize("NFKC", text if is_all_visible else _dropped().sub("", text))
    for apart, whole in _RESPELLED:
        text = text.replace(apart, whole)
    return text


@cache
def _dropped() -> "Pattern[str]":
    import regex  # It is slow to load, and most words do without it.

    # NFKC would spell a trade-mark sign as letters, glued to the word before it.
    return regex.compile(rf"[{_INVISIBLE}™℠]+", regex.V1)
