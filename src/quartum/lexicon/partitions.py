"""Cut a search for clusters into partitions, run them anywhere, and keep time and memory within bounds."""

import random
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass

from quartum.base.checks import require_at_least
from quartum.base.errors import QuartumError
from quartum.base.parallel import ordered_map
from quartum.base.progress import Progress
from quartum.lexicon.packed import Packed
from quartum.lexicon.rounds import FLOORS, LARGEST_INT, Round
from quartum.lexicon.vocabulary import Vocabulary

MAX_GROUP = 32_768
"""Of more ratios with one count difference and one distance, those of the commonest words are compared."""
LISTING_STEPS, LISTING_STEPS_PER_CLUSTER = 100_000_000, 100_000
"""Listing all the clusters of such ratios may take this many steps, and so many more for each cluster allowed."""
MAX_ANAGRAM_RATIOS = 2_000_000
MAX_COMPARISONS = 200_000_000_000
MAX_FOUND_RATIOS = 100_000_000

WORK_PER_PARTITION = 10_000_000
SAMPLES, OUTLIERS = 64, 2
_REMEDY = "Raise --min-size, or keep fewer with --top N or --most-frequent N."


def default_overlap(words: int) -> int:
    """The default `max_overlap` for so many words: lower for a long list, where thousands of groups would reach it."""
    return min(max(1_000_000 // max(words, 1), 100), 10_000)


@dataclass(frozen=True)
class Search:
    vocabulary: Vocabulary
    min_size: int
    max_overlap: int
    focus: int | None = None

    def __post_init__(self) -> None:
        require_at_least("min_size", self.min_size, 2)
        require_at_least("max_overlap", self.max_overlap, 1)

    def run(self, top: int | None, executor: Executor | None, progress: Progress) -> Packed:
        """Clusters in no useful order, among which are the `top` largest."""
        if top is not None:
            require_at_least("top", top, 1)
        # No group of ratios is much larger than that of the anagrams, so this bounds them all.
        if self.vocabulary.index.count_anagram_ratios() > MAX_ANAGRAM_RATIOS:
            raise QuartumError(
                f"the list has more than {MAX_ANAGRAM_RATIOS:,} ratios of anagrams. Keep fewer with --most-frequent N."
            )
        found = Packed.empty()
        if top is None or self.focus is not None:
            return self._run_round(Round.between(self.min_size), found, top, executor, progress)
        round_: Round | None = Round.between(max(FLOORS[0], self.min_size))
        while round_:
            found = self._run_round(round_, found, top, executor, progress)
            round_ = round_.following(self._least_wanted(found, top))
        return found

    def _run_round(
        self, round_: Round, earlier: Packed, top: int | None, executor: Executor | None, progress: Progress
    ) -> Packed:
        """The earlier clusters and those of this round; with `top`, only the largest of them."""
        count = self._count_partitions(round_)
        parts, clusters, ratios = [earlier], 0, 0
        # Each is read as it is sent, and so knows the largest clusters up to then.
        partitions = ((place, count, round_, self._least_wanted(parts[0], top)) for place in range(count))
        with closing(ordered_map(self._search, partitions, executor)) as results:
            for done, part in enumerate(results, 1):
                parts.append(part)
                clusters, ratios = clusters + len(part), ratios + len(part.ratios)
                if top is not None and (clusters > top or done == count):
                    parts = [_largest(parts, top)]
                    clusters, ratios = 0, len(parts[0].ratios)
                # Partitions are random samples, so a few of them predict the whole.
                can_predict = top is None and done >= count / 50 + 2
                predicted = ratios * count / done if can_predict else 0
                if max(ratios, predicted / 2) > MAX_FOUND_RATIOS:
                    raise QuartumError(f"the clusters would hold more than {MAX_FOUND_RATIOS:,} ratios. {_REMEDY}")
                progress("Partitions", done, count)
        return Packed.join(parts)

    def _least_wanted(self, largest: Packed, top: int | None) -> int:
        """No smaller cluster can be among the `top`. `largest` is in order of size."""
        return int(largest.sizes[-1]) if len(largest) == top else min(self.min_size, LARGEST_INT)

    def _search(self, partition: tuple[int, int, Round, int]) -> Packed:
        place, count, round_, least_wanted = partition
        min_size, max_overlap = min(self.min_size, LARGEST_INT), min(self.max_overlap, LARGEST_INT)
        max_steps = LISTING_STEPS + LISTING_STEPS_PER_CLUSTER * int(max_overlap)
        sizes, exhaustive, ratios = self.vocabulary.index.clusters(
            place, count, min_size, max_overlap, MAX_GROUP, max_steps, least_wanted, self.focus, round_
        )
        return Packed(sizes, exhaustive.astype(bool), ratios)

    def _count_partitions(self, round_: Round) -> int:
        comparisons = self._estimate_comparisons(round_.least_breadth)
        if comparisons > MAX_COMPARISONS:
            raise QuartumError(
                f"the list would take about {comparisons:.0e} comparisons, and the limit is {MAX_COMPARISONS:.0e}: "
                f"its words are too many, or too alike, as numbers are. {_REMEDY}"
            )
        pairs = len(self.vocabulary) ** 2 / (2 * round_.step if self.focus is None else 50)
        return int((pairs + comparisons) / WORK_PER_PARTITION) + 1

    def _estimate_comparisons(self, least_size: int) -> float:
        """How many pairs of ratios share a count difference, judged from a sample."""
        words, choose = len(self.vocabulary), random.Random(0)
        if words < 2:
            return 0
        work = []
        for _ in range(SAMPLES):
            left, right = choose.sample(range(words), 2)
            size = self.vocabulary.index.group_size(left if self.focus is None else self.focus, right)
            size = min(size, MAX_GROUP) if size >= least_size else 1
            work.append((size - 1) * (words * words / 4 if self.focus is None else words * size / 8))
        return sum(sorted(work)[:-OUTLIERS]) / SAMPLES


def _largest(parts: list[Packed], top: int) -> Packed:
    joined = Packed.join(parts)
    return joined.take(joined.ranking()[:top])
