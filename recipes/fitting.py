"""Train a `quartum.base.ranking.Ranker` on pools of candidates."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import ArrayLike

Layers = list[tuple[list[list[float]], list[float]]]
Network = Callable[[torch.Tensor], torch.Tensor]


def fit_ranker(
    features: ArrayLike,
    right: ArrayLike,
    sizes: ArrayLike,
    *,
    hidden: Sequence[int] = (32,),
    epochs: int = 10,
    batch: int = 256,
    rate: float = 0.01,
    decay: float = 0.01,
    seed: int = 0,
) -> Layers:
    """Layers as lists, ready for JSON. A pool is a run of `sizes` rows, and may have no right row, or several.

    Where `right` has columns, each row stands for as many outcomes, and the network has an output for each.
    """
    torch.manual_seed(seed)
    rows = torch.tensor(np.ascontiguousarray(features, np.float32))
    is_right = torch.tensor(np.asarray(right, bool)).reshape(len(rows), -1)
    counts = torch.tensor(np.asarray(sizes, np.int64))
    starts = counts.cumsum(0) - counts

    def loss(network: Network, pools: torch.Tensor) -> torch.Tensor:
        size = counts[pools]
        pool = torch.repeat_interleave(size)
        members = (starts[pools] - size.cumsum(0) + size)[pool] + torch.arange(len(pool))
        return _loss(network(rows[members]), is_right[members], pool, len(pools))

    widths = [*hidden, is_right.shape[1]]
    return fit_network(rows, widths, len(counts), loss, epochs=epochs, batch=batch, rate=rate, decay=decay)


def fit_network(
    rows: torch.Tensor,
    widths: Sequence[int],
    count: int,
    loss: Callable[[Network, torch.Tensor], torch.Tensor],
    *,
    epochs: int,
    batch: int = 256,
    rate: float = 0.01,
    decay: float = 0.01,
    bias: float = 0.0,
) -> Layers:
    """Layers that lower `loss`, which is given batches of numbers below `count`.

    `rows` show the scale of the features, and the outputs start near `bias`.
    """
    mean, spread = rows.mean(0), rows.std(0).clamp(min=0.05)
    dense = [torch.nn.Linear(*shape) for shape in pairwise([rows.shape[1], *widths])]
    dense[-1].bias.data += bias
    network = torch.nn.Sequential(*[part for layer in dense for part in (layer, torch.nn.ReLU())][:-1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * -(-count // batch))
    for _ in range(epochs):
        for numbers in torch.randperm(count).split(batch):
            optimiser.zero_grad()
            loss(lambda features: network((features - mean) / spread), numbers).backward()
            optimiser.step()
            schedule.step()

    with torch.no_grad():  # Fold the scaling of the features into the first layer.
        dense[0].weight /= spread
        dense[0].bias -= dense[0].weight @ mean
    return [([_rounded(row) for row in layer.weight.T], _rounded(layer.bias)) for layer in dense]


def _loss(logits: torch.Tensor, right: torch.Tensor, pool: torch.Tensor, pools: int) -> torch.Tensor:
    """Cross-entropy of the right rows of each pool, or of "none" where it has no right row."""
    odds = logits.double().clamp(-500, 500).exp()
    total = torch.ones(pools, dtype=odds.dtype).index_add(0, pool, odds.sum(1))
    wanted = torch.zeros(pools, dtype=odds.dtype).index_add(0, pool, (odds * right).sum(1))
    return (total.log() - torch.where(wanted > 0, wanted, 1).log()).mean()


def _rounded(values: torch.Tensor) -> list[float]:
    return [float(f"{value:.5g}") for value in values.tolist()]
