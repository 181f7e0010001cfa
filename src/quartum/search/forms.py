"""The other forms of each word, found by the analogies within a collection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.progress import Progress
from quartum.change.index import ChangeIndex
from quartum.change.sorted_words import Pairs
from quartum.formats.strings import PackedStrings
from quartum.search.distribution import compare
from quartum.search.form_model import FormModel, likely_by_spelling, probability
from quartum.search.rows import Rows, multiply
from quartum.search.terms import bare_spelling

LEAST_PROBABILITY = 0.1
MOST_FORMS = 32
MOST_WORDS = 1_000_000
"""Only so many of the commonest terms can be found as another word's form."""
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
    changes: ChangeIndex
    """Of the terms' bare spellings, by the terms' numbers."""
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
        changes, common = ChangeIndex.numbered(map(bare_spelling, islice(vocabulary, MOST_WORDS))), len(contexts)
        blocks = list(_pairs_of_common_terms(changes, vocabulary, common, progress))
        # A pair is mostly found from both of its words, and must count once.
        distinct = np.concatenate([block.compress(block["target"] < common) for block in blocks])
        keys, firsts = np.unique(_pair_keys(distinct), return_index=True)
        distinct = distinct.take(firsts)
        numbers = np.array([distinct["source"], distinct["target"]])
        shares, evidence = compare(numbers, likely_by_spelling(distinct), contexts, frequencies)
        model = FormModel.fit(distinct, evidence, len(vocabulary))
        entries = []
        for block in blocks:
            fitted = block["target"] < common
            places = np.searchsorted(keys, _pair_keys(block.compress(fitted)))
            odds, closeness = model.log_odds(block, fitted), np.full(len(block), np.nan, np.float16)
            odds[fitted] += evidence[places]
            closeness[fitted] = shares[places]
            kept = _likeliest(block, odds)
            entries.append((block["source"][kept], block["target"][kept], probability(odds[kept]), closeness[kept]))
        terms, forms, chances, closeness = map(np.concatenate, zip(*entries, strict=True))
        return cls(changes, model, Rows.from_entries(terms, forms, chances, common), closeness)

    def of(self, terms: Sequence[str], numbers: NDArray[np.int32]) -> Rows:
        """The probabilities of each term's forms. `numbers` are the terms' own, or -1 for those of no document."""
        common = (numbers >= 0) & (numbers < self.table.height)
        chosen = Rows.of(np.append(0, np.cumsum(common)), numbers[common], np.ones(common.sum()))
        listed = multiply(chosen, self.table, len(self.changes))
        rare = np.flatnonzero(~common)
        if not len(rare):
            return listed
        pairs = _relatives(self.changes, (terms[place] for place in rare.tolist()), numbers[rare])
        odds = self.model.log_odds(pairs, False)
        kept = _likeliest(pairs, odds)
        return Rows.from_entries(
            np.append(listed.row_numbers(), rare[pairs["source"][kept]]),
            np.append(listed.columns, pairs["target"][kept]),
            np.append(listed.values, probability(odds[kept])),
            len(terms),
        )

    def reason(self, term: str, number: int, form: int) -> Reason:
        pairs = _relatives(self.changes, [term], np.array([number]))
        (pair,) = pairs[pairs["target"] == form]
        count, examples = self.model.analogies(int(pair["key"]))
        others = [example for example in examples if {*example} != {number, form}]
        closeness = None
        if 0 <= number < self.table.height and form < self.table.height:
            row = slice(*self.table.starts[number : number + 2])
            closeness = float(self.closeness[row][self.table.columns[row] == form][0])
            count -= 1
        return Reason(int(pair["stem"]), count, others[0] if others and count > 0 else None, closeness)


def _relatives(changes: ChangeIndex, terms: Iterable[str], numbers: NDArray[np.integer]) -> Pairs:
    """Each term with the other terms that are spelled like it."""
    pairs = changes.relatives(map(bare_spelling, terms))
    return pairs.compress(pairs["target"] != numbers[pairs["source"]])


def _pairs_of_common_terms(
    changes: ChangeIndex, vocabulary: PackedStrings, common: int, progress: Progress
) -> Iterator[Pairs]:
    """In blocks, of which there is at least one."""
    for start in range(0, max(common, 1), _BLOCK):
        numbers = np.arange(start, min(start + _BLOCK, common))
        block = _relatives(changes, map(vocabulary.__getitem__, numbers.tolist()), numbers)
        block["source"] += start
        progress("Finding word forms", start + len(numbers), common)
        yield block


def _pair_keys(pairs: Pairs) -> NDArray[np.int64]:
    """The same for a pair and its reverse."""
    first, second = pairs["source"].astype(np.int64), pairs["target"]
    return np.asarray(np.minimum(first, second) << 32 | np.maximum(first, second))


def _likeliest(pairs: Pairs, odds: NDArray[np.float64]) -> NDArray[np.intp]:
    """The pairs that stand as forms, term by term and likeliest first."""
    likely = np.flatnonzero(probability(odds) > LEAST_PROBABILITY)
    ranked = likely[np.lexsort((-odds[likely], pairs["source"][likely]))]
    sources = pairs["source"][ranked]
    rank_within_source = np.arange(len(ranked)) - np.searchsorted(sources, sources)
    return ranked[rank_within_source < MOST_FORMS]
