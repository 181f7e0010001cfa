"""A change of marks, carried over to another letter: from a : ä to u : ü."""

import unicodedata
from functools import lru_cache

from quartum.base.sources import Candidate, Equation, Pool
from quartum.change.alignment import align
from quartum.form.vowels import BACK, VOWEL, vowel_bits
from quartum.solving.views.view import Solve, carry_back, partner_first
from quartum.text.marks import base_letter, likeness, split_marks, without_marks

TRUST = 0.9
TRUST_BESIDE_AFFIXES = 0.6
"""Where more than marks changes, they mark an inflection, and many words of the language do not take them."""
ALIKE = 0.45
"""Letters this alike in the marks that they take are of one class, as the vowels are."""
MOST_CHANGES = 4


def by_marks(equation: Equation, solve: Solve) -> Pool:
    """A takes the marks of B, and C the same on the letters that answer to A's. What is left is solved as it stands."""
    a, b, c = partner_first(equation, without_marks)
    if a != b == without_marks(a) and c != without_marks(c) and not _changes_an_ending(a, b, c):
        return [Candidate(without_marks(c), "form", TRUST, None, "In both pairs, the letters lose their marks.")]
    aligned = align(without_marks(a), without_marks(b))
    changed = [(i + at, b[j + at]) for i, j, size in aligned for at in range(size) if a[i + at] != b[j + at]]
    if not 0 < len(changed) <= MOST_CHANGES:
        return []
    marked_a, marked_c, notes = list(a), list(c), []
    has_affixes = without_marks(a) != without_marks(b)
    for at, letter in changed:
        marked_a[at] = letter
        if (place := _counterpart(a, at, c)) is None:
            continue
        if has_affixes and _is_fronted_already(c[place], a[at], letter):
            notes.append(f'"{a[at]}" becomes the front vowel "{letter}", and "{c[place]}" is one already')
        elif marked := _remark(c[place], a[at], letter):
            marked_c[place] = marked
            notes.append(f'"{c[place]}" becomes "{marked}" as "{a[at]}" becomes "{letter}"')
    if not notes:
        return []
    inner = ("".join(marked_a), b, "".join(marked_c))
    exact = [one for one in solve([inner])[0] if one.kind != "guess"]
    return carry_back(inner, exact, str, TRUST_BESIDE_AFFIXES ** len(notes) if has_affixes else TRUST, ", ".join(notes))


@lru_cache(10_000)
def _is_fronted_already(letter: str, old: str, new: str) -> bool:
    """Whether the marks turn a back vowel into a front one, as an umlaut does, and so have nothing to do here."""
    backness = [vowel_bits(one) & (VOWEL | BACK) for one in (old, new, letter)]
    return backness == [VOWEL | BACK, VOWEL, VOWEL]


def _changes_an_ending(a: str, b: str, c: str) -> bool:
    """Whether just a last letter that A and C share changes, while C's other marks are on another class of letters."""
    others = (letter for letter in c[:-1] if letter != base_letter(letter))
    return a[:-1] == b[:-1] and a[-1] == c[-1] and not any(_is_alike(letter, b[-1]) for letter in others)


def _counterpart(a: str, at: int, c: str) -> int | None:
    """The letter of C that stands as A's does: in the same run of its class, as the same syllable's vowel is.

    Runs are counted from the end of the word, unless A's is nearer to the start.
    """
    runs_of_a, runs_of_c = (_runs(term, base_letter(a[at])) for term in (a, c))
    if not runs_of_c:
        return None
    index = next(index for index, run in enumerate(runs_of_a) if at in run)
    from_end = len(runs_of_a) - 1 - index
    run = runs_of_c[min(index, len(runs_of_c) - 1) if index < from_end - 1 else max(0, len(runs_of_c) - 1 - from_end)]
    return run[min(at - runs_of_a[index][0], len(run) - 1)]


def _runs(term: str, model: str) -> list[list[int]]:
    """The places of the letters of the model's class. Letters in a row are one run, unless each is a syllable."""
    places = [at for at, letter in enumerate(term) if _is_alike(letter, model)]
    if model.lower() == model.upper():
        return [[at] for at in places]
    runs: list[list[int]] = []
    for at in places:
        if not runs or runs[-1][-1] != at - 1:
            runs.append([])
        runs[-1].append(at)
    return runs


@lru_cache(10_000)
def _is_alike(letter: str, model: str) -> bool:
    return base_letter(letter) == model or likeness(base_letter(letter), model) >= ALIKE


def _remark(letter: str, old: str, new: str) -> str | None:
    """The letter with the marks that `old` loses and gains as it becomes `new`; None if that makes no one letter."""
    (base, marks), before, after = split_marks(letter), set(split_marks(old)[1]), split_marks(new)[1]
    lost, gained = before.difference(after), [mark for mark in after if mark not in before]
    if not lost <= set(marks) or not set(marks).isdisjoint(gained):
        return None
    marked = unicodedata.normalize("NFC", "".join([base, *(mark for mark in marks if mark not in lost), *gained]))
    return marked if len(marked) == 1 else None
