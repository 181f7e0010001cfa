"""The ranked analyses of forms, out of context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from quartum.analysis.arrays import Floats, Ints, best_of_each, spans
from quartum.analysis.candidates import Candidates
from quartum.base.ranking import softmax
from quartum.formats.conllu import Token

KEPT = 16
"""How many guesses are kept for a form, beside its known analyses."""
LEAST_SHARE = 1e-4
LEMMA_GIVEN = 0.3
"""What a given lemma multiplies the odds by that no candidate is right."""
MOST_DOUBT = 0.5
"""The most that those odds can be, against all the candidates', where the language has every class of words."""


@dataclass(frozen=True)
class Pools:
    """The candidates of one form after another."""

    sizes: Ints
    none_odds: Floats
    """For each form, the odds that none of its candidates is right."""
    logits: Floats
    tags: Ints
    lemmas: NDArray[np.object_]
    """Folded."""

    @classmethod
    def of(cls, tokens: Sequence[Token], found: Candidates, logits: Floats, *, of_text: bool) -> tuple[Self, Ints]:
        """The pools, and the place in `found` of each candidate that is kept."""
        form = found.form
        has_lemma = np.array([bool(token.lemma) for token in tokens], bool)
        none_odds = np.where(has_lemma, LEMMA_GIVEN, 1) * np.maximum(found.agreeing, 1e-3)
        if of_text and has_lemma.any():  # An irregular lemma lowers all logits, but one of the tags is still likely.
            all_odds = np.bincount(form, np.exp(logits.clip(-60, 60)), len(tokens))
            none_odds = np.where(has_lemma, np.minimum(none_odds, MOST_DOUBT * all_odds), none_odds)
        is_kept = np.zeros(len(form), bool)
        is_kept[best_of_each(form, logits, KEPT)] = True
        is_kept &= softmax(logits, form, np.zeros(len(tokens))) >= LEAST_SHARE
        is_kept[found.seen] = True
        kept = np.flatnonzero(is_kept)
        lemmas = np.array(found.lemmas.texts, object)[found.lemma[kept]]
        sizes = np.bincount(form[kept], minlength=len(tokens))
        return cls(sizes, none_odds.astype(np.float32), logits[kept], found.tag[kept], lemmas), kept

    @classmethod
    def empty(cls) -> Self:
        ints, floats = np.zeros(0, np.int64), np.zeros(0, np.float32)
        return cls(ints, floats, floats, ints, np.zeros(0, object))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__dataclass_fields__))

    def places(self, forms: Ints) -> tuple[Ints, Ints]:
        """For each candidate of these forms, which of them it is of, and its place."""
        return spans(self.starts[forms], self.sizes[forms])

    def take(self, forms: Ints) -> Self:
        _, places = self.places(forms)
        return type(self)(
            self.sizes[forms], self.none_odds[forms], self.logits[places], self.tags[places], self.lemmas[places]
        )

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def probabilities(self) -> Floats:
        return softmax(self.logits, self.owners, self.none_odds).astype(np.float32)
