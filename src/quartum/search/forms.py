"""The other forms of each word, found by the analogies within a collection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.formats.strings import PackedStrings
from quartum.progress import Progress
from quartum.search.alternations import Alternations, probability
from quartum.search.distribution import compare
from quartum.search.rows import Rows, multiply
from quartum.search.spellings import PAIR, Pairs, Spellings

LEAST_PROBABILITY = 0.1
MOST_FORMS = 32
_BLOCK = 4096


class Reason(NamedTuple):
    """Why a word is taken for a form of another."""

    stem: int
    analogies: int
    """How many other pairs differ in the same way."""
    example: list[int] | None
    closeness: float | None


@dataclass(frozen=True)
class Forms:
    spellings: Spellings
    alternations: Alternations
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
        spellings, common = Spellings.build(vocabulary), len(contexts)
        pairs = _pairs_of_common_terms(spellings, vocabulary, common, progress)
        judged = pairs["word"] < common
        # A pair is mostly found from both of its words, and must count once.
        ends = np.sort([pairs["query"][judged], pairs["word"][judged]], axis=0).astype(np.int64)
        _, firsts, twins = np.unique(ends[0] * common + ends[1], return_index=True, return_inverse=True)
        distinct = pairs[np.flatnonzero(judged)[firsts]]
        shares, evidence = compare(distinct["query"], distinct["word"], contexts, frequencies)
        alternations = Alternations.fit(distinct, evidence, len(vocabulary))
        odds, closeness = alternations.log_odds(pairs, judged), np.full(len(pairs), np.nan, np.float16)
        odds[judged] += evidence[twins]
        closeness[judged] = shares[twins]
        table, kept = _likeliest(pairs, odds, common)
        return cls(spellings, alternations, table, closeness[kept])

    def of(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The probabilities of each term's forms. `numbers` are the terms' own, or -1 for those of no document."""
        common = (numbers >= 0) & (numbers < self.table.height)
        chosen = Rows.of(np.append(0, np.cumsum(common)), numbers[common], np.ones(common.sum()))
        listed = multiply(chosen, self.table, len(self.spellings.offsets))
        rare = np.flatnonzero(~common)
        if not len(rare):
            return listed
        pairs = self.spellings.pairs((terms[place] for place in rare), numbers[rare])
        guessed, _ = _likeliest(pairs, self.alternations.log_odds(pairs, False), len(rare))
        return Rows.from_entries(
            np.append(listed.row_numbers(), rare[guessed.row_numbers()]),
            np.append(listed.columns, guessed.columns),
            np.append(listed.values, guessed.values),
            len(terms),
        )

    def reason(self, term: str, number: int, form: int) -> Reason:
        pairs = self.spellings.pairs([term], np.array([number]))
        (pair,) = pairs[pairs["word"] == form]
        count, examples = self.alternations.analogies(int(pair["alternation"]))
        others = [example for example in examples if {*example} != {number, form}]
        closeness = None
        if 0 <= number < self.table.height and form < self.table.height:
            row = slice(*self.table.starts[number : number + 2])
            closeness = float(self.closeness[row][self.table.columns[row] == form][0])
            count -= 1
        return Reason(int(pair["stem"]), count, others[0] if others and count > 0 else None, closeness)


def _pairs_of_common_terms(spellings: Spellings, vocabulary: PackedStrings, common: int, progress: Progress) -> Pairs:
    blocks = [np.zeros(0, PAIR)]
    for start in range(0, common, _BLOCK):
        progress("Finding word forms", start, common)
        numbers = np.arange(start, min(start + _BLOCK, common))
        blocks.append(spellings.pairs(map(vocabulary.__getitem__, numbers.tolist()), numbers))
        blocks[-1]["query"] += start
    progress("Finding word forms", common, common)
    return np.concatenate(blocks)


def _likeliest(pairs: Pairs, odds: NDArray[np.float64], height: int) -> tuple[Rows, NDArray[np.intp]]:
    """A row of forms for each query, and the pairs that they came from."""
    chances = probability(odds)
    likely = np.flatnonzero(chances > LEAST_PROBABILITY)
    ranked = likely[np.lexsort((-chances[likely], pairs["query"][likely]))]
    queries = pairs["query"][ranked]
    kept = ranked[np.arange(len(ranked)) - np.searchsorted(queries, queries) < MOST_FORMS]
    return Rows.from_entries(pairs["query"][kept], pairs["word"][kept], chances[kept], height), kept
