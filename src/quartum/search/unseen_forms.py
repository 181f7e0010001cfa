"""Forms that no document has, by analogy with those that some do: a query may have them all the same."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations

from rapidfuzz.distance import Prefix

LEAST_SHARE = 0.05
"""Of the words with an ending, how many must show a change of it, for the others to get it too."""
_LEAST_PAIRS, _ASSUMED_FAILURES = 3, 5
_SHORTEST_STEM, _LONGEST_ENDING = 4, 8


def guess_forms(words: Collection[str], groups: Iterable[Sequence[str]], *, at_end: bool) -> dict[str, str]:
    """Each new form, with the word from which the most regular change makes it."""
    if not at_end:
        backwards = dict.fromkeys(word[::-1] for word in words), ([form[::-1] for form in forms] for forms in groups)
        return {form[::-1]: word[::-1] for form, word in guess_forms(*backwards, at_end=True).items()}
    changes, best = _regular_changes(words, groups), dict[str, tuple[float, str]]()
    for word in words:
        for stem, ending in _cuts(word):
            for other, share in changes.get(ending, ()):
                if (form := stem + other) not in words and share > best.get(form, (0, ""))[0]:
                    best[form] = share, word
    return {form: word for form, (_, word) in best.items()}


def _regular_changes(words: Collection[str], groups: Iterable[Sequence[str]]) -> dict[str, list[tuple[str, float]]]:
    """For each ending, those that take its place, and in what share of its words."""
    pairs: Counter[tuple[str, str]] = Counter()
    for forms in groups:
        for one, other in permutations([form for form in forms if form in words], 2):
            shared = Prefix.similarity(one, other)
            pairs[one[shared:], other[shared:]] += 1
    having, changes = Counter(ending for word in words for _, ending in _cuts(word)), defaultdict(list)
    for (ending, other), count in pairs.items():
        if count >= _LEAST_PAIRS and (share := count / (having[ending] + _ASSUMED_FAILURES)) >= LEAST_SHARE:
            changes[ending].append((other, share))
    return changes


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    return ((word[:at], word[at:]) for at in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1))
