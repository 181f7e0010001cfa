"""The candidates of a batch of questions, end to end in arrays."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from quartum.base.sources import Pool
from quartum.meaning.affixes import Derivations
from quartum.meaning.batch import Batch
from quartum.meaning.space import Floats, Rows
from quartum.text.folding import fold
from quartum.text.symbols import to_symbols


class Options(NamedTuple):
    """Folded candidates, with what the first source makes of them. Each question has at least one."""

    sizes: Rows
    """How many each question has."""
    owners: Rows
    """The question of each."""
    symbols: list[str]
    rows: Rows
    derived: Derivations
    """From C."""
    priors: Floats
    """Their probabilities by the method that was chosen."""
    nearness: Floats
    copies: Floats
    """Whether it repeats, doubles or mirrors."""

    @classmethod
    def of(cls, batch: Batch, pools: Sequence[Pool]) -> Self:
        candidates, sizes = list(chain.from_iterable(pools)), np.array([len(pool) for pool in pools])
        owners, words = np.arange(len(pools)).repeat(sizes), [fold(one.text) for one in candidates]
        rows = np.array(list(map(batch.space.nearest_row, words, batch.rows[owners, 2].tolist())))
        symbols = list(map(to_symbols, words))
        derived = batch.affixes.derivations([batch.symbols[2][owner] for owner in owners.tolist()], symbols)
        priors = np.array([one.probability for one in candidates], np.float32)
        measured = (np.array([one.evidence[name] for one in candidates], np.float32) for name in ("nearness", "copies"))
        return cls(sizes, owners, symbols, rows, derived, priors, *measured)

    @property
    def is_filled(self) -> NDArray[np.bool_]:
        """The places of the options in a table with a line for each question."""
        return np.arange(self.sizes.max()) < self.sizes[:, None]

    def spread(self, texts: Sequence[str]) -> list[str]:
        """From one for each question to one for each option."""
        return list(np.array(texts, object)[self.owners].tolist())

    def best(self, values: Floats) -> Floats:
        """For each option, along the last axis, the greatest value among those of its question."""
        return np.asarray(np.maximum.reduceat(values, self.sizes.cumsum() - self.sizes, -1).repeat(self.sizes, -1))
