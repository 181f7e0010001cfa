"""The stretch of a document that best shows why it is a hit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from quartum.search.terms import Located

LENGTH = 200
ELLIPSIS = "…"
_LONGEST_WORD = 24
_BLANKS = regex.compile(r"\s+")
_GRAPHEME_REST = regex.compile(r"[\p{M}\u200d]{0,8}")


class Snippet(NamedTuple):
    text: str
    """Plain text on one line, with an ellipsis where it was cut."""
    marks: tuple[tuple[int, int], ...]
    """The start and end in `text` of each match, in order and apart."""

    def pieces(self) -> list[tuple[str, bool]]:
        """The text cut at its marks, each piece with whether it is a match."""
        cuts = [0, *(cut for mark in self.marks for cut in mark), len(self.text)]
        pieces = [(self.text[cuts[at] : cuts[at + 1]], at % 2 == 1) for at in range(len(cuts) - 1)]
        return [piece for piece in pieces if piece[0]]


def make_snippet(text: str, places: Sequence[Located], weights: Mapping[str, float]) -> Snippet:
    """Around the window whose different terms weigh the most."""
    start, end = _widen(text, *_best_window(places, weights))
    shown = ELLIPSIS if text[:start].strip() else ""
    marks: list[tuple[int, int]] = []
    done = start
    for first, last in sorted((first, last) for _, first, last in places if start <= first and last <= end):
        if marks and first <= done:  # The terms of an unspaced script overlap.
            shown += text[done:last]
            marks[-1] = marks[-1][0], len(shown)
        else:
            shown += _BLANKS.sub(" ", text[done:first])
            marks.append((len(shown), len(shown) + last - first))
            shown += text[first:last]
        done = max(done, last)
    shown += _BLANKS.sub(" ", text[done:end])
    return Snippet(shown + (ELLIPSIS if text[end:].strip() else ""), tuple(marks))


def _best_window(places: Sequence[Located], weights: Mapping[str, float]) -> tuple[int, int]:
    inside: Counter[str] = Counter()
    best, window, weight, oldest = 0.0, (0, 0), 0.0, 0
    for term, _, end in places:
        weight += 0 if inside[term] else weights[term]
        inside[term] += 1
        while end - places[oldest][1] > LENGTH and places[oldest][2] < end:
            leaving = places[oldest][0]
            inside[leaving] -= 1
            weight -= 0 if inside[leaving] else weights[leaving]
            oldest += 1
        if weight > best + 1e-9:
            best, window = weight, (places[oldest][1], end)
    return window


def _widen(text: str, first: int, last: int) -> tuple[int, int]:
    """To the full length, and then inwards to the nearest gap between words."""
    start = max(0, min(first - max(LENGTH - (last - first), 0) // 3, len(text) - LENGTH))
    end = min(len(text), max(start + LENGTH, last))
    if start > 0:
        gap = _BLANKS.search(text, start - 1, min(first, start + _LONGEST_WORD))
        start = gap.end() if gap else _after_marks(text, start)
    if end < len(text):
        gaps = list(_BLANKS.finditer(text, max(last, end - _LONGEST_WORD), end + 1))
        end = gaps[-1].start() if gaps else _after_marks(text, end)
    window = text[start:end]
    return end - len(window.lstrip()), start + len(window.rstrip())


def _after_marks(text: str, at: int) -> int:
    marks = _GRAPHEME_REST.match(text, at)
    return marks.end() if marks else at
