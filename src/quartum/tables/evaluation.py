"""How far to trust `fill` on a table: hide forms that it knows, fill them, and compare."""

import random
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.language.entries import Entry
from quartum.language.features import cell_key
from quartum.language.filling import fill
from quartum.language.model import Language
from quartum.language.words import Word

ROUNDS = 10  # Each hides a tenth, so that the rest teaches nearly as much as the whole.
ENOUGH = 2000  # Trials that place the accuracy within about two points.


class Trial(NamedTuple):
    """One hidden cell and what was predicted for it. Where nothing was, the guess is empty and its confidence 0."""

    lemma: str
    features: str
    form: str
    guess: str
    confidence: float
    right: bool


def hide_and_fill(
    entries: Iterable[Entry],
    *,
    language: Language | None = None,
    attested: Container[str] | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> list[Trial]:
    """A trial for each hidden cell. Its variants and repeats are hidden together, and any of them is a right answer."""
    cells: dict[tuple[Word, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.form:
            cells[entry.word.tidied(), cell_key(entry.features)].append(entry)
    if len(cells) < 2:
        raise QuartumError("the table has too few forms to hide any. Add some.")
    known = list(cells.values())
    order = random.Random(seed).sample(range(len(known)), len(known))
    trials: list[Trial] = []
    for turn in range(ROUNDS):
        progress("Hiding cells", len(trials), min(ENOUGH, len(known)))
        still_needed = ENOUGH - len(trials)
        hidden = order[turn::ROUNDS][:still_needed]
        if not hidden:
            break
        not_hidden = sorted(set(order).difference(hidden))
        shown = [entry for index in not_hidden for entry in known[index]]
        gaps = [known[index][0]._replace(form="") for index in hidden]
        guesses = fill([*shown, *gaps], language=language, attested=attested)[len(shown) :]
        for index, guess in zip(hidden, guesses, strict=True):
            form, confidence = (guess.form, guess.confidence) if guess else ("", 0.0)
            right = any(_nfc(entry.form) == form for entry in known[index])
            trials.append(Trial(*known[index][0], form, confidence, right))
    return trials


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
