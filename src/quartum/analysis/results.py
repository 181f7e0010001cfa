"""Analyses as callers get them, made from the ranked candidates only when they are asked for."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quartum.analysis.arrays import Floats, Ints, best_of_each
from quartum.analysis.model import Model
from quartum.analysis.pools import Pools
from quartum.formats.conllu import Token
from quartum.language.entries import OfWord
from quartum.language.words import Attributes

LEAST_CONFIDENCE = 0.01
"""Less likely analyses are not listed."""
LEAST_FROM_TABLE = 0.2
"""A table has only some classes of words, so a less likely lemma is taken for a word of another, and not written."""


@dataclass(frozen=True, slots=True)
class Analysis(OfWord):
    """One way to read a form."""

    form: str
    lemma: str
    features: str
    upos: str
    confidence: float
    """The chance that the lemma and the features are both right."""
    reason: str
    attributes: Attributes = field(default=(), kw_only=True)
    sense: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Ranked:
    """Some tokens with the probability of each of their candidates."""

    model: Model
    tokens: list[Token]
    pools: Pools
    probabilities: Floats

    def analyses(self, number: int, top: int | None) -> list[Analysis]:
        """Those of one token, likeliest first. What it was given stays as it was written."""
        form, given_lemma, given_features, given_upos = self.tokens[number]
        if self.model.stands_for_itself(form):
            reason = "no word, so it stands for itself"
            return [Analysis(form, given_lemma or form, given_features, given_upos, 1.0, reason)] if form else []
        lexicon, start = self.model.lexicon, int(self.pools.starts[number])
        span = slice(start, start + int(self.pools.sizes[number]))
        shares: dict[tuple[str, str, str], float] = defaultdict(float)
        tags: dict[tuple[str, str, str], int] = {}
        columns = (self.probabilities[span].tolist(), self.pools.lemmas[span].tolist(), self.pools.tags[span].tolist())
        for share, lemma, tag in sorted(zip(*columns, strict=True), reverse=True):
            if share < LEAST_CONFIDENCE / 10:
                break
            upos, features, _ = lexicon.tags.all[tag]
            key = (given_lemma or lexicon.spell(lemma, tag, form), given_features or features, given_upos or upos)
            shares[key] += share
            tags.setdefault(key, tag)
        found = []
        for key in sorted(shares, key=lambda key: -shares[key])[:top]:
            if shares[key] >= LEAST_CONFIDENCE:
                reason, words = self.model.explain(form, key[0], tags[key])
                share = min(1.0, shares[key]) / len(words)
                for lemma, attributes, sense in words:
                    named = (form, given_lemma or lemma, *key[1:])
                    found.append(Analysis(*named, share, reason, attributes=attributes, sense=sense))
        return sorted(found, key=lambda one: -one.confidence)[:top]

    def columns(self, min_confidence: float) -> list[tuple[str, str]]:
        """The lemma and features of each token's best analysis. Each is empty if, taken alone, it is too unlikely."""
        pools, model, lexicon = self.pools, self.model, self.model.lexicon
        best = best_of_each(pools.owners, self.probabilities, 1)
        is_word = self._share_of_best(pools.lemmas, best) >= (0 if model.usage else LEAST_FROM_TABLE)
        has_lemma, has_features = (
            (is_word & (self._share_of_best(part, best) >= min_confidence)).tolist()
            for part in (pools.lemmas, lexicon.tags.bundles[pools.tags])
        )
        columns = [("", "")] * len(self.tokens)
        chosen = (part[best].tolist() for part in (pools.owners, pools.lemmas, pools.tags))
        for number, lemma, tag, with_lemma, with_features in zip(*chosen, has_lemma, has_features, strict=True):
            spelled = lexicon.spell(lemma, tag, self.tokens[number].form) if with_lemma else ""
            columns[number] = (spelled, lexicon.tags.all[tag].features if with_features else "")
        return [
            (token.form, "") if model.stands_for_itself(token.form) else found
            for token, found in zip(self.tokens, columns, strict=True)
        ]

    def _share_of_best(self, part: NDArray[Any], best: Ints) -> NDArray[Any]:
        """For each token with candidates, the probability of all those that have this part as its `best` one has."""
        sizes = self.pools.sizes
        is_same = part == np.repeat(part[best], sizes[sizes > 0])
        return np.bincount(self.pools.owners, self.probabilities * is_same, len(sizes))[sizes > 0]


class Filled(NamedTuple):
    """One sentence as CoNLL-U."""

    text: str
    empty: int
    left_empty: int
    """How many of its lemmas were empty, and how many still are."""
    ranked: Ranked
    span: range
    """Its tokens' numbers in `ranked`."""
