"""The changes of one affix that recur in a vocabulary, and what each means: the step that its pairs share."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.change.change import Change
from quartum.change.index import ChangeIndex
from quartum.change.sorted_words import Pairs
from quartum.formats.strings import PackedStrings
from quartum.meaning import _native
from quartum.meaning.distances import unit
from quartum.meaning.space import Floats, Rows, Space

SHORTEST_STEM = 2
LONGEST_AFFIX = 6
RECURRING = 5
"""How many pairs make a change a rule of the language."""
_RELIABLE_STEM, _PAIRS_AVERAGED = 4, 32
_SAMPLE, _RELATED, _CHUNK = 30_000, 0.35, 1000
_SHORTEST_MINED_STEM, _MOST_REMOVED, _MOST_WITH_STEM = 3, 3, 60
_MOST_SUFFIX_CHANGES, _MOST_PREFIX_CHANGES = 2500, 800
_DIRECTION_SCALE = 127

Key = tuple[bool, str, str]
"""Whether a change is at the start, and the symbols that it removes and adds."""


class Rules(NamedTuple):
    """By number. The arrays have one more entry, at -1, which is zeros: that of any change that is no rule."""

    keys: list[Key]
    directions: Floats
    """The mean step in meaning of a rule's pairs, at length 1."""
    coherences: Floats
    """The length that it had: near 0 where the pairs share nothing but spelling."""
    pairs: Rows
    examples: Rows
    """The rows of one pair."""
    takers: NDArray[np.unsignedinteger[Any]]
    """Sorted, for each word that takes a rule: its number times that of the words, plus the word's sorted position."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        affixes = (PackedStrings.from_arrays(arrays, name) for name in ("removed", "added"))
        keys = list(zip(arrays["at_start"].tolist(), *affixes, strict=True))
        directions = np.divide(arrays["directions"], _DIRECTION_SCALE, dtype=np.float32)
        return cls(keys, directions, *(arrays[name] for name in cls._fields[2:]))

    def parallels(self, numbers: Rows, headings: Floats) -> Floats:
        """For each heading, its products with the directions of its own line of rules."""
        return _native.products_with_rows(self.directions, numbers, headings)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        at_start, removed, added = zip(*self.keys, strict=True)
        return {
            "at_start": np.array(at_start),
            **PackedStrings.pack(removed).to_arrays("removed"),
            **PackedStrings.pack(added).to_arrays("added"),
            "directions": np.rint(self.directions * _DIRECTION_SCALE).astype(np.int8),
            **{name: getattr(self, name) for name in self._fields[2:]},
        }


def mine_rules(space: Space, index: ChangeIndex) -> Rules:
    """The commonest changes from a sample of the words to related ones, and their inverses, each with all its pairs."""
    keys, steps, pairs, examples, takers = list[Key](), [], [], [], [np.zeros(0, np.intp)]
    for change in _recurring(space, index):
        edit, edge = change.affix, index.edge_of(change)
        positions = edge.pairs(edit, SHORTEST_STEM).astype(np.intp)
        rows = edge.numbers[positions]
        # Short stems pair up by accident, and rare words have noisy vectors.
        has_short_stem = index.lengths[rows[0]] - len(edit.removed) < _RELIABLE_STEM
        best = rows[:, np.argsort(rows.max(axis=0) + has_short_stem * len(space), kind="stable")[:_PAIRS_AVERAGED]]
        vectors = space.vectors(best)
        weights = np.clip(np.einsum("pd,pd->p", *vectors) / _RELATED, 0, 1)  # Port : import counts for little.
        source, target = weights @ vectors / len(weights)
        takers += [len(keys) * len(space) + positions[0], (len(keys) + 1) * len(space) + positions[1]]
        keys += [(bool(change.start), edit.removed, edit.added), (bool(change.start), edit.added, edit.removed)]
        steps += [target - source, source - target]
        pairs += [rows.shape[1]] * 2
        examples += [best[:, 0], best[::-1, 0]]
    mean_steps = np.array([*steps, np.zeros(space.dimensions)], np.float32)
    lengths = np.linalg.norm(mean_steps, axis=1)
    # They are rounded as in a store, so that stored rules and mined ones give the same answers.
    directions = np.divide(np.rint(unit(mean_steps) * _DIRECTION_SCALE), _DIRECTION_SCALE, dtype=np.float32)
    packed = np.concatenate(takers).astype(np.min_scalar_type((len(keys) + 1) * len(space)))
    return Rules(keys, directions, lengths, np.array([*pairs, 0]), np.array([*examples, (0, 0)]), packed)


def _recurring(space: Space, index: ChangeIndex) -> Iterator[Change]:
    """A change, but not its inverse too."""
    among = min(len(space), _SAMPLE) if space.is_ordered else len(space)
    sample = [row for row in range(0, among, -(-among // _SAMPLE)) if index.word(row)[:1].isalpha()]
    stems = [
        (row, max(size - _MOST_REMOVED, _SHORTEST_MINED_STEM))
        for row, size in zip(sample, index.lengths[sample].tolist(), strict=True)
        if size >= _SHORTEST_MINED_STEM
    ]

    def are_related(pairs: Pairs) -> NDArray[np.bool_]:
        chunks = np.array_split(np.stack([pairs["source"], pairs["target"]]), len(pairs) // _CHUNK + 1, axis=1)
        return np.concatenate([np.einsum("pd,pd->p", *space.vectors(rows)) > _RELATED for rows in chunks])

    for at_start, top in (False, _MOST_SUFFIX_CHANGES), (True, _MOST_PREFIX_CHANGES):
        inverses = set()
        for change, _ in index.affix_changes(
            stems, at_start=at_start, longest_affix=LONGEST_AFFIX, most_words=_MOST_WITH_STEM, top=top, keep=are_related
        ):
            if change not in inverses:
                inverses.add(change.inverse())
                yield change
