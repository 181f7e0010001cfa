"""Words are compared in lower case. What that drops is kept as a form's shape and a lemma's casing."""

from enum import IntEnum

from rapidfuzz.distance import Prefix

from quartum.text.styles import capitalise, lower, upper
from quartum.text.symbols import from_symbols, to_symbols


class Shape(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    MIXED = 3
    NUMBER = 4
    SIGN = 5


class Casing(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    AS_THE_FORM = 2


def folded(text: str, turkic: bool) -> str:
    """The symbols of a word in lower case. The two apostrophes are one."""
    return to_symbols(lower(text, turkic=turkic).replace("’", "'"))


def shape_of(form: str) -> Shape:
    if not form.isalpha():
        if any(map(str.isdigit, form)):
            return Shape.NUMBER
        if not any(map(str.isalpha, form)):
            return Shape.SIGN
    if form == form.lower():
        return Shape.LOWER
    if form[1:] == form[1:].lower():
        return Shape.CAPITALISED
    return Shape.UPPER if form.isupper() else Shape.MIXED


def casing_of(lemma: str) -> Casing:
    if lemma == lemma.lower():
        return Casing.LOWER
    return Casing.CAPITALISED if lemma[1:] == lemma[1:].lower() else Casing.AS_THE_FORM


def spelled(symbols: str, casing: int, form: str, turkic: bool) -> str:
    """A new lemma as it would be written."""
    lemma = from_symbols(symbols).replace("'", "’") if "’" in form else from_symbols(symbols)
    if casing == Casing.LOWER:
        return lemma
    if casing == Casing.CAPITALISED:
        return capitalise(lemma, turkic=turkic)
    shared = Prefix.similarity(lower(form, turkic=turkic), lemma)
    return form[:shared] + (upper(lemma[shared:], turkic=turkic) if form.isupper() else lemma[shared:])
