"""Sparse matrices as the kernels take them, and the sums over them."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.search import _native

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows(NamedTuple):
    """Row `i` has `values` at `columns`, from `starts[i]` up to `starts[i + 1]`."""

    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: NDArray[np.float32]

    @classmethod
    def of(cls, starts: ArrayLike, columns: ArrayLike, values: ArrayLike) -> Self:
        return cls(np.asarray(starts, np.int64), np.asarray(columns, np.int32), np.asarray(values, np.float32))

    @classmethod
    def from_lists(cls, lists: Sequence[Sequence[int]]) -> Self:
        columns = np.fromiter(chain.from_iterable(lists), np.int32)
        return cls.of(np.cumsum([0, *map(len, lists)]), columns, np.ones(len(columns)))

    @classmethod
    def from_entries(cls, rows: NDArray[np.integer], columns: ArrayLike, values: ArrayLike, height: int) -> Self:
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(height + 1))
        return cls.of(starts, np.asarray(columns)[order], np.asarray(values)[order])

    @property
    def height(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> NDArray[np.int64]:
        return self.starts[1:] - self.starts[:-1]

    def row_numbers(self) -> NDArray[np.intp]:
        """The row of each value."""
        return np.repeat(np.arange(self.height), self.sizes)

    def sum_rows(self, values: NDArray[np.floating]) -> NDArray[np.float64]:
        """The total in each row of values that are laid out like its own."""
        totals, filled = np.zeros(self.height), self.sizes > 0
        totals[filled] = np.add.reduceat(values, self.starts[:-1][filled])
        return totals

    def times(self, factors: NDArray[np.floating]) -> Self:
        """Each value times the factor of its column."""
        return self.of(self.starts, self.columns, self.values * factors[self.columns])

    def at_unit_length(self) -> Self:
        lengths = np.sqrt(self.sum_rows(self.values**2))
        return self.of(self.starts, self.columns, self.values / lengths[self.row_numbers()])

    def to_sparse(self, width: int) -> "csr_array[np.float32]":
        """SciPy trusts indices, so call this only on rows that were computed here or checked."""
        from scipy.sparse import csr_array  # Only learning needs it, and it takes longer to load than a search.

        # With starts of 64 bits, SciPy would widen the columns too.
        return csr_array((self.values, self.columns, self.starts.astype(np.int32)), shape=(self.height, width))


class GradedRows(NamedTuple):
    """Rows with a *grade* beside each value: how nearly a match is the word that was typed, from 0 to 1."""

    rows: Rows
    grades: NDArray[np.float32]

    def only(self, wanted: NDArray[np.integer]) -> "GradedRows":
        """With all but some rows emptied."""
        _, columns, values = self.rows
        sizes, is_wanted = self.rows.sizes, np.zeros(self.rows.height, bool)
        is_wanted[wanted] = True
        kept = np.repeat(is_wanted, sizes)
        return GradedRows(
            Rows(np.append(0, np.cumsum(sizes * is_wanted)), columns[kept], values[kept]), self.grades[kept]
        )


def sum_vectors(weights: Rows, matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    """The product with a dense matrix. Columns past its last row add nothing."""
    return _native.sum_vectors(weights, matrix)


def dot_products(pairs: Rows, left: NDArray[np.float32], right: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each entry, the dot product of its row's vector in `left` and its column's in `right`."""
    return _native.dot_products(pairs, left, right)
