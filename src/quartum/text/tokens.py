"""Running text to lower-case tokens, in any script."""

import unicodedata

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[\w--[{UNSPACED}_]]"
TOKEN = regex.compile(rf"{LETTER}+(?:'{LETTER}+)*|[[{UNSPACED}]&&\w]\p{{M}}*", regex.V1)


def fold(text: str) -> str:
    """The spelling under which a word is looked up: lower case, with one encoding for each letter."""
    return unicodedata.normalize("NFKC", text).replace("İ", "i").replace("’", "'").lower()


def tokenize(text: str) -> list[str]:
    """The folded words of a text. A script that is written without spaces gives a token for each character."""
    return TOKEN.findall(fold(text))
