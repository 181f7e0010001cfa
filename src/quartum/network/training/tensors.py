"""The networks' operations in PyTorch."""

import torch
from torch import Tensor
from torch.nn import functional

from quartum.network.operations import EPSILON, Operations


class TensorOperations(Operations):
    def linear(self, name: str, rows: Tensor) -> Tensor:
        return torch.addmm(self.weights[f"{name}.bias"], rows, self.weights[f"{name}.weight"])

    def relu(self, rows: Tensor) -> Tensor:
        return rows.relu_()

    def normalise(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, rows.shape[1:], eps=EPSILON)

    def window(self, rows: Tensor, groups: Tensor, step: int) -> Tensor:
        together = (groups[step:] == groups[:-step])[:, None].to(rows.dtype)
        edge = rows.new_zeros(min(step, len(rows)), rows.shape[1])
        before, after = torch.cat([edge, rows[:-step] * together]), torch.cat([rows[step:] * together, edge])
        return torch.cat([before, rows, after], dim=1)

    def gather(self, rows: Tensor, pairs: Tensor) -> Tensor:
        return rows.index_select(0, pairs[:, 0]) + rows.index_select(0, pairs[:, 1])

    def scatter(self, rows: Tensor, pairs: Tensor, count: int) -> Tensor:
        sums = rows.new_zeros(count, rows.shape[1])
        return sums.index_add_(0, pairs[:, 0], rows).index_add_(0, pairs[:, 1], rows)
