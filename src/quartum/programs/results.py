"""What the learner says of one row."""

from typing import NamedTuple


class Result(NamedTuple):
    text: str
    confidence: float
    reason: str
