"""The other forms of each word, found by the analogies within a collection."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.change.index import ChangeIndex
from quartum.formats.strings import PackedStrings
from quartum.search.form_learning import learn_forms, likeliest, relatives
from quartum.search.form_model import FormModel
from quartum.search.lookup import Lookup, fingerprints, spread
from quartum.search.rows import Rows
from quartum.search.spelling import loose_spelling
from quartum.search.terms import bare_spelling

MOST_WORDS = 1_000_000
"""Only so many of the commonest terms can be found as another word's form."""
SUREST_FORM = 0.999
"""Only a variant has the probability 1."""

Entries = tuple[NDArray[np.integer], NDArray[np.integer], NDArray[np.floating]]
"""The places of terms in a query, the numbers of other terms, and the probabilities that they are forms."""


class Reason(NamedTuple):
    """Why a word is taken for a form of another."""

    stem: int
    analogies: int
    """How many other pairs differ in the same way."""
    example: list[int] | None
    closeness: float | None


@dataclass(frozen=True)
class Forms:
    spellings: Lookup
    """The terms' loose spellings, by the terms' numbers."""
    changes: ChangeIndex
    """Of their bare spellings."""
    model: FormModel
    table: Rows
    """For each common term, the probability of each of its forms. Those of other terms are worked out when asked."""
    closeness: NDArray[np.float16]
    """Beside each probability, the share of random pairs whose passages are less alike; NaN for a rare form."""

    @classmethod
    def learn(
        cls,
        vocabulary: PackedStrings,
        contexts: NDArray[np.float32],
        frequencies: NDArray[np.int64],
        progress: Progress,
    ) -> Self:
        changes = ChangeIndex.numbered(map(bare_spelling, islice(vocabulary, MOST_WORDS)))
        spellings = Lookup.of(map(loose_spelling, vocabulary))
        return cls(spellings, changes, *learn_forms(changes, contexts, frequencies, progress))

    def with_words(self, vocabulary: PackedStrings) -> Self:
        """For a vocabulary that has grown at its end. The new terms are judged by their spelling alone."""
        added = [vocabulary[number] for number in range(len(self.spellings), len(vocabulary))]
        if not added:
            return self
        bare = list(map(bare_spelling, added[: MOST_WORDS - len(self.changes)]))
        changes, table = self.changes.extended(bare), self.table
        pairs = relatives(changes, bare)
        pairs = pairs.compress(pairs["target"] < table.height)
        chances = self.model.standing(pairs, self.model.log_odds(pairs, False))
        kept = likeliest(pairs["target"], chances)
        # Each joins the end of its common term's row.
        terms, forms = pairs["target"][kept], pairs["source"][kept] + len(self.changes)
        ends = table.starts[terms + 1]
        starts = table.starts + np.searchsorted(terms, np.arange(table.height + 1))
        return replace(
            self,
            spellings=self.spellings.extended(map(loose_spelling, added)),
            changes=changes,
            table=Rows.of(starts, np.insert(table.columns, ends, forms), np.insert(table.values, ends, chances[kept])),
            closeness=np.insert(self.closeness, ends, np.nan),
        )

    def without(self, gone: NDArray[np.bool_]) -> Self:
        """With no trace of how some terms were spelled."""
        changes = self.changes.without(gone[: len(self.changes)])
        return replace(self, spellings=self.spellings.without(gone), changes=changes)

    def variants(self, term: str) -> list[int]:
        """The numbers of the terms that have its loose spelling, with its own if it has one."""
        variants: list[int] = self.spellings.find(fingerprints([loose_spelling(term)]))[1].tolist()
        return variants

    def of(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The probabilities of each term's forms and variants. `numbers` are the terms' own, or -1 for new words."""
        is_common = (numbers >= 0) & (numbers < self.table.height)
        common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common)
        found = [self._in_table(common, numbers[common])]
        if len(rare):
            found.append(self._by_spelling(rare, terms, numbers))
        found = [(places, forms, np.minimum(chances, SUREST_FORM)) for places, forms, chances in found]
        found.append(self._variants(terms, numbers))
        places, forms, chances = map(np.concatenate, zip(*found, strict=True))
        return Rows.from_entries(places, forms, chances, len(terms))

    def reason(self, term: str, number: int, form: int) -> Reason:
        """For a form or a variant that `of` gives."""
        if form in self.variants(term):
            return Reason(len(term), 0, None, None)
        # Among many like words, a pair may be within reach from only one of its two, so the others are left out.
        (pair,) = ChangeIndex.numbered([self.changes.word(form)]).relatives([bare_spelling(term)])
        count, examples = self.model.analogies(int(pair["key"]))
        others = [example for example in examples if {*example} != {number, form}]
        closeness = None
        if 0 <= number < self.table.height and form < self.table.height:
            row = slice(*self.table.starts[number : number + 2])
            closeness = float(self.closeness[row][self.table.columns[row] == form][0])
            count -= 1
        return Reason(int(pair["stem"]), count, others[0] if others and count > 0 else None, closeness)

    def _in_table(self, places: NDArray[np.intp], numbers: NDArray[np.int32]) -> Entries:
        rows, at = spread(self.table.starts[numbers], self.table.starts[numbers + 1])
        return places[rows], self.table.columns[at], self.table.values[at]

    def _by_spelling(self, places: NDArray[np.intp], terms: Sequence[str], numbers: NDArray[np.int32]) -> Entries:
        pairs = relatives(self.changes, (bare_spelling(terms[place]) for place in places.tolist()))
        owners = places[pairs["source"]]
        chances = self.model.chances(pairs, numbers[owners] < 0, len(self.changes))
        kept = likeliest(owners, chances)
        return owners[kept], pairs["target"][kept], chances[kept]

    def _variants(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Entries:
        known, keys = numbers >= 0, np.empty(len(terms), np.uint64)
        keys[known] = self.spellings.keys[numbers[known]]
        keys[~known] = fingerprints(loose_spelling(terms[place]) for place in np.flatnonzero(~known).tolist())
        places, variants = self.spellings.find(keys)
        others = variants != numbers[places]
        return places[others], variants[others], np.ones(np.count_nonzero(others))
