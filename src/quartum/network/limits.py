"""Which equations and settings the network takes."""

from collections.abc import Collection

from quartum.errors import QuartumError

LONGEST_TERM = 300
"""In symbols. The lattice has a state for each triple of places, so its time and memory grow with the cube of this."""


def require_between(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise QuartumError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")


def require_one_of(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise QuartumError(f"unknown {name} {value!r}. Choose from: {', '.join(choices)}.")
