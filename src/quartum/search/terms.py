"""Text to the terms that an index holds, in their `exact_spelling`.

A *word* is a run of letters and digits, or one character of a script without spaces. Each takes a position, and
phrases are made of them. Other terms stand at the position of the word in which they start:

- Wholes that signs join: `wi-fi`, `os.path.join`, `max_size`, `1.2.3`, `o'brien`, `c++`, `.net`.
- The parts of a word in camel case, and of a Persian one on each side of a non-joiner.
- Without spaces, runs of two characters, and of three where there is no Han. In Korean, pairs of syllables.

Other punctuation, symbols and emoji are not indexed.
"""

import math
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.search.shapes import Layout, layout, shape_of
from quartum.search.spelling import exact_spelling, loose_spelling, normalised

Located = tuple[str, int, int]
"""A term, with its start and end in a text."""

LONGEST_INFLECTED = 48
_LONGEST_CACHED = 40
_USUAL_WORD, _LONG_WORD = 7, 10

_CHUNK = re.compile(r"\S+")
# These letters are spelled one at a time. The few that are left out, such as ŉ, are made of two characters.
_LATIN = re.compile("[a-zA-ZÀ-ıĴ-ľŁ-ňŊ-ž]+")
_LATIN_SPELLINGS = [exact_spelling(chr(code)) for code in range(ord("ž") + 1)]
_SHORT_PREFIX = re.compile(r"[a-z]{1,2}-[a-z]{3,}")  # As in e-mails, which is one word.
_INFLECTED_SHAPE = re.compile(r"[aokmj]+")


class Chunk(NamedTuple):
    """The terms of a stretch of text with no white space in it."""

    words: tuple[str, ...]
    extras: tuple[tuple[int, str], ...]
    """Each other term, after the number of the word at whose position it stands."""


def analyse(chunk: str) -> Chunk:
    if word := _plain_word(chunk):
        return Chunk((word,), ())
    found, (_, positions, is_word) = _cut(normalised(chunk))
    if all(is_word):
        return Chunk(found, ())
    extras = ((position, term) for position, term, word in zip(positions, found, is_word, strict=True) if not word)
    return Chunk(tuple(compress(found, is_word)), tuple(extras))


def chunk_terms(chunk: str) -> tuple[str, ...]:
    """All the terms of a stretch of text with no white space in it, in the order of their ends."""
    if chunk.isalpha() and chunk.isascii() and chunk.islower():
        return (chunk,)
    if word := _plain_word(chunk):
        return (word,)
    return _cached_terms(chunk) if len(chunk) <= _LONGEST_CACHED else _find_terms(chunk)


def terms(text: str) -> list[str]:
    """All of a text's terms."""
    return list(chain.from_iterable(map(chunk_terms, text.split())))


def words(text: str) -> list[str]:
    """The terms that each take a position, in order."""
    return [word for chunk in text.split() for word in analyse(chunk).words]


def wholes(text: str) -> list[str]:
    """The terms that lie within no longer one: `os.path`, but not its `os`."""
    return [term for chunk in text.split() for term in _outermost(chunk)]


def locate(text: str, wanted: Container[str]) -> Iterator[Located]:
    """Each place in a text where a wanted term stands. A place never cuts a letter from its marks."""
    for chunk in _CHUNK.finditer(text):
        if any(term in wanted for term in chunk_terms(chunk[0])):
            normal, origins = _with_origins(chunk[0])
            found, places = _cut(normal)
            for term, (start, end) in zip(found, places.spans, strict=True):
                if term in wanted:
                    yield term, chunk.start() + origins[start][0], chunk.start() + origins[end - 1][1]


def pieces(term: str) -> set[str]:
    """The shorter terms that stand wherever this one does. A plain word has none."""
    return {piece for piece in chunk_terms(term) if len(piece) < len(term)}


def bare_spelling(term: str) -> str:
    """The symbols by which a term's forms are found: its loose spelling, with Hangul as letters.

    Empty if it has no forms, as with a number, a whole of several words, or a script without spaces.
    """
    if term.isascii():
        symbols = term.replace("-", "") if term.isalpha() or _SHORT_PREFIX.fullmatch(term) else ""
    else:
        symbols = _symbols(term) if _INFLECTED_SHAPE.fullmatch(shape_of(term)) else ""
    return symbols if 1 < len(symbols) <= LONGEST_INFLECTED else ""


def length_weights(terms: Sequence[str]) -> NDArray[np.float32]:
    """Each query term's weight by its length, about 1 for a usual word.

    Function words are short in every language, so this lowers "I" and "how" even in a collection that seldom has them.
    """
    letters = [len(term) if term.isascii() and term.isalpha() else _letters(term) for term in terms]
    return np.sqrt(np.minimum(np.array(letters, np.float32), _LONG_WORD) / np.float32(_USUAL_WORD))


def _letters(term: str) -> int:
    """A digit counts as two letters, and a Han character as three."""
    if _LATIN.fullmatch(term):
        return len(term)
    shape = shape_of(term)
    return len(term if term.isascii() else _symbols(term)) + shape.count("0") + 2 * shape.count("h")


def _plain_word(chunk: str) -> str:
    """The term of a chunk that is one Latin word, perhaps within punctuation, as most are. Else nothing."""
    word = chunk.lstrip('("').rstrip('.,;:!?)"')
    if not (word.isalpha() and (word.islower() or word[1:].islower())):
        return ""
    if word.isascii():
        return word.lower()
    return word.translate(_LATIN_SPELLINGS) if _LATIN.fullmatch(word) else ""


def _symbols(term: str) -> str:
    return unicodedata.normalize("NFD", loose_spelling(term))


def _cut(normal: str) -> tuple[tuple[str, ...], Layout]:
    places, lower = layout(normal), normal.lower()
    if normal.isascii() or (len(lower) == len(normal) and exact_spelling(normal) == lower):
        return tuple([lower[start:end] for start, end in places.spans]), places
    return tuple([exact_spelling(normal[start:end]) for start, end in places.spans]), places


def _find_terms(chunk: str) -> tuple[str, ...]:
    return _cut(normalised(chunk))[0]


_cached_terms = lru_cache(1 << 14)(_find_terms)


def _outermost(chunk: str) -> list[str]:
    if word := _plain_word(chunk):
        return [word]
    found, places = _cut(normalised(chunk))
    kept, earliest = [], math.inf
    for term, (start, _) in zip(reversed(found), reversed(places.spans), strict=True):
        if start < earliest:
            kept.append(term)
            earliest = start
    return kept[::-1]


def _with_origins(chunk: str) -> tuple[str, list[tuple[int, int]]]:
    """The chunk `normalised`, which can change its length, and the span that each character of that came from."""
    if (normal := normalised(chunk)) == chunk:
        return normal, [(at, at + 1) for at in range(len(chunk))]
    import regex  # It is slow to load, and most text does without it.

    letters = [(normalised(letter[0]), letter.span()) for letter in regex.finditer(r"\X", chunk)]
    return "".join(normal for normal, _ in letters), [span for normal, span in letters for _ in normal]
