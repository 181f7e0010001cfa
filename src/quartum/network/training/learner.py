"""A network's weights as tensors, with their optimisers."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from quartum.base.errors import QuartumError
from quartum.network.dense import Dense
from quartum.network.flows import Analogy
from quartum.network.matrices import Floats
from quartum.network.model import Design, named_weights
from quartum.network.training.losses import path_loss, squared_error
from quartum.network.training.muon import Muon
from quartum.network.training.tensors import TensorOperations


def find_device(name: str) -> torch.device:
    kind, _, number = name.lower().partition(":")
    if kind not in ("cpu", "cuda") or (number and not number.isdecimal()):
        raise QuartumError(f"unknown device {name!r}. Choose cpu, cuda or a numbered GPU such as cuda:1.")
    if kind == "cpu":
        return torch.device(kind)
    if not torch.cuda.is_available():
        cause = "finds no CUDA GPU" if torch.version.cuda else "was built without CUDA, so it can use no GPU"
        raise QuartumError(f"cannot train on {name}: this PyTorch {cause}. Use --device cpu.")
    if int(number or 0) >= (count := torch.cuda.device_count()):
        raise QuartumError(f"cannot train on {name}: the GPUs here are numbered from 0 to {count - 1}.")
    return torch.device(kind, int(number or 0))


class Learner:
    def __init__(self, design: Design, weights: Floats, device: torch.device) -> None:
        self._design, self._device = design, device
        parts = named_weights(design, weights)
        self._tensors = {name: torch.tensor(part, device=device, requires_grad=True) for name, part in parts.items()}
        # The paper's network keeps the paper's optimiser. In the other, Muon takes the matrices of the inner layers.
        inner = {
            name for name in parts if name[0].isdigit() and name.endswith("weight") and not isinstance(design, Dense)
        }
        outer = [tensor for name, tensor in self._tensors.items() if name not in inner]
        self._optimisers: list[torch.optim.Optimizer] = [torch.optim.Adam(outer, betas=(0.9, 0.98), fused=True)]
        if inner:
            self._optimisers.append(Muon([tensor for name, tensor in self._tensors.items() if name in inner]))
        self._half_precision = _has_bfloat16(device)

    def measure(self, analogies: Sequence[Analogy]) -> float:
        with torch.no_grad():
            return self._loss(analogies)[0]

    def find_gradient(self, analogies: Sequence[Analogy]) -> float:
        """Gives the loss, and changes no weight."""
        for optimiser in self._optimisers:
            optimiser.zero_grad()
        value, loss = self._loss(analogies)
        torch.autograd.backward(loss)
        if not isinstance(self._design, Dense):
            torch.nn.utils.clip_grad_norm_(self._tensors.values(), 1, foreach=True)
        return value

    def descend(self, rate: float) -> None:
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()

    def weights(self) -> Floats:
        return np.concatenate([tensor.numpy(force=True).ravel() for tensor in self._tensors.values()])

    def optimiser_state(self) -> dict[str, Floats]:
        """The optimisers' arrays, by optimiser, tensor and name."""
        return {
            f"{n}.{index}.{name}": value.numpy(force=True)
            for n, optimiser in enumerate(self._optimisers)
            for index, state in optimiser.state_dict()["state"].items()
            for name, value in state.items()
        }

    def restore_optimisers(self, arrays: Mapping[str, Floats]) -> None:
        """From an `optimiser_state`. One step of length 0 on a zero gradient first shows which arrays it must have."""
        for tensor in self._tensors.values():
            tensor.grad = torch.zeros_like(tensor)
        self.descend(0)
        for n, optimiser in enumerate(self._optimisers):
            for index, state in optimiser.state_dict()["state"].items():
                for name, value in state.items():
                    value.copy_(torch.tensor(arrays[f"{n}.{index}.{name}"].reshape(value.shape)))

    def _loss(self, analogies: Sequence[Analogy]) -> tuple[float, Tensor]:
        operations = TensorOperations(self._tensors)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._half_precision):
            if isinstance(self._design, Dense):
                return squared_error(self._design, operations, analogies, self._device)
            return path_loss(self._design, operations, analogies, self._device)


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies in it: that is about three times as fast, where emulating it is slower."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device) >= (8, 0)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
