"""Kana as consonants and vowels. Each is lent a Hangul syllable, which `to_symbols` takes apart."""

import re
import unicodedata
from functools import cache

HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in HIRAGANA}
TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in TO_KATAKANA.items()}

_SYLLABLE_NAME = re.compile(r"(HIRAGANA|KATAKANA) LETTER ([A-Z]?)([AIUEO])")
_HANGUL = re.compile("[\u1100-\u11ff가-힣]")


def has_hangul(text: str) -> bool:
    return bool(_HANGUL.search(text))


def as_hangul(text: str) -> str:
    """For a text with no Hangul of its own."""
    return text.translate(_syllables())


def as_kana(text: str) -> str | None:
    """The inverse of `as_hangul`, or None where a syllable is no kana."""
    kana = text.translate(_kana())
    return None if has_hangul(kana) else kana


@cache
def _kana() -> dict[int, int]:
    return {hangul: kana for kana, hangul in _syllables().items()}


@cache
def _syllables() -> dict[int, int]:
    """From the kana's names in Unicode, such as HIRAGANA LETTER KA. Each script has its own five vowels."""
    onsets: dict[str, int] = {}
    vowels: dict[tuple[str, str], int] = {}
    table = {}
    for code in (*TO_KATAKANA, *TO_HIRAGANA):
        if name := _SYLLABLE_NAME.fullmatch(unicodedata.name(chr(code))):
            onset = chr(0x1100 + onsets.setdefault(name[2], len(onsets)))
            vowel = chr(0x1161 + vowels.setdefault((name[1], name[3]), len(vowels)))
            table[code] = ord(unicodedata.normalize("NFC", onset + vowel))
    return table
