"""Which symbols are vowels, and of what sort, as far as their names in Unicode tell."""

import re
import unicodedata

# As in native/form/vowels.hpp.
VOWEL, BACK, ROUNDED, CLOSE, MARKED = 1, 2, 4, 8, 16

_NAME = re.compile(
    r"(?:GREEK|GEORGIAN|ARMENIAN) .*LETTER ([AEIOU])"  # These name a letter by a word that starts with it.
    r"|CYRILLIC .*LETTER Y\w*([AEIOU])\b"
    r"|.*(?:LETTER|VOWEL SIGN|JUNGSEONG|SARA|DOTLESS|OPEN|UKRAINIAN) [AEIOU]*([AEIOU])\b"
)
_FRONTED = re.compile("DIAERESIS|DOUBLE ACUTE|STROKE")


def vowel_bits(symbol: str) -> int:
    """The qualities of a vowel, or 0 for any other symbol. It is a rough guide, whose worth the rankers learn."""
    name = unicodedata.name(symbol, "")
    if not (found := _NAME.match(name)):
        return 0
    letter = found[found.lastindex or 0]
    is_back = (letter in "AOU" or "DOTLESS" in name) and not _FRONTED.search(name)
    return VOWEL | BACK * is_back | ROUNDED * (letter in "OU") | CLOSE * (letter in "IU") | MARKED * (" WITH " in name)
