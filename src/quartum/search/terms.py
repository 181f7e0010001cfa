"""Text to the terms that an index holds: tokens, spelled as loosely as people type them in a query.

- Letter case and Unicode form are ignored: I, İ, ı and i are one letter, and ß is ss. An apostrophe parts two words.
  Punctuation, symbols and emoji are not indexed. Accents are kept, and a word with other accents is a likely form.
- Arabic, Hebrew and Syriac lose their vowel points. Indic words keep their vowel signs.
- Scripts without spaces give runs of one and two characters, and of three where there is no Han.
- Korean gives whole words and pairs of syllables.
"""

import math
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import chain

import regex

from quartum.text.tokens import TOKEN, UNSPACED, fold

Located = tuple[str, int, int]
"""A term, with its start and end in a text."""

LONGEST_INFLECTED = 48
_LONGEST_CACHED = 40
_USUAL_WORD, _LONG_WORD = 7, 10

_UNSPACED = regex.compile(UNSPACED, regex.V1)
_HAN = regex.compile(r"\p{Han}")
_SYLLABLES = regex.compile(r"[가-힣]{2}")
# What follows an apostrophe is a word or an ending, and caseless scripts write their affixes straight onto a number.
_PART = regex.compile(r"\d+(?=\p{Lo})|(?:\p{Lo}\p{M}*+)++(?=\d)|[^']+")
# Writers of these scripts mostly leave out the vowel points; joiners and the tatweel change only how a word looks.
_OPTIONAL = regex.compile(r"(?<=[\p{Arabic}\p{Hebrew}\p{Syriac}\u0640])\p{Mn}+|[\u0640\u200c\u200d]")
_DIGIT = regex.compile(r"\d")
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_CHUNK = regex.compile(r"\S+")
_GRAPHEME = regex.compile(r"\X")


def terms(text: str) -> list[str]:
    """A text's terms, in order."""
    return list(chain.from_iterable(map(chunk_terms, text.split())))


def chunk_terms(chunk: str) -> tuple[str, ...]:
    """The terms of a stretch of text with no white space in it."""
    if chunk.isascii() and chunk.isalnum():
        return (chunk.lower(),)
    return _cached_terms(chunk) if len(chunk) <= _LONGEST_CACHED else _find_terms(chunk)


def locate(text: str, wanted: Container[str]) -> Iterator[Located]:
    """Each place in a text where a wanted term stands. A place never cuts a letter from its marks."""
    for chunk in _CHUNK.finditer(text):
        if not any(term in wanted for term in chunk_terms(chunk[0])):
            continue
        # Folding changes lengths, so note the letter that each folded character came from.
        letters = [(fold(letter[0]), letter.span()) for letter in _GRAPHEME.finditer(chunk[0])]
        origins = [span for folded, span in letters for _ in folded]
        for term, start, end in _locate_all("".join(folded for folded, _ in letters)):
            if term in wanted:
                yield term, chunk.start() + origins[start][0], chunk.start() + origins[end - 1][1]


def pieces(term: str) -> set[str]:
    """The shorter runs of characters that stand as terms wherever this one does. Most scripts have none."""
    return {piece for piece in chunk_terms(term) if len(piece) < len(term)}


def bare_spelling(term: str) -> str:
    """The symbols by which a term's forms are found: no accents, and Hangul as letters. Empty if it has no forms."""
    if _DIGIT.search(term) or _UNSPACED.match(term):
        return ""
    symbols = _without_accents(term)
    return symbols if 1 < len(symbols) <= LONGEST_INFLECTED else ""


def length_weight(term: str) -> float:
    """A query term's weight by its length, about 1 for a usual word.

    Function words are short in every language, so this lowers "I" and "how" even in a collection that seldom has them.
    """
    letters = len(_without_accents(term))
    if not (term.isascii() and term.isalpha()):  # A digit counts as two letters, and a Han character as three.
        letters += len(_DIGIT.findall(term)) + 2 * len(_HAN.findall(term))
    return math.sqrt(min(letters, _LONG_WORD) / _USUAL_WORD)


def _without_accents(term: str) -> str:
    return term if term.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", term))


def _find_terms(chunk: str) -> tuple[str, ...]:
    return tuple(term for term, _, _ in _locate_all(fold(chunk)))


_cached_terms = lru_cache(1 << 16)(_find_terms)


def _locate_all(folded: str) -> Iterator[Located]:
    run: list[int] = []  # Where the last few characters of an unbroken unspaced stretch start.
    last_end = 0
    for token in TOKEN.finditer(folded):
        start, end = token.span()
        if _UNSPACED.match(token[0]):
            run = [*run[-2:], start] if start == last_end else [start]
            # Runs of one and two characters stand in for words; without Han characters, runs of three too.
            for first in reversed(run[-2:] if _HAN.search(folded, run[0], end) else run):
                yield folded[first:end], first, end
        else:
            run = []
            yield from _locate_parts(folded, start, end)
        last_end = end


def _locate_parts(folded: str, start: int, end: int) -> Iterator[Located]:
    for part in _PART.finditer(folded, start, end):
        if part[0].isascii():
            yield part[0], *part.span()
        elif term := _loosen(part[0]):
            yield term, *part.span()
            if len(part[0]) > 2:  # Korean compounds are written with or without their spaces.
                for pair in _SYLLABLES.finditer(folded, *part.span(), overlapped=True):
                    yield pair[0], *pair.span()


def _loosen(word: str) -> str:
    """Capitals hide the difference between ı and i, ß and ss, and ς and σ, so a term has none."""
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFD", word.casefold().replace("ı", "i")))
    return unicodedata.normalize("NFC", _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], digit[0])), bare))
