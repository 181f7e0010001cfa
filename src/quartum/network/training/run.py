"""One run of training: its steps, its validation and its checkpoints."""

import math
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress
from quartum.formats import checkpoints, store
from quartum.network.flows import ORDERS, Analogy, reordered
from quartum.network.model import KIND, VERSION, Network, calibrated, decode, from_stored, to_settings, untrained
from quartum.network.presets import Plan
from quartum.network.training.examples import Examples
from quartum.network.training.learner import Learner

CHECKPOINT_SECONDS = 60
CURVE_POINTS = 200
WARM_UP_STEPS, DECAYING_SHARE = 30, 0.7


class Run:
    """Each batch follows from the seed and the step alone, so a resumed run ends as an unbroken one would."""

    def __init__(self, plan: Plan, examples: Examples, device: torch.device, checkpoint: Path | None) -> None:
        self._plan, self._examples, self._checkpoint = plan, examples, checkpoint
        self._device = device
        self._identity = {"plan": asdict(plan), "data": examples.checksum()}
        self._learner = Learner(plan.design, untrained(plan.design, plan.seed).weights, self._device)
        self._steps_per_epoch = math.ceil(len(examples.training) / plan.batch_size)
        self._steps = plan.epochs * self._steps_per_epoch
        self._step = 0
        self._recent_losses: list[float] = []
        self._history: dict[str, Any] = {
            "analogies": len(examples.training),
            "validation_analogies": len(examples.validation),
            "left_out": dict(examples.left_out),
            "training": [],
            "validation": [],
        }
        self._saved_at = time.monotonic()
        self._is_whole = True  # False while a step has changed some of the state and not yet the rest.

    @property
    def epochs_done(self) -> float:
        return self._step / self._steps_per_epoch

    def resume(self) -> None:
        assert self._checkpoint
        with store.loading(self._checkpoint, KIND, VERSION) as stored:
            state = stored.settings[checkpoints.STATE]
            if state["identity"] != self._identity:
                raise QuartumError(
                    "this unfinished run had other data or options. Repeat those to resume it, or add --restart.",
                    path=self._checkpoint,
                )
            network = from_stored(stored)
            self._learner = Learner(self._plan.design, network.weights, self._device)
            self._learner.restore_optimisers(stored.arrays)
            self._step, self._recent_losses = int(state["step"]), [float(loss) for loss in state["recent_losses"]]
            self._history |= {curve: list(network.history[curve]) for curve in ("training", "validation")}

    def finish(self, progress: Progress, report: Callable[[str], None]) -> Network:
        """Train to the end. Whatever stops it on the way, such as Ctrl-C, leaves a checkpoint."""
        try:
            while len(self._history["validation"]) < self._plan.epochs:
                self._train_epoch(len(self._history["validation"]), progress)
                report(self._validate())
            return calibrated(self._network(), self._examples.validation + self._examples.inexact)
        except QuartumError:
            raise
        except BaseException:
            self._save()
            raise

    def _train_epoch(self, epoch: int, progress: Progress) -> None:
        plan, training = self._plan, self._examples.training
        random = np.random.default_rng([plan.seed, epoch])
        shuffled, orders = random.permutation(len(training)), random.integers(len(ORDERS), size=len(training))
        done = self._step - epoch * self._steps_per_epoch
        for start in range(done * plan.batch_size, len(training), plan.batch_size):
            # Each epoch sees an analogy in a new order. The dense network's loss unfolds any into all sixteen flows.
            chosen = shuffled[start : start + plan.batch_size]
            self._take_step([reordered(training[n], ORDERS[orders[n]]) for n in chosen])
            progress("Training", self._step, self._steps)
            if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
                self._save()

    def _take_step(self, batch: list[Analogy]) -> None:
        loss = self._learner.find_gradient(batch)
        if not math.isfinite(loss):
            raise QuartumError("training diverged. Lower the learning rate.")
        share = min(1, (self._step + 1) / WARM_UP_STEPS, (1 - self._step / self._steps) / DECAYING_SHARE)
        self._is_whole = False
        self._learner.descend(share * self._plan.learning_rate)
        self._step += 1
        self._recent_losses.append(loss)
        if len(self._recent_losses) >= self._steps / CURVE_POINTS or self._step == self._steps:
            point = {"epoch": round(self.epochs_done, 4), "loss": _rounded(np.mean(self._recent_losses))}
            self._history["training"].append(point)
            self._recent_losses = []
        self._is_whole = True

    def _validate(self) -> str:
        """Adds to the history, and gives a line about it."""
        analogies, size = self._examples.validation, self._plan.batch_size
        batches = [analogies[start : start + size] for start in range(0, len(analogies), size)]
        loss = sum(len(batch) * self._learner.measure(batch) for batch in batches) / len(analogies)
        (decoded,) = decode(self._network(), [analogy[:3] for analogy in analogies], self._plan.decoder).values()
        right = [bool(found) and found[0][0] == analogy[3] for found, analogy in zip(decoded, analogies, strict=True)]
        point = {"epoch": round(self.epochs_done), "loss": _rounded(loss), "accuracy": _rounded(np.mean(right))}
        self._history["validation"].append(point)
        return f"Epoch {point['epoch']} of {self._plan.epochs}: validation loss {loss:.4g}, {np.mean(right):.1%} right."

    def _network(self) -> Network:
        return Network(self._plan.design, self._learner.weights(), self._plan.decoder, history=self._history)

    def _save(self) -> None:
        """A checkpoint is a stored network with more in it, so it can also solve equations."""
        if self._checkpoint and self._is_whole and self._step:
            network = self._network()
            state = {"identity": self._identity, "step": self._step, "recent_losses": self._recent_losses}
            arrays = {"weights": network.weights} | self._learner.optimiser_state()
            store.save(self._checkpoint, KIND, VERSION, to_settings(network) | {checkpoints.STATE: state}, arrays)
        self._saved_at = time.monotonic()


def _rounded(value: float | np.floating[Any]) -> float:
    return float(f"{value:.5g}")
