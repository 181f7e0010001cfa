"""What each ranker of form sees, by name. None of it is a symbol, so one set of weights serves every script.

A name that is taken out here is no longer seen, once `recipes/form.py` has run again. The kernels measure everything
with the mean that is nearer to A as B, so exchanging the means changes nothing. "In" counts by a longest common
subsequence. A count n reaches a ranker as 4n / (4 + |n|), so that long terms hold no surprises.
"""

from array import array
from typing import Literal, NamedTuple

from quartum.form import _native
from quartum.form.cascade import Exact
from quartum.form.ways import WAYS

RankerName = Literal["gate", "exact", "guess", "picker"]

# A is cut into a head that it shares with B and a tail, and B and C likewise. Each is read away from its cut.
_SIDE = (
    *("symbols before a vowel", "vowels", "has a back vowel"),
    *(f"nearest vowel is {quality}" for quality in ("back", "rounded", "close", "marked")),
)
_SEAM = (
    *(f"{side}: {count}" for side in ("head of A", "head of C", "tail of A", "tail of B") for count in _SIDE),
    *("heads have the same nearest vowel", "tails have the same nearest vowel"),
    *("tail of B repeats the vowel of A's head", "tail of A repeats the vowel of A's head"),
)
_EQUATION = (
    *("length of A", "symbols of A not in B", "symbols of B not in A", "symbols of A in C", "symbols of C not in A"),
    *("length of C less A", "prefix of A and B", "suffix of A and B", "prefix of A and C", "suffix of A and C"),
    *("symbols of A in both B and C", "has a space", "rivals", "least degree"),
    *_SEAM,
)
# What A shares with one mean, the other mean should share with D, and in the same places.
_PAIR_GAPS = (
    *("symbols lost", "prefix", "suffix", "symbols after the prefix", "symbols before the suffix"),
    *("matches in place from the start", "matches in place from the end", "symbols in no such place"),
    *("other mean's symbols in place from the start", "other mean's symbols in place from the end"),
)
# D should have the n-grams that B and C have beyond A.
_GRAMS = ("symbols", "bigrams", "trigrams", "words")
_ANSWER = (
    "AD less BC: shared symbols",
    *(f"{pairs}: {gap}" for pairs in ("CD less AB", "BD less AC") for gap in _PAIR_GAPS),
    *(f"{measure} {grams}" for grams in _GRAMS for measure in ("unexpected", "imbalance of")),
    *("extra doubled symbols", "extra vowels", "extra pairs of vowels", "extra pairs of consonants"),
    "extra changes between front and back vowels",
)
# A kept piece has A = B and C = D, and a changed one A = C and B = D. Its length gap is that between its two strings.
_PIECES = (
    *("degree above the least", "paths"),
    *("kept pieces empty in A", "kept pieces empty in C", "length gap of kept pieces"),
    *("kept pieces of one symbol", "length gap of inner kept pieces"),
    *("changed pieces empty in A", "changed pieces empty in B", "length gap of changed pieces"),
    *("changed pieces of one symbol", "length gap of inner changed pieces"),
    *("first piece is kept", "last piece is kept", "cuts at a word's edge in one mean only", "degree in whole words"),
    *("length of the copy", "copy is undone", "copy is placed from the start", "copy is placed from the end"),
)
# The change that was carried over, and how it had to be adjusted to fit C.
_GUESS = (
    *("ways to guess it", "change is from A to C", "only the longest block is the stem"),
    *("inner edits made", "inner edits left out"),
    *("extra removed at the start", "extra added at the start", "extra removed at the end", "extra added at the end"),
    *("removed at the start", "added at the start", "removed at the end", "added at the end"),
    *("edge symbols removed as in A", "edge symbols removed unlike A's", "inner symbols removed unlike A's"),
    *("shared before the ending", "doubling at the ending", "shared after the cut", "inner edits placed by an edge"),
)
_EDIT = (
    *("symbols of A before the edit", "symbols of A after the edit", "symbols removed", "symbols added"),
    *("symbols of C before the edit", "symbols of C after the edit"),
    *("shared context before the edit", "shared context after the edit"),
    *("prefix of A and C", "suffix of removed and added"),
    *("symbols of A before the context", "symbols of C before the context"),
    *("added repeats the stem's end", "removed repeats the stem's end", "A repeats its start", "C repeats its start"),
)
# The symbols just before a single edit, and those at the ends of what it removes and adds; then which are equal.
_AROUND_EDIT = (
    *(f"{term}[-{back}]" for term in "AC" for back in (1, 2, 3, 4)),
    *(f"{side}[{index}]" for side in ("removed", "added") for index in (0, 1, -2, -1)),
)
# The change from A to B as a prefix, a stem with inner edits and an ending, and C cut at the same lengths.
_INNER_EDIT = (
    *("symbols before", "symbols after", "removed", "added", "removes a vowel first", "adds a vowel first"),
    *("shared with C before it", "shared with C from it"),
)
_CHANGE = (
    *(
        "length of A",
        "length of C less A",
        "symbols of A not in B",
        "symbols of A in C",
        "symbols of A in both B and C",
    ),
    *("symbols of A that B and C lack", "the count rule holds"),
    *("prefix of A and C", "suffix of A and C", "prefix of B and C", "suffix of B and C"),
    *("removed at the start", "added at the start", "removed at the end", "added at the end", "stem of C"),
    *("shared before the ending", "shared after the start"),
    *(f"end of the prefix in C{shift}" for shift in ("", ", one earlier", ", one later", ", two later")),
    *(f"{term}'s prefix ends in a vowel" for term in "ABC"),
    *("A's stem starts with a vowel", "C's stem starts with a vowel", "C's stem has a vowel second"),
    *("C's stem has a vowel second last", "C's ending starts with a vowel", "C's ending has a vowel second"),
    *("A ends in a vowel", "C ends in a vowel", "inner edits"),
    *(f"{which} inner edit: {count}" for which in ("first", "last") for count in _INNER_EDIT),
)
# An index counts from the start of the ending.
_AROUND_ENDING = (
    *("A[-2]", "A[-1]", "A[0]", "A[1]", "A[2]", "last of A", "B[0]", "B[1]", "last of B"),
    *("C[-3]", "C[-2]", "C[-1]", "C[0]", "C[1]", "C[2]", "last of C"),
)


