"""Running text to lower-case tokens, in any script. No token spans white space."""

import regex

from quartum.text.folding import fold as fold

# Letters of the scripts that put no space between words. Line_Break=SA is Thai, Lao, Khmer, Myanmar and their kin.
UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー〆\p{Yi}\p{Javanese}\p{Balinese}\p{Line_Break=SA}]&&[\p{L}\p{Nl}]]"
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
_RUN = rf"{LETTER}[{LETTER}\p{{M}}]*"
# An apostrophe, a Hebrew geresh or gershayim, or a joiner belongs to a word only between two of its letters.
TOKEN = regex.compile(rf"{_RUN}(?:['׳״\u200c\u200d]{_RUN})*|{UNSPACED}\p{{M}}*", regex.V1)


def tokenize(text: str) -> list[str]:
    """The folded words of a text. A script that is written without spaces gives a token for each character."""
    if text.isascii() and text.isalnum():  # Callers that cache by chunk mostly bring one plain word.
        return [text.lower()]
    return TOKEN.findall(fold(text))
