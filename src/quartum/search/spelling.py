"""The two spellings of a word in search.

1. `exact_spelling` is what an index holds. It ignores letter case, width and Unicode form: I, İ, ı and i are one
   letter, and ß is ss. Arabic, Hebrew and Syriac lose their vowel points. Modifier letters, as in tʰa, stay.
2. `loose_spelling` also drops what people cannot or do not type. Terms with one loose spelling are *variants*.
"""

import re
import unicodedata
from functools import cache

from quartum.text.folding import one_encoding
from quartum.text.kana import TO_HIRAGANA

# NFKC would make these plain letters.
_MODIFIERS = re.compile("([\u02b0-\u02e4\u1d2c-\u1d6a\u1d78\u1d9b-\u1dbf\u2071\u207f\u2090-\u209c]+)")
_POINTED_SCRIPTS = ("ARABIC", "HEBREW", "SYRIAC")
_ACCENTS = range(0x300, 0x370)
_LATIN_BEFORE_IPA, _LATIN_ADDITIONAL = range(0xC0, 0x250), range(0x1E00, 0x1F00)
# Arabic, Persian and Urdu keyboards each have their own of these, which Unicode lists as confusable.
_ARABIC_VARIANTS = {
    "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}",
    "\N{ARABIC LETTER SWASH KAF}": "\N{ARABIC LETTER KAF}",
    "\N{ARABIC LETTER FARSI YEH}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC LETTER ALEF MAKSURA}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC LETTER YEH BARREE}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC LETTER HEH GOAL}": "\N{ARABIC LETTER HEH}",
    "\N{ARABIC LETTER HEH DOACHASHMEE}": "\N{ARABIC LETTER HEH}",
    "\N{ARABIC LETTER AE}": "\N{ARABIC LETTER HEH}",
    # These only add a mark, though Unicode does not take them apart.
    "\N{ARABIC LETTER TEH MARBUTA}": "\N{ARABIC LETTER HEH}",
    "\N{ARABIC LETTER ALEF WASLA}": "\N{ARABIC LETTER ALEF}",
}
# What stands for an apostrophe. After a Latin letter, ʼ is rather IPA's sign of an ejective.
_APOSTROPHES = re.compile("['\"·׳״ʻʾʿ]|(?<=[\u0400-\u04ff])ʼ")
_JOINS = re.compile(r"(?<![0-9])[-_.:]+|[-_.:]+(?![0-9])")
_VERSION_MARK = re.compile(r"^v(?=[0-9]+\.[0-9])")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,_][0-9]{3})+(?:\.[0-9]+)?")


def normalised(text: str) -> str:
    """With one encoding for each letter and sign. Letter case is kept."""
    if text.isascii():
        return text
    stretches = _MODIFIERS.split(text)
    stretches[::2] = map(one_encoding, stretches[::2])
    return "".join(stretches).replace("\N{HYPHEN}", "-")


def exact_spelling(word: str) -> str:
    """Of a word that is `normalised`."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.replace("İ", "i").casefold())
    return unicodedata.normalize("NFC", "".join(map(_exact_letter, letters)).replace("i\u0307", "i"))


def as_term(text: str) -> str:
    """The `exact_spelling` of any text."""
    return exact_spelling(normalised(text))


def loose_spelling(term: str) -> str:
    """Without accents, strokes, nuktas, and the signs that join words; with one kana, and one of each Arabic letter.

    Signs between digits stay, since 1.23 is not 12.3, unless they part thousands. The v of v1.2 goes.
    """
    if not term.isascii():
        letters = unicodedata.normalize("NFD", _APOSTROPHES.sub("", term))
        term = unicodedata.normalize("NFC", "".join(map(_loose_letter, letters)))
    if term.isalnum():
        return term
    if _THOUSANDS.fullmatch(term):
        return term.replace(",", "").replace("_", "")
    return _JOINS.sub("", _VERSION_MARK.sub("", term).replace("'", "")).replace(",", ".")


@cache
def _exact_letter(letter: str) -> str:
    is_point = unicodedata.category(letter) == "Mn" and unicodedata.name(letter, "").startswith(_POINTED_SCRIPTS)
    if is_point or letter in "\N{ARABIC TATWEEL}\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}":
        return ""
    return "i" if letter == "ı" else str(unicodedata.decimal(letter, letter))


@cache
def _loose_letter(letter: str) -> str:
    code = ord(letter)
    if code in _ACCENTS or unicodedata.name(letter, "").endswith("SIGN NUKTA"):
        return ""
    if code in _LATIN_BEFORE_IPA or code in _LATIN_ADDITIONAL:
        from anyascii import anyascii  # Here, so that a search in ASCII does not pay for the import.

        return plain if (plain := anyascii(letter).lower()).isalpha() else letter
    return _ARABIC_VARIANTS.get(letter) or chr(TO_HIRAGANA.get(code, code))
