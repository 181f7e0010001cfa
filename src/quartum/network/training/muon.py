"""Muon (Jordan and others, 2024): momentum whose update of each matrix is made nearly orthogonal.

PyTorch has it too, but there it takes one matrix at a time and always in bfloat16, which most processors emulate.
"""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.95, 0.01


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Sequence[Tensor]) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": alike} for alike in by_shape.values()], {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            velocity = self.state[matrices[0]].setdefault("velocity", torch.zeros_like(gradients))
            updates = _orthogonalise(gradients.lerp(velocity.lerp_(gradients, 1 - MOMENTUM), MOMENTUM))
            size = 0.2 * max(matrices[0].shape) ** 0.5  # As large as Adam's steps, so that one rate serves both.
            for matrix, update in zip(matrices, updates, strict=True):
                matrix.mul_(1 - rate * DECAY).sub_(update, alpha=rate * size)


def _orthogonalise(stack: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring every singular value near 1."""
    if stack.shape[1] > stack.shape[2]:
        return _orthogonalise(stack.mT).mT
    stack = stack / (torch.linalg.matrix_norm(stack, keepdim=True) + 1e-7)
    for _ in range(5):
        gram = stack @ stack.mT
        stack = torch.baddbmm(stack, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), stack, beta=3.4445)
    return stack
