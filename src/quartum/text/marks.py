"""Letters and the marks on them, as Unicode takes them apart."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

# The combining marks of Latin, Greek and Cyrillic, then those of Arabic, Indic scripts and kana.
_MARKS = (*map(chr, range(0x300, 0x346)), *"\u0653\u0654\u0655\u093c\u3099\u309a")
_STROKE = "\u0338"


@cache
def split_marks(letter: str) -> tuple[str, str]:
    """A character's base letter, and its marks."""
    parts = unicodedata.normalize("NFD", letter)
    base, marks = parts[0], parts[1:]
    if not all(map(unicodedata.combining, marks)):
        return letter, ""
    # Unicode does not take ł or ø apart, but their names do.
    plain_name, stroke, _ = unicodedata.name(base, "").partition(" WITH STROKE")
    with suppress(KeyError):
        return (unicodedata.lookup(plain_name), _STROKE + marks) if stroke else (base, marks)
    return base, marks


@cache
def base_letter(letter: str) -> str:
    return split_marks(letter)[0]


def without_marks(text: str) -> str:
    """Text in NFC with each character's base letter in its place, so the length stays."""
    return text if text.isascii() else "".join(map(base_letter, text))


@lru_cache(10_000)
def likeness(letter: str, other: str) -> float:
    """From 0 to 1, how far two base letters take the same marks in Unicode. Vowels are alike in this."""
    one, two = _marks_taken(letter.lower()), _marks_taken(other.lower())
    return len(one & two) / len(one | two) if one or two else 0.0


def is_kana(character: str) -> bool:
    return "ぁ" <= character <= "ゖ" or "ァ" <= character <= "ヶ"


@cache
def _marks_taken(letter: str) -> frozenset[str]:
    return frozenset(mark for mark in _MARKS if len(unicodedata.normalize("NFC", letter + mark)) == 1)
