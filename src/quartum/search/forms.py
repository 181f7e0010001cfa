"""The other forms of each word, found by the analogies within a collection."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.formats.strings import PackedStrings
from quartum.progress import Progress
from quartum.search.alternations import Alternations, probability, surest
from quartum.search.distribution import compare
from quartum.search.rows import Rows, multiply
from quartum.search.spellings import Pairs, Spellings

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
        blocks = list(_pairs_of_common_terms(spellings, vocabulary, common, progress))
        # A pair is mostly found from both of its words, and must count once.
        judged = np.concatenate([block[block["word"] < common] for block in blocks])
        keys, firsts = np.unique(_pair_keys(judged), return_index=True)
        judged = judged[firsts]
        shares, evidence = compare(np.array([judged["query"], judged["word"]]), surest(judged), contexts, frequencies)
        alternations = Alternations.fit(judged, evidence, len(vocabulary))
        entries = []
        for block in blocks:
            counted = block["word"] < common
            places = np.searchsorted(keys, _pair_keys(block[counted]))
            odds, closeness = alternations.log_odds(block, counted), np.full(len(block), np.nan, np.float16)
            odds[counted] += evidence[places]
            closeness[counted] = shares[places]
            kept = _likeliest(block, odds)
            entries.append((block["query"][kept], block["word"][kept], probability(odds[kept]), closeness[kept]))
        terms, forms, chances, closeness = map(np.concatenate, zip(*entries, strict=True))
        return cls(spellings, alternations, Rows.from_entries(terms, forms, chances, common), closeness)

    def of(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The probabilities of each term's forms. `numbers` are the terms' own, or -1 for those of no document."""
        common = (numbers >= 0) & (numbers < self.table.height)
        chosen = Rows.of(np.append(0, np.cumsum(common)), numbers[common], np.ones(common.sum()))
        listed = multiply(chosen, self.table, len(self.spellings.offsets))
        rare = np.flatnonzero(~common)
        if not len(rare):
            return listed
        pairs = self.spellings.pairs((terms[place] for place in rare.tolist()), numbers[rare])
        odds = self.alternations.log_odds(pairs, False)
        kept = _likeliest(pairs, odds)
        return Rows.from_entries(
            np.append(listed.row_numbers(), rare[pairs["query"][kept]]),
            np.append(listed.columns, pairs["word"][kept]),
            np.append(listed.values, probability(odds[kept])),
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


def _pairs_of_common_terms(
    spellings: Spellings, vocabulary: PackedStrings, common: int, progress: Progress
) -> Iterator[Pairs]:
    """In blocks, of which there is at least one."""
    for start in range(0, max(common, 1), _BLOCK):
        numbers = np.arange(start, min(start + _BLOCK, common))
        block = spellings.pairs(map(vocabulary.__getitem__, numbers.tolist()), numbers)
        block["query"] += start
        progress("Finding word forms", start + len(numbers), common)
        yield block


def _pair_keys(pairs: Pairs) -> NDArray[np.int64]:
    """The same for a pair and its reverse."""
    first, second = pairs["query"].astype(np.int64), pairs["word"]
    return np.asarray(np.minimum(first, second) << 32 | np.maximum(first, second))


def _likeliest(pairs: Pairs, odds: NDArray[np.float64]) -> NDArray[np.intp]:
    """The pairs that stand as forms, query by query and likeliest first."""
    likely = np.flatnonzero(probability(odds) > LEAST_PROBABILITY)
    ranked = likely[np.lexsort((-odds[likely], pairs["query"][likely]))]
    queries = pairs["query"][ranked]
    return ranked[np.arange(len(ranked)) - np.searchsorted(queries, queries) < MOST_FORMS]
