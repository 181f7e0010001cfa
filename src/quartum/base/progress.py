"""How long jobs report how far they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the name of a stage, the steps done in it, and its total when that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
