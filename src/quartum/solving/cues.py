"""Cheap signs that an equation needs more than form's kernel. Most have none, and cost no more than it does."""

import unicodedata
from enum import IntEnum
from functools import cache

from quartum.formats.manifest import SHIPPED
from quartum.solving._native import Finder
from quartum.text.marks import is_kana, split_marks
from quartum.text.styles import SEPARATORS, lower
from quartum.text.symbols import MAX_SYMBOLS


class Cue(IntEnum):
    """Bits. A word here is a run of letters and digits, in lower case. `native/solving/cues.hpp` finds them."""

    STRAY_SPACE = 1
    """A term starts or ends with white space."""
    STYLE = 2
    """A capital stands inside a term. Or just some terms start with one, and either there are other cues or A starts
    like neither B nor C. Or each term has a separator, and B or C lacks one of A's."""
    NEW_INITIAL = 4
    """Each term has just a first capital, and A's is neither B's nor C's."""
    SENTENCE = 8
    """Each term has a space, and they are English, or a third of A's words recur in B or in C. Where they recur only in
    their own places, in terms of as many words each and no punctuation, the kernel does as well."""
    MARKS = 16
    """One mean has A with other marks, and the other has a letter with those that are lost. Either the mean is just
    that, or it has A's stem with other marks on one letter, which B and C then lack. The stem is what A does not share
    with the other mean's edges, and is at least half of it. Or one mean is A without its marks, and the other has marks
    too. Where A is the start of one mean and the end of the other, only that counts, with more marks than A has."""
    KANA = 32
    ENGLISH = 64
    """Every word is a common English one, and at least two terms are longer than a letter."""
    NAMES = 128
    """A has the name of a month or a weekday, and so has B or C."""
    SERIES = 256
    """The terms may be letters or numbers in order."""
    FIELDS = 512
    """A and C may be cells of a table. Each has a digit. Or each has more than a word, and there are capitals,
    punctuation or signs such as `|`, or B is one word and they start unlike. Or B abbreviates A: it starts alike, is at
    most half as long, and is one letter unless either has a capital."""


WORD_LISTS = {Cue.ENGLISH: SHIPPED / "en" / "common.txt", Cue.NAMES: SHIPPED / "series" / "names.txt"}


class _Property(IntEnum):
    CAPITAL = 2
    BETWEEN_WORDS = 4
    SPACE = 8
    SEPARATOR = 16
    PUNCTUATION = 32
    KANA = 64
    MARKED = 128
    MAY_COMPOSE = 256
    DIGIT = 512
    SIGN = 1024


def find_cues(equations: tuple[object, ...]) -> list[tuple[int, int]]:
    """The index and the cues of each equation that has any. TypeError for all but tuples of three texts."""
    return cue_finder().find(equations)


@cache
def cue_finder() -> Finder:
    """Its `of` gives the cues of one equation."""
    # In NFD, a symbol can take a few characters.
    finder = Finder(4 * MAX_SYMBOLS)
    for cue, path in WORD_LISTS.items():
        finder.add_words(path.read_text(encoding="utf-8"), cue)
    return finder


def describe(character: str) -> tuple[int, int, int, int]:
    """Its lower case, base letter, marks and properties. The kernel asks once for each character that it meets."""
    category, (base, marks) = unicodedata.category(character), split_marks(character)
    is_jamo = "\u1100" <= character <= "\u11ff"
    has = {
        _Property.CAPITAL: lower(character) != character,
        _Property.BETWEEN_WORDS: category[0] not in "LMN",
        _Property.SPACE: character.isspace(),
        _Property.SEPARATOR: character in SEPARATORS,
        _Property.PUNCTUATION: category[0] == "P" and character not in "-'’",
        _Property.KANA: is_kana(character),
        _Property.SIGN: category in ("Sc", "Sm"),
        _Property.DIGIT: character.isdecimal(),
        _Property.MARKED: base != character,
        _Property.MAY_COMPOSE: category[0] == "M" or is_jamo or not unicodedata.is_normalized("NFC", character),
    }
    mark_bits = sum({1 << ord(mark) % 32 for mark in marks})
    return ord(lower(character)[0]), ord(base), mark_bits, sum(name for name, holds in has.items() if holds)
