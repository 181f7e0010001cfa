"""Stretches of the result that come from a column by the same step on every token, or by replacing."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import get_args

from quartum.programs import costs
from quartum.programs.examples import Columns
from quartum.programs.proposing.copies import folded, restylings
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.site import Site, Task, Way, occurrences, uncut
from quartum.programs.steps import tokens
from quartum.programs.steps.cuts import Characters
from quartum.programs.steps.edits import Each, Recase, Replace, Unmark
from quartum.programs.steps.step import Step
from quartum.programs.steps.tokens import Kind
from quartum.text.marks import without_marks
from quartum.text.styles import Casing

LONGEST_JOINER = 5

_WORDS = (tokens.WORD, tokens.ALPHANUMERIC, tokens.LETTERS, tokens.CAPITALISED, tokens.CELL)
_KINDS = (*_WORDS[:-1], tokens.DIGITS, tokens.CAPITAL)
_STARTS = ((0.0, None), (costs.INITIALS, Characters(1)), *((costs.characters(n), Characters(n)) for n in (2, 3)))
_PUNCTUATION = re.compile(r"[\W_]")


def rewrites(task: Task, column: Columns, cutter: Cutter) -> Iterator[Site]:
    result = folded(task.result)
    for start, end, floor, cuts in _stretches(cutter, column):
        text = cutter.text[start:end]
        ways = [*_loops(task, text, result, column), *_replacements(task, text, result, is_cut=floor > 0)]
        is_code = not any(map(str.isalpha, text))
        written: dict[tuple[str, bool], list[Way]] = {}
        for cost, steps, piece in ways:
            written.setdefault((piece, isinstance(steps[-1], Each)), []).append((cost, steps))
        for (piece, is_loop), edits in written.items():
            for at in occurrences(piece, task.result):
                yield Site(at, at + len(piece), column, floor, cuts, edits, (start, end), is_loop and not is_code)


def _stretches(cutter: Cutter, column: Columns) -> Iterator[tuple[int, int, float, Callable[[], list[Way]]]]:
    """The whole text, and what stands on either side of the first and the last of each delimiter."""
    text = cutter.text
    yield 0, len(text), 0.0, uncut
    delimiters = [] if isinstance(column, tuple) else list(dict.fromkeys(_PUNCTUATION.findall(text)))[:5]
    for at in dict.fromkeys(at for one in delimiters for at in (text.find(one), text.rfind(one))):
        end, start = len(text[:at].rstrip()), len(text) - len(text[at + 1 :].lstrip())
        floor = costs.SIDE + costs.DELIMITER
        if end > 2:
            yield 0, end, floor, partial(cutter.sides, end, keep_end=False)
        if len(text) - start > 2:
            yield start, len(text), floor, partial(cutter.sides, start, keep_end=True)


def _loops(task: Task, text: str, result: str, column: Columns) -> Iterator[tuple[float, tuple[Step, ...], str]]:
    for (kind, humps), backwards in product(_loop_kinds(text, column), (False, True)):
        whole = Each(kind, humps=humps, backwards=backwards).items(text)
        if len(whole) < 2 + backwards or folded(whole[0][0]) not in result:
            continue
        for start_cost, start in _STARTS[: None if kind in _WORDS and not backwards else 1]:
            items = [item[: start.count] for item in whole] if start else whole
            if start and items == whole:
                continue
            cost = costs.EACH + kind.cost + start_cost + costs.REVERSED * backwards
            for at, joiner in _joiners([folded(item) for item in items], result):
                if not (joiner or backwards or start) and "".join(items) == text:
                    continue
                each = Each(kind, task.result[at : at + len(joiner)], start, None, humps, backwards, task.turkic)
                yield from _cased(task, each, text, cost + costs.constant(joiner))


def _loop_kinds(text: str, column: Columns) -> list[tuple[Kind, bool]]:
    if isinstance(column, tuple):
        return [(tokens.CELL, False)]
    lists = [tokens.fields(one) for one in ",;|/." if one in text]
    groups = [tokens.chunks(length) for length in (1, 2, 3, 4) if text.isalnum() and len(text) > 2 * length]
    return [*((kind, False) for kind in (*_KINDS, *lists, *groups)), (tokens.ALPHANUMERIC, True)]


def _joiners(items: list[str], result: str) -> Iterator[tuple[int, str]]:
    """What could stand between the items in the result, after the place where it first does."""
    seen = set()
    for start in occurrences(items[0], result):
        at = start + len(items[0])
        for length in range(LONGEST_JOINER + 1):
            joiner = result[at : at + length]
            if result.startswith(items[1], at + length) and result.startswith(joiner.join(items), start):
                if joiner not in seen and not any(map(str.isdigit, joiner)):
                    yield at, joiner
                seen.add(joiner)


def _cased(task: Task, each: Each, text: str, cost: float) -> Iterator[tuple[float, tuple[Step, ...], str]]:
    marks: list[Way] = [(0.0, ())] if text.isascii() else [(0.0, ()), (costs.UNMARK, (Unmark(),))]
    for marks_cost, before in marks:
        source = without_marks(text) if before else text
        as_given = each.run(source) or ""
        if as_given in task.result:
            yield cost + marks_cost + costs.UNSEEN_EDIT * (as_given == text), (*before, each), as_given
        for casing in get_args(Casing) if as_given and each.kind is not tokens.DIGITS else ():
            cased = replace(each, casing=casing)
            if (piece := cased.run(source)) and piece in task.result:
                casing_cost = costs.CASINGS[casing] + costs.UNSEEN_EDIT * (piece == as_given)
                if casing == "upper" and each.start == Characters(1):
                    casing_cost = costs.CAPITAL_INITIALS
                yield cost + marks_cost + casing_cost, (*before, cased), piece


def _replacements(task: Task, text: str, result: str, *, is_cut: bool) -> Iterator[tuple[float, tuple[Step, ...], str]]:
    steps = [] if is_cut else list(_word_replacements(text, task.result))
    marks = tuple(dict.fromkeys(_PUNCTUATION.findall(text)))
    gone = tuple(mark for mark in marks if mark not in result)
    for olds in dict.fromkeys([*((mark,) for mark in marks), *[gone] * bool(gone)]):
        head = folded(text[: text.find(olds[0])])
        after_head = [at + len(head) for at in occurrences(head, result)[:3]] or [0]
        news = dict.fromkeys(task.result[at : at + length] for at in after_head for length in range(4))
        steps += [
            (costs.REPLACE + costs.DELIMITER * len(olds) + costs.constant(new), Replace(olds, new))
            for new in news
            if (new,) != olds
        ]
    for cost, step in steps:
        piece = step.run(text)
        for at in occurrences(folded(piece), result)[:1]:
            wanted = task.result[at : at + len(piece)]
            yield from ((cost + more, (step, *edits), wanted) for more, edits in restylings(task, piece, wanted))
    if "ß" in text:
        yield costs.CASINGS["upper"], (Recase("upper", task.turkic),), Recase("upper", task.turkic).run(text)


def _word_replacements(text: str, result: str) -> Iterator[tuple[float, Replace]]:
    """The words, and the letters that recur, which give the whole result when something else takes their place."""
    words = dict.fromkeys(tokens.LETTERS.pattern.findall(text), True)
    letters = dict.fromkeys((one for one in text if one.isalnum() and text.count(one) > 1), False)
    for old, is_word in [*words.items(), *letters.items()]:
        first, *rest = Replace((old,), "\0", is_word).run(text).split("\0")
        if rest and old != text and result.startswith(first) and result.endswith(rest[-1]):
            new = result[len(first) :][: max(0, len(old) + (len(result) - len(text)) // len(rest))]
            if new != old and new.join([first, *rest]) == result:
                yield costs.REPLACE_WORD + costs.constant(old * (not is_word) + new), Replace((old,), new, is_word)