def _equalities(symbols: tuple[str, ...]) -> list[str]:
    return [f"{one} = {other}" for place, one in enumerate(symbols) for other in (2 * symbols)[place + 1 : place + 9]]


SEEN: dict[RankerName, tuple[str, ...]] = {
    "gate": (*_EDIT, *_SEAM, *_equalities(_AROUND_EDIT)),
    "exact": (*_EQUATION, *_ANSWER, *_PIECES),
    "guess": (*_EQUATION, *_ANSWER, *_GUESS),
    "picker": (*_CHANGE, *_SEAM, *_equalities(_AROUND_ENDING)),
}


def fitted_on(ranker: RankerName) -> list[str]:
    """The names that a ranker's file must record: what it sees and, for the picker, the ways that it chooses among."""
    return [*SEEN[ranker], *(way.name for way in WAYS if ranker == "picker")]


class Measured(NamedTuple):
    """One ranker's candidates for an equation."""

    texts: list[str]
    """The picker has one for each of its ways, which is empty where that way gives no answer."""
    values: bytes
    """A row of float32 for each, with the columns of `measured_names`. The picker has one row for all."""


def measured_names(ranker: RankerName) -> list[str]:
    """All that the kernel measures for a ranker, in the kernel's order."""
    return _native.evidence_names(ranker)


def measure(a: str, b: str, c: str) -> dict[RankerName, Measured]:
    """The candidates of each ranker that has any. The terms are symbols."""
    return {ranker: Measured(*found) for ranker, found in _native.measure(a, b, c, Exact()).items()}


def evidence_of(ranker: RankerName, measured: Measured) -> dict[str, dict[str, float]]:
    """For each candidate, what the ranker sees of it, by name."""
    copies = len(measured.texts) if ranker == "picker" else 1
    names, values = measured_names(ranker), iter(array("f", measured.values * copies))
    rows = {text: dict(zip(names, values, strict=False)) for text in measured.texts}
    return {text: {name: row[name] for name in SEEN[ranker]} for text, row in rows.items()}
