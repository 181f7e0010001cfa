"""Evidence has names, and a ranker's file records the names that it was fitted on."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypedDict

from quartum.base.errors import QuartumError

Layers = list[tuple[list[list[float]], list[float]]]
"""Each a matrix of inputs by outputs, and a bias."""


class Fitted(TypedDict):
    """A ranker as its file holds it."""

    evidence: list[str]
    layers: Layers


def checked_layers(model: str, fitted: Fitted, evidence: Sequence[str]) -> Layers:
    """The layers of a ranker, if it was fitted on exactly this evidence, in this order."""
    for recorded, given in zip_longest(fitted["evidence"], evidence, fillvalue="nothing"):
        if recorded != given:
            raise QuartumError(
                f"the {model} was fitted on {recorded!r} where it is now given {given!r}. Run its recipe again."
            )
    return fitted["layers"]
