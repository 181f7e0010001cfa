"""A network's output for an equation, for a decoder to read."""

from dataclasses import dataclass

from quartum.base.sources import Equation
from quartum.network._native import expected_copies
from quartum.network.matrices import Floats, alignment_matrix


@dataclass(frozen=True, slots=True)
class Prediction:
    """The dense network predicts `matrices`, and the convolutional one `moves`, from which the matrices follow."""

    equation: Equation
    matrices: Floats | None = None
    """BD above CD: a row for each symbol of B and of C, and a column for each position of D."""
    moves: tuple[Floats, Floats, Floats] | None = None
    """For the pairs BA, CA and BC, a matrix of scores for each of the lattice's four moves."""

    def cells(self) -> Floats:
        """BD above CD, whichever network predicted them."""
        return self.likelihoods() if self.matrices is None else self.matrices

    def likelihoods(self) -> Floats:
        """The paper's V, with a row for each symbol of B and of C: the sum of the rows that have the same symbol."""
        _, b, c = self.equation
        rows = self.matrices if self.moves is None else expected_copies(self.equation, self.moves)
        assert rows is not None
        return alignment_matrix(b + c, b + c) @ rows
