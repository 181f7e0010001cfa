"""Named settings to train from."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from quartum.base.checks import require_between, require_one_of
from quartum.base.errors import QuartumError
from quartum.network.convolution import Convolution
from quartum.network.decoders import DECODERS
from quartum.network.dense import Dense
from quartum.network.model import Design


@dataclass(frozen=True)
class Plan:
    """Everything but the data that decides what a run of training gives."""

    design: Design
    decoder: str
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int = 0

    def __post_init__(self) -> None:
        require_one_of("decoder", self.decoder, DECODERS)
        require_between("epochs", self.epochs, 1, 100_000)
        require_between("batch size", self.batch_size, 1, 4096)
        require_between("seed", self.seed, 0, 2**32 - 1)
        if not isinstance(self.learning_rate, int | float) or not 0 < self.learning_rate <= 1:
            raise QuartumError(f"the learning rate must be above 0 and at most 1, not {self.learning_rate!r}.")


PRESETS = {
    "convolution": Plan(Convolution(), "lattice", epochs=10, batch_size=48, learning_rate=0.002),
    "paper": Plan(Dense(), "greedy", epochs=200, batch_size=32, learning_rate=0.003),
    "paper-large": Plan(Dense(size=32, layers=2, nodes=1024), "greedy", epochs=200, batch_size=32, learning_rate=0.001),
}


def make_plan(preset: str, **changes: Any) -> Plan:
    """A preset with some settings changed. None leaves a setting as the preset has it."""
    require_one_of("preset", preset, PRESETS)
    plan = PRESETS[preset]
    # A sweep over an array brings NumPy's numbers, which a store's settings cannot hold.
    shape = {name: v.item() if isinstance(v, np.generic) else v for name, v in changes.items() if v is not None}
    schedule = {part.name: shape.pop(part.name) for part in fields(plan) if part.name in shape}
    for name in shape:
        if not hasattr(plan.design, name):
            raise QuartumError(f"the preset {preset!r} has no {name}. Leave it out, or choose the preset 'paper'.")
    return replace(plan, design=replace(plan.design, **shape), **schedule)
