"""The stretch of a document that best shows why it is a hit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from quartum.search.terms import Located

LENGTH = 200
ELLIPSIS = "…"
_LONGEST_WORD = 24
_BLANKS = re.compile(r"\s+")
_MOST_COMBINING = 8

Marks = tuple[tuple[int, int], ...]


class Snippet(NamedTuple):
    text: str
    """Plain text on one line, with an ellipsis where it was cut."""
    marks: Marks
    """The start and end in `text` of each match, in order and apart."""

    def pieces(self) -> list[tuple[str, bool]]:
        """The text cut at its marks, each piece with whether it is a match."""
        return _pieces(self.text, self.marks)


class Passage(NamedTuple):
    """A section of a document as it was written."""

    text: str
    marks: Marks
    """The start and end in `text` of each match, in order and apart."""
    start: int
    """Where `text` starts in the document's."""
    line: int | None
    """The line of the file that it starts on."""
    focus: int | None
    """Which of the marks the snippet is about."""

    def pieces(self) -> list[tuple[str, bool]]:
        """The text cut at its marks, each piece with whether it is a match."""
        return _pieces(self.text, self.marks)


def make_snippet(text: str, places: Sequence[Located], weights: Mapping[str, float]) -> Snippet:
    """Around the window whose different terms weigh the most."""
    start, end = _widen(text, *_best_window(places, weights))
    shown = ELLIPSIS if text[:start].strip() else ""
    marks: list[tuple[int, int]] = []
    done = start
    for first, last in join_marks(place for place in places if start <= place[1] and place[2] <= end):
        shown += _BLANKS.sub(" ", text[done:first])
        match = _BLANKS.sub(" ", text[first:last])
        marks.append((len(shown), len(shown) + len(match)))
        shown += match
        done = last
    shown += _BLANKS.sub(" ", text[done:end])
    return Snippet(shown + (ELLIPSIS if text[end:].strip() else ""), tuple(marks))


def join_marks(places: Iterable[Located]) -> Marks:
    """Places that touch or overlap, as the terms of an unspaced script do, make one mark."""
    marks: list[tuple[int, int]] = []
    for first, last in sorted(place[1:] for place in places):
        if marks and first <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(marks[-1][1], last)
        else:
            marks.append((first, last))
    return tuple(marks)


def best_place(places: Sequence[Located], weights: Mapping[str, float]) -> int:
    """Where the weightiest match of the snippet starts."""
    start, end = _best_window(places, weights)
    inside = [place for place in places if start <= place[1] and place[2] <= end]
    return max(inside or places, key=lambda place: weights[place[0]])[1]


def _pieces(text: str, marks: Marks) -> list[tuple[str, bool]]:
    cuts = [0, *(cut for mark in marks for cut in mark), len(text)]
    pieces = [(text[cuts[at] : cuts[at + 1]], at % 2 == 1) for at in range(len(cuts) - 1)]
    return [piece for piece in pieces if piece[0]]


def _best_window(places: Sequence[Located], weights: Mapping[str, float]) -> tuple[int, int]:
    inside: Counter[str] = Counter()
    best, window, weight, oldest = 0.0, (0, 0), 0.0, 0
    for newest, (term, _, end) in enumerate(places):
        weight += 0 if inside[term] else weights[term]
        inside[term] += 1
        while end - places[oldest][1] > LENGTH and places[oldest][2] < end:
            leaving = places[oldest][0]
            inside[leaving] -= 1
            weight -= 0 if inside[leaving] else weights[leaving]
            oldest += 1
        if weight > best + 1e-9:
            best, window = weight, (min(place[1] for place in places[oldest : newest + 1]), end)
    return window


def _widen(text: str, first: int, last: int) -> tuple[int, int]:
    """To the full length, and then inwards to the nearest gap between words."""
    start = max(0, min(first - max(LENGTH - (last - first), 0) // 3, len(text) - LENGTH))
    end = min(len(text), max(start + LENGTH, last))
    if start > 0:
        gap = _BLANKS.search(text, start - 1, min(first, start + _LONGEST_WORD))
        start = gap.end() if gap else _after_combining(text, start)
    if end < len(text):
        gaps = list(_BLANKS.finditer(text, max(last, end - _LONGEST_WORD), end + 1))
        end = gaps[-1].start() if gaps else _after_combining(text, end)
    window = text[start:end]
    return end - len(window.lstrip()), start + len(window.rstrip())


def _after_combining(text: str, at: int) -> int:
    """The first place from here on that does not cut a letter from its combining marks."""
    joined = takewhile(
        lambda sign: unicodedata.category(sign)[0] == "M" or sign == "\u200d", text[at : at + _MOST_COMBINING]
    )
    return at + len(list(joined))
