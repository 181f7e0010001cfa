"""When an answer is called doubtful, in a terminal and on the page alike."""

from typing import Literal

Doubt = Literal["", "doubtful", "probably wrong"]

_LIKELY = 0.5
_VERY_DOUBTFUL = 0.15


def doubt_of(confidence: float) -> Doubt:
    """Empty for an answer that is likelier right than wrong."""
    if confidence >= _LIKELY:
        return ""
    return "probably wrong" if confidence < _VERY_DOUBTFUL else "doubtful"
