"""Where the terms of a text stand. That depends only on its shape, which has a sign for each kind of character.

| Sign | Stands for |
|---|---|
| `A`, `a`, `0` | A capital, another letter of a script that has capitals, a digit |
| `o`, `k` | A letter of a script without capitals, a Korean syllable |
| `h`, `u` | A Han character, another letter of a script without spaces |
| `m`, `j` | A mark, and a sign that belongs to a word only between two letters, as in col·lecció |
| `-_.:,'"+#` | Themselves. Any other character is a space |
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Span = tuple[int, int]

LONGEST_WHOLE = 100
_LONGEST_CACHED = 60

# Scripts without capitals write their affixes straight onto a number or a foreign word, so those are parted.
_WORD = re.compile(r"[aA0][aA0m]*(?:j[aA][aA0m]*)*|[ok][okm]*(?:j[ok][okm]*)*|[hu]m*")
_RUN = r"[aA0ok](?:j?[aA0okm])*+"
_NOT_WITHIN_A_NUMBER = r"(?!(?<=0,)0)"
_NAME = rf"(?<![_aA0okm]){_NOT_WITHIN_A_NUMBER}_*+{_RUN}(?:_++{_RUN})*_*"
_WHOLES = {
    re.compile(pattern): frozenset(signs)
    for pattern, signs in {
        _NAME: "_",  # max_size, __init__
        rf"{_NAME}(?:-{_NAME})*": "-",  # Wi-Fi
        rf"{_NAME}(?:(?:\.|::){_NAME})*": ".:",  # os.path, std::vector
        rf"{_NAME}(?:(?:[-.]|::){_NAME})*": "-",  # python3.11-doc
        rf"{_RUN}(?:[-']{_RUN})*": "'",  # O'Brien
        rf"{_RUN}'{_RUN}": "'",  # The O'Brien of O'Brien's
        r'(?<![om])[om]++"om*+(?!o)': '"',  # A Hebrew acronym, typed with a quote for its gershayim
        rf"(?<!0){_NOT_WITHIN_A_NUMBER}0++(?:\.0+)+": ".",  # The 1.2.3 of v1.2.3.tar
        r"(?<!0)0++(?:[.,:]0+)+": ",:",  # 1,000.5 and 12:30
        r"(?<![aA0])[aA][aA0]*+(?:\+\+|[+#](?![aA0]))": "+#",  # C++, C#
        r'^[ "]*(\.[aA][aA0]*)': ".",  # .NET
    }.items()
}
# The parts of getURLsFor and sha256. One letter, or a number under 100, would match too much.
_CAMEL_PART = re.compile(r"A{2,}a(?![am])|A{2,}(?![am])|[Aa]m*a[am]*|0{3,}")
_JOINED_PART = re.compile(r"o[om]+")
_PLAIN_WORD = re.compile(r"A?[amj]*|[Amj]*a?|0*")
_LIKE_A_HASH = re.compile(r"0[aA]+0+[aA]|[aA]0+[aA]+0")


class Layout(NamedTuple):
    spans: tuple[Span, ...]
    """Of every term, in the order of their ends, and shortest first."""
    positions: tuple[int, ...]
    """For each, the number of the word in which it starts."""
    is_word: tuple[bool, ...]


def layout(text: str) -> Layout:
    """Of a text that is `normalised`."""
    shape = shape_of(text)
    return _cached_layout(shape) if len(shape) <= _LONGEST_CACHED else _layout(shape)


def shape_of(text: str) -> str:
    return text.translate(_SIGNS)


def _layout(shape: str) -> Layout:
    words = [word.span() for word in _WORD.finditer(shape)]
    is_word = dict.fromkeys([*_wholes(shape), *_pieces(shape, words)], False) | dict.fromkeys(words, True)
    spans, ends = sorted(is_word, key=lambda span: (span[1], -span[0])), [end for _, end in words]
    positions = (bisect_right(ends, start) for start, _ in spans)
    return Layout(tuple(spans), tuple(positions), tuple(map(is_word.__getitem__, spans)))


_cached_layout = lru_cache(1 << 14)(_layout)


def _wholes(shape: str) -> Iterator[Span]:
    """The stretches in which signs join words, or belong to a name."""
    for pattern, signs in _WHOLES.items():
        if not signs.isdisjoint(shape):
            for whole in pattern.finditer(shape):
                if len(whole[0]) <= LONGEST_WHOLE and not signs.isdisjoint(whole[0]):
                    yield whole.span(whole.lastindex or 0)


def _pieces(shape: str, words: list[Span]) -> Iterator[Span]:
    """The parts of words, and the runs of characters that stand in for words where spaces do not."""
    run: list[int] = []  # Where the last few characters of an unbroken unspaced stretch start.
    last_end = 0
    for start, end in words:
        word = shape[start:end]
        if word[0] in "hu":
            run = [*run[-2:], start] if start == last_end else [start]
            yield from ((first, end) for first in (run[-2:] if "h" in shape[run[0] : end] else run))
            last_end = end
        elif "ojo" in word:  # Where Persian has a non-joiner, many type a space.
            yield from (part.span() for part in _JOINED_PART.finditer(shape, start, end))
        elif word[0] in "ok":  # Korean compounds are written with or without their spaces.
            yield from ((at, at + 2) for at in range(start, end - 1) if shape.startswith("kk", at))
        elif not (_PLAIN_WORD.fullmatch(word) or len(word) > LONGEST_WHOLE or _LIKE_A_HASH.search(word)):
            yield from (part.span() for part in _CAMEL_PART.finditer(shape, start, end))


class _Signs(dict[int, str]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> str:
        self[code] = sign = _sign(chr(code))
        return sign


def _sign(character: str) -> str:
    category = unicodedata.category(character)
    if character in "-_.:,'\"+#":
        return character
    if character in "·׳״\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}":
        return "j"
    if category[0] == "M" or character == "\N{ARABIC TATWEEL}":
        return "m"
    if category in ("Lo", "Lm", "Nl") and (sign := _unspaced_sign(character)):
        return sign
    if category == "Lo" and character > "\u02ff":  # Those before are Latin, such as the click ǃ.
        return "k" if "가" <= character <= "힣" else "o"
    return {"Lu": "A", "Lt": "A", "Nd": "0"}.get(category) or ("a" if category[0] in "LN" else " ")


def _unspaced_sign(letter: str) -> str:
    import regex  # It is slow to load, and scripts with capitals do without it.

    from quartum.text.tokens import UNSPACED

    if not regex.match(UNSPACED, letter, regex.V1):
        return ""
    return "h" if regex.match(r"\p{Han}", letter) else "u"


_SIGNS = _Signs()
