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
    in_text, in_result = classes(text), classes(result)
    numbers = NUMBER.spans(text)
    for source, target, length in _matches(folded(text), folded(result)):
        breaks = [
            offset
            for offset in range(length + 1)
            if offset in (0, length)
            or not is_inside_token(in_text, source + offset)
            or not is_inside_token(in_result, target + offset)
        ]
        spans = list(combinations(dict.fromkeys(breaks[:EDGE_BREAKS] + breaks[-EDGE_BREAKS:]), 2))
        # An initial may be followed by the word's second letter by chance.
        spans += [(0, 1)] * (breaks[1] > 1 and not is_inside_token(in_text, source))
        for first, last in spans:
            start, end, at = source + first, source + last, target + first
            piece = text[start:end]
            inside = is_inside_token(in_text, start) + is_inside_token(in_text, end)
            glued = is_inside_token(in_result, at) or is_inside_token(in_result, target + last)
            stray_letters = inside == 2 and glued and len(piece) < 3 and piece.isalpha()
            if stray_letters or piece != piece.strip():
                continue
            if edits := restylings(task, piece, result[at : target + last]):
                is_whole, is_initial = len(piece) == len(text), len(piece) == 1 and inside == 1
                floor = 0.0 if is_whole else costs.WORD + inside * (costs.FIRST_CHARACTER if is_initial else 1.2)
                cuts = partial(cutter.cuts, start, end)
                # A word is often cut short, but seldom entered in its middle; and a number is seldom cut at all.
                splits = is_inside_token(in_text, start) + (inside == 2 or in_text[end - 1 : end + 1] == "99")
                splits += any(left < start < right for left, right in numbers) and not inside
                edits = [(cost + costs.SPLIT_TOKEN * splits, steps) for cost, steps in edits]
                site = Site(at, target + last, column, floor, cuts, edits, (start, end))
                yield site
                if not inside:
                    yield from _padded(site, result)
    if text != text.strip():
        yield from (Site(at, at + len(text), column, 0.0, uncut, uncut()) for at in occurrences(text, result))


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
