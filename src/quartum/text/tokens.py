"""Running text to lower-case tokens, in any script. No token spans white space."""

import unicodedata

import regex

# Letters of the scripts that put no space between words. Line_Break=SA is Thai, Lao, Khmer, Myanmar and their kin.
UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー〆\p{Yi}\p{Javanese}\p{Balinese}\p{Line_Break=SA}]&&[\p{L}\p{Nl}]]"
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
_RUN = rf"{LETTER}[{LETTER}\p{{M}}]*"
# An apostrophe, a Hebrew geresh or gershayim, or a joiner belongs to a word only between two of its letters.
TOKEN = regex.compile(rf"{_RUN}(?:['׳״\u200c\u200d]{_RUN})*|{UNSPACED}\p{{M}}*", regex.V1)
# Soft hyphens, direction marks and the like; a zero-width space parts words and the two joiners spell them.
INVISIBLE = r"[\p{Default_Ignorable_Code_Point}--[\u200b\u200c\u200d]]"
# NFKC would spell a trade-mark sign as letters, glued to the word before it.
_DROPPED = regex.compile(rf"[{INVISIBLE}™℠]+", regex.V1)
# NFKC takes the Thai and Lao vowel "am" apart, which no writer does.
_RESPELLED = (("’", "'"), ("\u0e4d\u0e32", "\u0e33"), ("\u0ecd\u0eb2", "\u0eb3"))


def fold(text: str) -> str:
    """The spelling under which a word is looked up: lower case, with one encoding for each letter.

    It stays a right spelling: accents, vowel marks, ß and the dotless ı are kept.
    """
    if text.isascii():
        return text.lower()
    lower = unicodedata.normalize("NFKC", _DROPPED.sub("", text)).lower()
    while "i\u0307" in lower:  # The lower case of the Turkish İ has a second dot.
        lower = lower.replace("i\u0307", "i")
    for apart, whole in _RESPELLED:
        lower = lower.replace(apart, whole)
    return unicodedata.normalize("NFC", lower)


def tokenize(text: str) -> list[str]:
    """The folded words of a text. A script that is written without spaces gives a token for each character."""
    if text.isascii() and text.isalnum():  # Callers that cache by chunk mostly bring one plain word.
        return [text.lower()]
    return TOKEN.findall(fold(text))
