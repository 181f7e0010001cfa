"""The convolutional network, which reads alignment matrices at their own size.

It keeps a vector for each match (a cell of AB, AC or BC that holds a 1) and for each place in a term. So its work grows
with the length of the terms, not with the area of their matrices.

- Inputs, from `native/network/matches.hpp`: a match has the 7 by 7 cells around it, its diagonal run, its distance from
  the diagonal, and what it costs the longest common subsequence; one that costs more than six is left out. A place has
  its distance from the ends, and how often and how near its symbol recurs.
- A layer convolves the matches along their diagonals and the places along their terms, and passes messages from each
  match to its row and its column, and back.
- Outputs: for each pair of terms, a matrix of scores for each of the lattice's four moves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from quartum.base.checks import require_between
from quartum.base.sources import Equation
from quartum.network import _native
from quartum.network.operations import Array, Operations
from quartum.network.prediction import Prediction

DILATIONS = (1, 2, 1, 4)  # How far apart the places are that each layer joins, in turn.


@dataclass(frozen=True, kw_only=True)
class Convolution:
    """The shape of a convolutional network."""

    name: ClassVar[str] = "convolution"
    layers: int = 4
    nodes: int = 64

    def __post_init__(self) -> None:
        require_between("layers", self.layers, 1, 16)
        require_between("nodes", self.nodes, 2, 512)

    def shapes(self) -> dict[str, tuple[int, int]]:
        """The inputs and outputs of each linear map."""
        q = self.nodes
        shapes = {"place_in": (_native.PLACE_FEATURES, q), "match_in": (_native.MATCH_FEATURES, q)}
        for n in range(self.layers):
            shapes |= {f"{n}.sides": (q, 2 * q), f"{n}.diagonal": (3 * q, q), f"{n}.match": (q, q)}
            shapes |= {f"{n}.messages": (2 * q, q), f"{n}.term": (3 * q, q), f"{n}.place": (q, q)}
        return shapes | {"place_out": (q, _native.PLACE_OUTPUTS), "match_out": (q, _native.MATCH_OUTPUTS)}

    def forward(self, do: Operations, inputs: Sequence[Array]) -> tuple[Array, Array]:
        """The outputs of the places and of the matches. A place has a side towards each of the other two terms."""
        place_features, terms, match_features, runs, sides = inputs
        places, matches = do.linear("place_in", place_features), do.linear("match_in", match_features)
        for n in range(self.layers):
            normal_places = do.normalise(places)
            side_vectors = do.linear(f"{n}.sides", normal_places).reshape(-1, self.nodes)
            along_diagonal = do.linear(f"{n}.diagonal", do.window(do.normalise(matches), runs, 1))
            messages = do.relu(along_diagonal + do.gather(side_vectors, sides))
            matches = matches + do.linear(f"{n}.match", messages)

            received = do.scatter(messages, sides, 2 * len(places)).reshape(-1, 2 * self.nodes)
            from_matches = do.linear(f"{n}.messages", received)
            along_term = do.linear(f"{n}.term", do.window(normal_places, terms, DILATIONS[n % len(DILATIONS)]))
            places = places + do.linear(f"{n}.place", do.relu(along_term + from_matches))
        return do.linear("place_out", do.normalise(places)), do.linear("match_out", do.normalise(matches))

    def predict(self, do: Operations, equations: Sequence[Equation]) -> Iterator[Prediction]:
        batch = _native.Matches(equations)
        outputs = self.forward(do, batch.inputs())
        for index, equation in enumerate(equations):
            yield Prediction(equation, moves=batch.move_scores(index, *outputs))
