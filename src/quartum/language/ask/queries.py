"""The gaps to ask about, each with today's guess and a reason."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.language.ask.influence import Influence
from quartum.language.ask.planning import Pick, plan
from quartum.language.entries import Entry, Inflection, OfWord
from quartum.language.grid import Grid, Place
from quartum.language.grid_filling import guess_gaps
from quartum.language.inflecting import GIVEN
from quartum.language.model import Language
from quartum.language.words import Attributes

WEIGHED_GAPS = 5000
"""In a larger table, only so many of the most doubtful gaps are asked about or counted as helped."""
WORTH_NAMING = 0.5
"""A reason names the gaps that an answer helps if it is expected to set so many right."""


@dataclass(frozen=True, slots=True)
class Query(OfWord):
    """A gap that is worth asking about."""

    lemma: str
    features: str
    guess: str
    """Empty if nothing supports a form."""
    confidence: float
    gain: float
    """How many fewer wrong guesses to expect, this one included, once it is answered as well as the earlier queries."""
    reason: str
    attributes: Attributes = field(default=(), kw_only=True)
    sense: str = field(default="", kw_only=True)


def ask(
    entries: Iterable[Entry], *, top: int = 20, language: Language | None = None, progress: Progress = silent
) -> list[Query]:
    """The gaps whose answers would most improve the guesses for all the others, the most useful first."""
    if not isinstance(top, int) or top < 1:
        raise QuartumError(f"top is {top!r}, but it must be a whole number from 1.")
    grid = Grid(entries)
    guesses = guess_gaps(grid, language, progress)
    confidence = {gap: guesses[gap].confidence if gap in guesses else 0.0 for gap in grid.gaps}
    unknown = (gap for gap in grid.gaps if confidence[gap] < 1 or not guesses[gap].reason.startswith(GIVEN))
    gaps = sorted(sorted(unknown, key=confidence.__getitem__)[: max(top, WEIGHED_GAPS)])
    queries: list[Query] = []
    known_words = {place.word for place in grid.forms}
    for pick in plan(Influence(grid, guesses, gaps), top) if gaps else ():
        gap = gaps[pick.gap]
        entry, guess = grid.gaps[gap], guesses.get(gap)
        reason = f"{_doubt(grid, gap, guess, gap.word in known_words)}{_help(pick)}"
        form, gain = guess.form if guess else "", sum(pick[1:])
        lemma, attributes, sense = entry.word
        query = Query(lemma, entry.features, form, confidence[gap], gain, reason, attributes=attributes, sense=sense)
        queries.append(query)
        progress("Choosing", len(queries), min(top, len(gaps)))
    return queries


def _doubt(grid: Grid, gap: Place, guess: Inflection | None, word_is_known: bool) -> str:
    """Why the gap's own guess is in doubt."""
    examples = grid.cell_sizes[gap.cell]
    if not examples and not (guess and guess.confidence >= 0.5):
        return "no word has this cell yet"
    if guess is None:
        return "nothing supports a form"
    if guess.alternatives and guess.alternatives[0][1] >= 0.1:
        return f"it may also be {guess.alternatives[0][0]}"
    if 0 < examples <= 2:
        return "only one word has this cell" if examples == 1 else "only two words have this cell"
    if not word_is_known:
        return "the word has no form yet"
    return "the guess is doubtful" if guess.confidence < 0.9 else "it would confirm the guess"


def _help(pick: Pick) -> str:
    parts = {"of this word": pick.in_word, "in this cell": pick.in_cell, "elsewhere": pick.elsewhere}
    named = sorted((part for part in parts.items() if part[1] >= WORTH_NAMING), key=lambda part: -part[1])
    if not named:
        return ""
    (where, gain), *others = named
    first = f"{max(1, round(gain))} more {'gap' if gain < 1.5 else 'gaps'} {where}"
    return "; may set right about " + ", ".join([first, *(f"{max(1, round(n))} {place}" for place, n in others)])
