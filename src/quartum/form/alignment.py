"""The project's one aligner: the stretches that two strings share."""

from quartum.form._native import align

__all__ = ["align"]
