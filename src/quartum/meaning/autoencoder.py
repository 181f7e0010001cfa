"""A plain autoencoder of three layers. Its hidden layer is the compressed representation of its input."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent

Activation = Literal["linear", "logistic", "tanh"]
Doubles = NDArray[np.float64]


class _Curve(NamedTuple):
    value: Callable[[Doubles], Doubles]
    slope: Callable[[Doubles], Doubles]
    """In terms of the value."""


_CURVES = {
    "linear": _Curve(lambda x: x, np.ones_like),
    "logistic": _Curve(lambda x: (1 + np.tanh(x / 2)) / 2, lambda y: y * (1 - y)),
    "tanh": _Curve(np.tanh, lambda y: 1 - y * y),
}


class Autoencoder:
    """`size` inputs, `hidden` nodes and `size` outputs, each layer with its activation.

    `parameters` holds the hidden layer's weights and bias, then the output layer's.
    """

    def __init__(
        self,
        size: int,
        *,
        hidden: int = 5,
        activations: tuple[Activation, Activation, Activation] = ("linear", "logistic", "linear"),
        seed: int = 0,
    ) -> None:
        if size < 1 or hidden < 1:
            raise QuartumError(f"each layer needs at least one node, not {size} and {hidden}.")
        if len(activations) != 3 or not set(activations) <= set(_CURVES):
            raise QuartumError(f"name three activations out of {', '.join(_CURVES)}, not {activations!r}.")
        if set(activations) == {"linear"}:
            raise QuartumError("at least one layer must be logistic or tanh.")
        self._activations = activations
        self._rng = np.random.default_rng(seed)
        weights = [self._rng.uniform(-0.1, 0.1, shape) for shape in ((size, hidden), (hidden, size))]
        self.parameters: list[Doubles] = [weights[0], np.zeros(hidden), weights[1], np.zeros(size)]

    def encode(self, rows: ArrayLike) -> Doubles:
        """The hidden layer's activation for a vector, or for each row of a matrix."""
        return self._layers(self._checked(rows))[1]

    def reconstruct(self, rows: ArrayLike) -> Doubles:
        return self._layers(self._checked(rows))[2]

    def error(self, rows: ArrayLike) -> float:
        """Half the squared distance between a row and its reconstruction, on average."""
        batch = np.atleast_2d(self._checked(rows))
        return float(np.square(self._layers(batch)[2] - batch).sum() / 2 / len(batch))

    def gradients(self, rows: ArrayLike) -> list[Doubles]:
        """Of `error`, for each of `parameters`."""
        batch = np.atleast_2d(self._checked(rows))
        inputs, hidden, outputs = self._layers(batch)
        at_outputs = (outputs - batch) / len(batch) * _CURVES[self._activations[2]].slope(outputs)
        at_hidden = at_outputs @ self.parameters[2].T * _CURVES[self._activations[1]].slope(hidden)
        return [inputs.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_outputs, at_outputs.sum(axis=0)]

    def train(
        self,
        rows: ArrayLike,
        *,
        rate: float = 0.02,
        momentum: float = 0.0,
        batch_size: int = 10,
        iterations: int = 10_000,
        error_threshold: float = 0.0,
        progress: Progress = silent,
    ) -> list[float]:
        """Step on one random batch an iteration, until a batch's error is below the threshold. Gives those errors."""
        data = np.atleast_2d(self._checked(rows))
        if not (rate > 0 and 0 <= momentum < 1 and batch_size >= 1 and iterations >= 1):
            raise QuartumError(
                "the rate, batch size and iterations must be above 0, and the momentum from 0 to below 1."
            )
        steps = [np.zeros_like(parameter) for parameter in self.parameters]
        errors: list[float] = []
        with np.errstate(over="ignore", invalid="ignore"):
            while len(errors) < iterations:
                batch = data[self._rng.integers(len(data), size=batch_size)]
                errors.append(self.error(batch))
                if not np.isfinite(errors[-1]):
                    raise QuartumError(f"training diverged at iteration {len(errors)}. Start again at a lower rate.")
                if errors[-1] < error_threshold:
                    break
                for parameter, step, gradient in zip(self.parameters, steps, self.gradients(batch), strict=True):
                    step *= momentum
                    step -= rate * gradient
                    parameter += step
                progress("Training", len(errors), iterations)
        return errors

    def _layers(self, rows: Doubles) -> tuple[Doubles, Doubles, Doubles]:
        first, second, third = (_CURVES[name].value for name in self._activations)
        inputs = first(rows)
        hidden = second(inputs @ self.parameters[0] + self.parameters[1])
        return inputs, hidden, third(hidden @ self.parameters[2] + self.parameters[3])

    def _checked(self, rows: ArrayLike) -> Doubles:
        array, size = np.asarray(rows, np.float64), len(self.parameters[0])
        if array.ndim not in (1, 2) or array.shape[-1] != size or not array.size:
            raise QuartumError(f"the autoencoder takes rows of {size} numbers, not an array of shape {array.shape}.")
        return array
