"""How an equation is solved by form: the tiers, their order and their thresholds.

Each tier in turn may offer answers, and may settle the equation, which spares it the later tiers. The likeliest answer
that was offered wins. The loop in `native/form/cascade.cpp` carries this out, and decides nothing itself.
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple


@dataclass(frozen=True)
class Unchanged:
    """Where A is B, the answer is C, and the reverse. That is certain, and settles it."""


@dataclass(frozen=True)
class WholeCopy:
    """A whole term is repeated, mirrored, or doubled character by character. That settles it."""

    least_length: int = 3
    """A shorter term may recur by chance, so `Exact` weighs its copy against the other solutions."""
    first_ideograph: int = 0x3400
    """From this code point up, one symbol is long enough: an ideograph, a picture, a word or an item."""
    confidence: float = 0.99


@dataclass(frozen=True)
class WordByWord:
    """Phrases of as many words each go through the tiers for words, and get the product of their probabilities.

    That settles it if every word's answer is a commutation. Otherwise it is offered as a guess.

    The product takes each word to be as irregular as any in a language. But the more changed words all have an exact
    solution, the likelier it is that the phrase is an exact analogy, where a word can only lose to another solution.
    So the two cases are mixed by their odds, if at least two words change. `recipes/phrases.py` fits those odds.
    """

    even_odds_at: float = 3.7
    """With this many changed words, the phrase is as likely an exact analogy as not."""
    odds_per_word: float = 2.2
    """Each further one multiplies the odds by this."""


@dataclass(frozen=True)
class SingleEdit:
    """The one solution that replaces a single stretch. The `gate` ranker gives its probability and that of a rival."""

    rival_odds: float = 0.2
    """It is offered, and settles the equation, if a rival is at most this many times as likely."""


class Search(NamedTuple):
    """How far to search the lattice of positions in A, B and C. A solution's degree is its number of pieces."""

    solutions: int
    extra_degrees: int
    """Above the least degree that has a solution."""
    steps: int
    """Ends the search on repetitive terms, whose many paths spell few solutions."""


BY_SYMBOLS = Search(solutions=24, extra_degrees=1, steps=20_000)
BY_WORDS = Search(solutions=8, extra_degrees=1, steps=2000)
"""In a phrase, the solutions that move whole words could be missed among the many that cut them."""


@dataclass(frozen=True)
class Exact:
    """Solutions by commutation and copies. The `exact` ranker shares the probability among them and "none of these"."""

    by_symbols: Search = BY_SYMBOLS
    by_words: Search = BY_WORDS
    likely_odds: float = 0.005
    """The extra degrees are searched only if no solution of the least is this many times as likely as none."""
    enough: float = 0.002
    """An answer this likely settles it. After a tier that may guess, it must reach `Guesses.least_beside_exact`."""


@dataclass(frozen=True)
class Guesses:
    """The change from A to B, made to C though it does not quite fit.

    The `guess` ranker shares among them the probability that no exact candidate is right.
    """

    share_beside_exact: float = 0.15
    """Where there are exact candidates, a guess keeps this share of its probability."""
    least_beside_exact: float = 0.04
    """And any guess must then be likelier than this. It is the solver's floor for junk, so that a guess which would be
    dropped never takes the place of an exact solution."""


@dataclass(frozen=True)
class PickedGuess(Guesses):
    """The one guess that the `picker` likes best of those in `ways.py`, from one look at the change and at C.

    That costs a tenth of making and ranking every guess. It settles the equation.
    """


@dataclass(frozen=True)
class AnyDegree:
    """Solutions of any degree, with probability 0, where too few answers were offered for the list that is wanted."""

    steps_each: int = 4000


Tier = Unchanged | WholeCopy | WordByWord | SingleEdit | Exact | PickedGuess | Guesses | AnyDegree


class Cascade(NamedTuple):
    words: tuple[Tier, ...]
    phrases: tuple[Tier, ...]
    """For equations with a space in B or C."""

    def tiers_for(self, b: str, c: str) -> tuple[Tier, ...]:
        return self.phrases if " " in b or " " in c else self.words


BEST = Cascade(
    words=(Unchanged(), WholeCopy(), SingleEdit(), Exact(), PickedGuess()),
    phrases=(Unchanged(), WholeCopy(), WordByWord(), Exact(likely_odds=inf, enough=0.04), Guesses()),
)
"""Finds the answer. The cheap tiers come first, so a plain equation pays for little more than reading its terms."""

_EVERYTHING = (Exact(likely_odds=inf, enough=inf), Guesses(least_beside_exact=0.002), AnyDegree())
ALTERNATIVES = Cascade(words=_EVERYTHING, phrases=_EVERYTHING)
"""Lists its rivals. No tier settles, so every candidate is weighed."""
