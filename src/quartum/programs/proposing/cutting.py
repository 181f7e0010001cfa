"""The cuts that keep a given span of a text."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from quartum.programs import costs
from quartum.programs.proposing.site import Way, cheapest
from quartum.programs.shapes import classes, shape
from quartum.programs.steps import tokens
from quartum.programs.steps.cuts import Characters, Field, Side, Token, Trim, Word, graphemes
from quartum.programs.steps.step import Step
from quartum.programs.steps.tokens import Kind

Span = tuple[int, int]

MOST_CUTS = 250
MOST_A_SIDE = 12
LONGEST_SHAPE = 12

_LEADING = re.compile(r"([^\w\s]|_)?(?:[\W_]{0,3})")
_KEYWORD = re.compile(r"[\W_]{0,4}[^\W\d_]+")
_DELIMITER = re.compile(r"[^\w ]|_| +[^\w\s]+ +")
_CONTAINERS = (tokens.WORD, tokens.DIGITS, tokens.LETTERS, tokens.ALPHANUMERIC)


class Cutter:
    """Finds cuts in the text of one column, and remembers its tokens. `rivals` is that column in the other examples."""

    def __init__(self, text: str, rivals: Sequence[str]) -> None:
        self.text, self.rivals = text, rivals
        self._spans: dict[tuple[Kind, str], list[Span]] = {}
        self._sides: dict[tuple[str, int, bool], list[Way]] = {}
        self._wholes: dict[str, dict[Span, list[Way]]] = {}
        self._kinds = (*tokens.KINDS, tokens.COMMA_NUMBER) if re.search(r"\d,\d", text) else tokens.KINDS

    def cuts(self, start: int, end: int) -> list[Way]:
        """The cheapest ways to the span: straight from the text, or from a word or a field that holds it."""
        ways = self._direct(self.text, start, end)
        for (first, last), outer in self._containers(start, end):
            inner = cheapest(self._direct(self.text[first:last], start - first, end - first), MOST_A_SIDE)
            ways += _then(cheapest(outer, 4), inner, costs.NESTING)
        return cheapest(ways, MOST_CUTS)

    def tokens(self, start: int, end: int) -> list[Way]:
        """The cuts that keep the span in one step."""
        return cheapest(self._whole(self.text, start, end), MOST_A_SIDE)

    def sides(self, at: int, *, keep_end: bool) -> list[Way]:
        return self._side(self.text, at, keep_end)

    def _direct(self, text: str, start: int, end: int) -> list[Way]:
        if (start, end) == (0, len(text)):
            trims: list[Way] = [(costs.TRIM, (Trim(),))] if text is self.text else []
            return [*self._whole(text, start, end), (0.0, ()), *trims]
        if text != text.strip():
            # Places are counted in the trimmed text, or else in the text as it is, as in columns of a fixed width.
            indent = len(text) - len(text.lstrip())
            trimmed = _then([(0.0, (Trim(),))], self._direct(text.strip(), start - indent, end - indent))
            return trimmed + _then(list(_counted(text, end, False)), list(_counted(text[:end], start, True)))
        ways = self._whole(text, start, end)
        if start == 0 or end == len(text):
            return ways + (self._side(text, end, False) if start == 0 else self._side(text, start, True))
        ways += _then(self._side(text, start, True), self._side(text[start:], end - start, False))
        return ways + _then(self._side(text, end, False), self._side(text[:end], start, True), costs.FROM_THE_END)

    def _whole(self, text: str, start: int, end: int) -> list[Way]:
        ways = list(self._indexed(text).get((start, end), ()))
        piece = text[start:end]
        outline = shape(piece)
        if outline == "9":
            ways += self._as_token(tokens.digits_of_length(len(piece)), text, (start, end))
        elif "9" in outline and len(outline) <= LONGEST_SHAPE:
            ways += self._as_token(tokens.shaped(outline), text, (start, end))
        for mark in dict.fromkeys(outline) if " " not in outline and len(outline) > 1 else ():
            if mark not in "Aa":
                ways += self._as_token(tokens.word_with(mark), text, (start, end))
        for kind in self._kinds:
            if kind.pattern.fullmatch(piece):
                ways += self._as_token(kind, text, (start, end))
        return ways

    def _as_token(self, kind: Kind, text: str, span: Span) -> list[Way]:
        spans = self._find(kind, text)
        indexes = _both_ways(spans.index(span), len(spans)) if span in spans else ()
        return [(kind.cost + costs.position(index), (Token(kind, index),)) for index in indexes]

    def _indexed(self, text: str) -> dict[Span, list[Way]]:
        """The words and the fields of a text."""
        if text not in self._wholes:
            found = self._wholes[text] = {}
            words = self._find(tokens.WORD, text)
            for at, span in enumerate(words):
                found[span] = [(costs.WORD + costs.position(i), (Word(i),)) for i in _both_ways(at, len(words))]
            for delimiter in dict.fromkeys(_DELIMITER.findall(text) + re.findall(r"[^\w ]", text)):
                fields, offset = text.split(delimiter), 0
                for at, field in enumerate(fields):
                    span = offset + len(field) - len(field.lstrip()), offset + len(field.rstrip())
                    offset += len(field) + len(delimiter)
                    found.setdefault(span, []).extend(
                        (costs.FIELD + costs.position(i), (Field(delimiter, i),)) for i in _both_ways(at, len(fields))
                    )
        return self._wholes[text]

    def _containers(self, start: int, end: int) -> Iterator[tuple[Span, list[Way]]]:
        spans = [*self._indexed(self.text), *(span for kind in _CONTAINERS for span in self._find(kind, self.text))]
        for first, last in dict.fromkeys(span for span in spans if span[0] <= start and end <= span[1]):
            if (first, last) != (start, end):
                yield (first, last), self._whole(self.text, first, last)

    def _side(self, text: str, at: int, keep_end: bool) -> list[Way]:
        """The cuts that keep all of a text from a place on, or all up to it."""
        if (text, at, keep_end) not in self._sides:
            indent = len(text) - len(text.lstrip())
            anchored = cheapest(self._anchored(text, at - indent, keep_end), MOST_A_SIDE)
            self._sides[text, at, keep_end] = cheapest([*anchored, *_counted(text, at, keep_end)], MOST_CUTS)
        return self._sides[text, at, keep_end]

    def _anchored(self, text: str, at: int, keep_end: bool) -> Iterator[Way]:
        is_inner, text = text != self.text, text.strip()
        # The white space on the side that is dropped is trimmed, so the cut may fall anywhere in it.
        first, last = (len(text[:at].rstrip()), at) if keep_end else (at, len(text) - len(text[at:].lstrip()))
        if at and classes(text[at - 1 : at + 1]) in ("aa", "99") and not self.rivals:
            return
        for kind in (*_literals(text, first, last), tokens.WORD, *self._kinds):
            spans = self._find(kind, text)
            is_literal = kind is not tokens.WORD and kind not in self._kinds
            for number, (start, end) in enumerate(spans):
                if start > last:
                    break
                side: Literal["after", "from", "before", "up to"]
                if first <= (end if keep_end else start) <= last:
                    side, cost = "after" if keep_end else "before", 0.0
                elif (start if keep_end else end) == at:
                    side, cost = "from" if keep_end else "up to", costs.WITH_THE_TOKEN * is_literal
                else:
                    continue
                cost += costs.SIDE + kind.cost + costs.SIDE_OF_A_KIND * (not is_literal)
                for index in _both_ways(number, len(spans)):
                    drops_last = index == -1 and side == "before" and is_literal
                    yield (
                        cost + (costs.ALL_BUT_THE_LAST if drops_last else costs.position(index)),
                        (Side(side, kind, index),),
                    )
                    # A row without the token does not fit, unless an example lacks it or it only ends what was found.
                    ends_a_find = is_inner and side == "before" and index == 0
                    if (
                        is_literal
                        and index in (0, -1)
                        and (ends_a_find or not all(map(kind.pattern.search, self.rivals)))
                    ):
                        yield cost + costs.position(index) + costs.IF_ANY, (Side(side, kind, index, if_any=True),)

    def _find(self, kind: Kind, text: str) -> list[Span]:
        if (kind, text) not in self._spans:
            self._spans[kind, text] = kind.spans(text)
        return self._spans[kind, text]


def _literals(text: str, first: int, last: int) -> list[Kind]:
    """The punctuation on either side of a gap, alone, in a run, or with the word beyond it."""
    found = [text[first : first + 1]] if first < last else []
    for outward, order in ((text[:first][::-1], -1), (text[last:], 1)):
        run = _LEADING.match(outward)
        keyword = _KEYWORD.match(outward)
        near = [run[1], run[0].strip(), outward[:2] * (outward[1:2] == " " and bool(run[1]))] if run else []
        found += [one[::order] for one in (*near, keyword and keyword[0]) if one]
    if first < last and first and not text[first - 1].isalnum():
        found.append(text[first - 1 : first + 1])
    return [tokens.literal(one) for one in dict.fromkeys(found)]


def _counted(text: str, at: int, keep_end: bool) -> Iterator[Way]:
    before, after = (at, len(text) - at) if text.isascii() else (len(graphemes(text[:at])), len(graphemes(text[at:])))
    first_cost = costs.FIRST_CHARACTER if before == 1 and not keep_end else costs.characters(before)
    steps: list[tuple[float, Step]] = [
        (first_cost, Characters(before, keep=not keep_end)),
        (costs.characters(after) + costs.FROM_THE_END, Characters(after, last=True, keep=keep_end)),
    ]
    return ((cost, (step,)) for cost, step in steps)


def _both_ways(index: int, count: int) -> tuple[int, int]:
    return index, index - count


def _then(firsts: list[Way], seconds: list[Way], extra: float = 0.0) -> list[Way]:
    return [(one + two + extra, first + second) for one, first in firsts for two, second in seconds]
