"""The network of Kaveeta and Lepage (2016): dense layers from the matrices AB and AC to the matrix BD.

Both inputs are re-sampled to one size and then filtered; the target is only re-sampled. A prediction returns to its own
size by the same re-sampler. Training lowers the mean squared error over the sixteen flows of each analogy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np

from quartum.base.checks import require_between, require_one_of
from quartum.base.sources import Equation
from quartum.network.filters import FILTERS
from quartum.network.flows import ORDERS, Analogy
from quartum.network.matrices import RESAMPLERS, Floats, resample, resampled_alignments
from quartum.network.operations import Array, Operations
from quartum.network.prediction import Prediction


@dataclass(frozen=True, kw_only=True)
class Dense:
    """The shape of the paper's network, whose z, p and q are `size`, `layers` and `nodes`."""

    name: ClassVar[str] = "dense"
    size: int = 16
    layers: int = 1
    nodes: int = 128
    resampler: str = "overlap"
    filters: str = "both"

    def __post_init__(self) -> None:
        require_between("size", self.size, 2, 64)
        require_between("layers", self.layers, 1, 8)
        require_between("nodes", self.nodes, 1, 4096)
        require_one_of("resampler", self.resampler, RESAMPLERS)
        require_one_of("filters", self.filters, FILTERS)

    def shapes(self) -> dict[str, tuple[int, int]]:
        """The inputs and outputs of each linear map."""
        widths = [2 * self.size**2, *[self.nodes] * self.layers, self.size**2]
        return {str(n): shape for n, shape in enumerate(pairwise(widths))}

    def filtered(self, matrices: Floats) -> Floats:
        for apply in FILTERS[self.filters]:
            matrices = apply(matrices)
        return matrices

    def forward(self, do: Operations, inputs: Array) -> Array:
        for n in range(self.layers):
            inputs = do.relu(do.linear(str(n), inputs))
        return do.linear(str(self.layers), inputs)

    def predict(self, do: Operations, equations: Sequence[Equation]) -> Iterator[Prediction]:
        """Swapping the two inputs turns the prediction of BD into that of CD."""
        a, b, c = zip(*equations, strict=True)
        ab, ac = (self.filtered(resampled_alignments(a, other, self.size, self.resampler)) for other in (b, c))
        inputs = np.stack([ab, ac, ac, ab], axis=1).reshape(2 * len(equations), -1)
        outputs = self.forward(do, inputs).reshape(len(equations), 2, self.size, self.size)
        for equation, predicted in zip(equations, outputs, strict=True):
            a_size, b_size, c_size = map(len, equation)
            d_size = b_size + c_size - a_size
            bd = resample(predicted[0], (b_size, d_size), resampler=self.resampler)
            cd = resample(predicted[1], (c_size, d_size), resampler=self.resampler)
            yield Prediction(equation, matrices=np.concatenate([bd, cd]))

    def examples(self, analogies: Sequence[Analogy]) -> tuple[Floats, Floats]:
        """Inputs and targets for the sixteen flows of each analogy, flow by flow.

        Four matrices serve them all: transposing one swaps its terms, and flipping both axes reverses them.
        """
        terms = dict(zip("ABCD", zip(*analogies, strict=True), strict=True))
        plain: dict[str, Floats] = {}
        filtered: dict[str, Floats] = {}
        for rows, columns in (("A", "B"), ("A", "C"), ("B", "D"), ("C", "D")):
            matrices = resampled_alignments(terms[rows], terms[columns], self.size, self.resampler)
            for found, stack in ((plain, matrices), (filtered, self.filtered(matrices))):
                found[rows + columns], found[columns + rows] = stack, stack.transpose(0, 2, 1)
        flows = np.empty((2, len(ORDERS), len(analogies), 3, self.size, self.size), np.float32)
        for flow, (a, b, c, d) in zip(flows[0], map(tuple, ORDERS), strict=True):
            flow[:, 0], flow[:, 1], flow[:, 2] = filtered[a + b], filtered[a + c], plain[b + d]
        flows[1] = flows[0, ..., ::-1, ::-1]
        table = flows.reshape(-1, 3 * self.size**2)
        return table[:, : 2 * self.size**2], table[:, 2 * self.size**2 :]
