"""What each design is trained to lower. A loss comes as a number, and as a tensor with the same gradient."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from quartum.network._native import Matches
from quartum.network.convolution import Convolution
from quartum.network.dense import Dense
from quartum.network.flows import Analogy
from quartum.network.operations import Array, Operations

# PyTorch compiles a half-precision kernel for each shape that it meets, so rows are padded to a multiple of this.
ROUND_ROWS = 128


def squared_error(
    design: Dense, do: Operations, analogies: Sequence[Analogy], device: torch.device
) -> tuple[float, Tensor]:
    """The paper's loss: the mean squared error of BD, over the sixteen flows."""
    inputs, targets = (torch.from_numpy(array).to(device) for array in design.examples(analogies))
    loss = torch.nn.functional.mse_loss(design.forward(do, inputs).float(), targets)
    return loss.item(), loss


def path_loss(
    design: Convolution, do: Operations, analogies: Sequence[Analogy], device: torch.device
) -> tuple[float, Tensor]:
    """Minus the logarithm of the right answer's share of the lattice's paths. With no path, an analogy adds nothing."""
    batch = Matches([analogy[:3] for analogy in analogies])
    place_features, terms, match_features, runs, sides = batch.inputs()
    spare_side = 2 * len(terms)
    inputs = [
        _pad(place_features, 0),
        _pad(terms, -1),
        _pad(match_features, 0),
        _pad(runs, -1),
        _pad(sides, spare_side),
    ]
    places, matches = design.forward(do, [torch.from_numpy(array).to(device) for array in inputs])
    places, matches = places[: len(terms)].float(), matches[: len(runs)].float()
    losses, by_place, by_match = batch.losses(
        [analogy[3] for analogy in analogies], places.numpy(force=True), matches.numpy(force=True)
    )
    # The lattice gave the gradient at the outputs; this sum hands it on to the weights.
    place_gradient, match_gradient = (torch.from_numpy(gradient).to(device) for gradient in (by_place, by_match))
    surrogate = (places * place_gradient).sum() + (matches * match_gradient).sum()
    return float(np.nansum(losses)) / len(analogies), surrogate / len(analogies)


def _pad(rows: Array, value: int) -> Array:
    spare = np.full((ROUND_ROWS - len(rows) % ROUND_ROWS, *rows.shape[1:]), value, rows.dtype)
    return np.concatenate([rows, spare])
