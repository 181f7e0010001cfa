"""Stretches of the result that are copied from a column, perhaps in another letter case or without accents."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Literal

from quartum.programs import costs
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.site import Site, Task, Way, occurrences, uncut
from quartum.programs.shapes import classes, is_inside_token
from quartum.programs.steps.edits import Pad, Recase, Unmark
from quartum.programs.steps.tokens import NUMBER
from quartum.text.marks import without_marks
from quartum.text.styles import Casing, lower

EDGE_BREAKS = 6
"""A long match is broken only this often near each of its ends."""
MOST_MATCHES = 400

_CASINGS: tuple[Casing | Literal["capital"], ...] = ("lower", "upper", "title", "sentence", "capital")


def copies(task: Task, column: int, cutter: Cutter) -> Iterator[Site]:
    text, result = cutter.text, task.result
    in_text, in_result, numbers = classes(text), classes(result), NUMBER.spans(text)
    for start, end, at in _shared_spans(text, result):
        piece, until = text[start:end], at + end - start
        enters_token, leaves_token = is_inside_token(in_text, start), is_inside_token(in_text, end)
        is_middle = enters_token and leaves_token
        is_glued = is_inside_token(in_result, at) or is_inside_token(in_result, until)
        are_stray_letters = is_middle and is_glued and len(piece) < 3 and piece.isalpha()
        if are_stray_letters or piece != piece.strip() or not (edits := restylings(task, piece, result[at:until])):
            continue
        # A word is often cut short, but seldom entered in its middle; and a number is seldom cut at all.
        inner_ends = enters_token + leaves_token
        is_decimals = not inner_ends and any(left < start < right for left, right in numbers)
        cuts_number = (enters_token and in_text[start] == "9") or (leaves_token and in_text[end] == "9")
        is_odd_end = leaves_token and (enters_token or cuts_number or " " in piece)
        splits = enters_token + is_odd_end + cuts_number + is_decimals
        edits = [(cost + costs.SPLIT_TOKEN * splits, steps) for cost, steps in edits]
        an_end = costs.FIRST_CHARACTER if len(piece) == inner_ends == 1 else costs.CHARACTERS - costs.WORD
        floor = 0.0 if piece == text else costs.WORD + inner_ends * an_end
        site = Site(at, until, column, floor, partial(cutter.cuts, start, end), edits, (start, end))
        yield site
        if not inner_ends:
            yield from _padded(site, result)
    if text != text.strip():
        yield from (Site(at, at + len(text), column, 0.0, uncut, uncut()) for at in occurrences(text, result))


def _shared_spans(text: str, result: str) -> Iterator[tuple[int, int, int]]:
    """Spans of the text, each with its place in the result: the longest matches, and their pieces between tokens."""
    in_text, in_result = classes(text), classes(result)
    for source, target, length in _matches(folded(text), folded(result)):
        inner = [
            offset
            for offset in range(1, length)
            if not (is_inside_token(in_text, source + offset) and is_inside_token(in_result, target + offset))
        ]
        breaks = [0, *inner, length]
        spans = list(combinations(dict.fromkeys(breaks[:EDGE_BREAKS] + breaks[-EDGE_BREAKS:]), 2))
        # An initial may be followed by the word's second letter by chance.
        if breaks[1] > 1 and not is_inside_token(in_text, source):
            spans.append((0, 1))
        yield from ((source + first, source + last, target + first) for first, last in spans)


def folded(text: str) -> str:
    """As long as the text, with neither letter case nor marks."""
    return text.lower() if text.isascii() else lower(without_marks(text)).replace("ς", "σ").replace("ı", "i")


def restylings(task: Task, piece: str, wanted: str) -> list[Way]:
    """The changes of case and marks that turn a piece into the wanted text, including none."""
    ways: list[Way] = [(0.0, ())] if piece == wanted else []
    if ways and (len(task.examples) == 1 or not any(map(str.isalpha, piece))):
        return ways
    for casing in _CASINGS:
        step = Recase(casing, task.turkic)
        if step.run(piece) == wanted:
            ways.append((costs.CASINGS[casing] + costs.UNSEEN_EDIT * (piece == wanted), (step,)))
        elif not piece.isascii() and step.run(without_marks(piece)) == wanted:
            ways.append((costs.CASINGS[casing] + costs.UNMARK, (Unmark(), step)))
    if piece != wanted and without_marks(piece) == wanted:
        ways.append((costs.UNMARK, (Unmark(),)))
    return ways


def _matches(text: str, result: str) -> list[tuple[int, int, int]]:
    """The place in each and the length of the longest stretches that they share."""
    places = {character: occurrences(character, text) for character in set(result)}
    found = []
    for target, character in enumerate(result):
        for source in places[character]:
            if source and target and text[source - 1] == result[target - 1]:
                continue
            length, most = 1, min(len(text) - source, len(result) - target)
            while length < most and text[source + length] == result[target + length]:
                length += 1
            found.append((source, target, length))
    return sorted(found, key=lambda match: -match[2])[:MOST_MATCHES]


def _padded(site: Site, result: str) -> Iterator[Site]:
    for left, beside in ((True, result[: site.start][::-1]), (False, result[site.end :])):
        fill = beside[:1]
        count = len(beside) - len(beside.lstrip(fill))
        if fill and ((fill == "0" and left) or (fill in " *._-#" and count > 1)):
            pad = Pad(site.end - site.start + count, fill, left)
            edits = [(cost + costs.PAD, (*steps, pad)) for cost, steps in site.edits]
            start, end = (site.start - count, site.end) if left else (site.start, site.end + count)
            yield Site(start, end, site.column, site.floor, site.cuts, edits, site.taken, shape_varies=True)
