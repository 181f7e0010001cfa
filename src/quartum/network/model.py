"""A network with its weights: what is trained, stored and asked."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np

from quartum.base.checks import require_one_of
from quartum.base.sources import Equation
from quartum.formats import store
from quartum.formats.manifest import SHIPPED
from quartum.formats.text import PathName
from quartum.network.confidence import RIVALS, Calibration
from quartum.network.convolution import Convolution
from quartum.network.decoders import DECODERS, Scored, obeys_count_rule
from quartum.network.dense import Dense
from quartum.network.flows import Analogy
from quartum.network.matrices import Floats
from quartum.network.operations import Array, Operations
from quartum.network.prediction import Prediction

Design = Convolution | Dense

KIND, VERSION = "network", 2
DESIGNS: dict[str, type[Design]] = {design.name: design for design in (Convolution, Dense)}
BATCH_SYMBOLS = 1000  # Few enough for a batch's arrays to stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Network:
    """A trained network. Pass it to `solve` as `model`."""

    design: Design
    weights: Floats = field(repr=False)
    """The weights and then the biases of each linear map, end to end."""
    decoder: str = "lattice"
    calibrations: Mapping[str, Calibration] = field(default_factory=dict, repr=False)
    history: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """What training measured: the curves `training` and `validation`, and the counts of rows `left_out`."""

    def __post_init__(self) -> None:
        require_one_of("decoder", self.decoder, DECODERS)

    @staticmethod
    def load(folder: PathName | None = None) -> "Network":
        """The network in a folder, or the shipped one."""
        with store.loading(SHIPPED / KIND if folder is None else folder, KIND, VERSION) as stored:
            return from_stored(stored)

    def save(self, folder: PathName) -> None:
        store.save(folder, KIND, VERSION, to_settings(self), {"weights": self.weights})

    def with_decoder(self, decoder: str) -> Self:
        """The same weights, read by the lattice, assignment or greedy decoder."""
        return replace(self, decoder=decoder)


def to_settings(network: Network) -> dict[str, Any]:
    return {
        "design": network.design.name,
        "shape": asdict(network.design),
        "decoder": network.decoder,
        "calibrations": dict(network.calibrations),
        "history": dict(network.history),
    }


def from_stored(stored: store.Stored) -> Network:
    settings, weights = stored.settings, stored.arrays["weights"]
    try:
        design = DESIGNS[settings["design"]](**settings["shape"])
        calibrations = {name: Calibration(*values) for name, values in settings["calibrations"].items()}
        network = Network(design, weights, settings["decoder"], calibrations, dict(settings["history"]))
    except ValueError as error:  # As a plain ValueError, the store reports it as damage to this folder.
        raise ValueError(str(error)) from None
    if weights.dtype != np.float32 or weights.shape != (count_weights(design),):
        raise ValueError("its weights do not fit its shape")
    if not (np.abs(weights) < 1e6).all():
        raise ValueError("its weights are out of range")
    for one in calibrations.values():
        if not all(0 <= number < 1e9 for number in (*one[:3], *map(abs, dict(one.weights).values()))):
            raise ValueError("its calibration is out of range")
    return network


def count_weights(design: Design) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in design.shapes().values())


def named_weights(design: Design, weights: Array) -> dict[str, Array]:
    """Views of the parts of a flat array of weights."""
    parts, start = {}, 0
    for name, (inputs, outputs) in design.shapes().items():
        for part, shape in (("weight", (inputs, outputs)), ("bias", (outputs,))):
            parts[f"{name}.{part}"] = weights[start : start + math.prod(shape)].reshape(shape)
            start += math.prod(shape)
    return parts


def untrained(design: Design, seed: int) -> Network:
    """Random weights, uniform within one over the root of a map's inputs, and no biases."""
    weights = np.zeros(count_weights(design), np.float32)
    random = np.random.default_rng(seed)
    for part in named_weights(design, weights).values():
        if part.ndim == 2:
            part[:] = random.uniform(-1, 1, part.shape) / math.sqrt(len(part))
    return Network(design, weights)


def predict(network: Network, equations: Sequence[Equation]) -> Iterator[Prediction]:
    """Predictions for equations that obey the count rule, made a batch at a time."""
    operations = Operations(named_weights(network.design, network.weights))
    batch: list[Equation] = []
    symbols = 0
    for count, equation in enumerate(equations, 1):
        batch.append(equation)
        symbols += sum(map(len, equation)) + 3
        if symbols >= BATCH_SYMBOLS or count == len(equations):
            yield from network.design.predict(operations, batch)
            batch, symbols = [], 0


def decode(network: Network, equations: Sequence[Equation], *decoders: str) -> dict[str, list[Scored]]:
    """What each decoder answers to equations that obey the count rule."""
    decoded: dict[str, list[Scored]] = {name: [] for name in decoders}
    for prediction in predict(network, equations):
        for name in decoders:
            decoded[name].append(DECODERS[name](prediction, RIVALS))
    return decoded


def calibrated(network: Network, analogies: Sequence[Analogy]) -> Network:
    """With each decoder's confidence fitted to analogies in symbols, among them those that it cannot get right."""
    answerable = [analogy for analogy in analogies if obeys_count_rule(analogy[:3])]
    decoded = decode(network, [analogy[:3] for analogy in answerable], *DECODERS)
    return replace(network, calibrations={name: Calibration.fit(found, answerable) for name, found in decoded.items()})
