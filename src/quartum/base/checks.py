"""Refuse a setting that is out of range, in the same words everywhere."""

from collections.abc import Collection
from numbers import Integral

from quartum.base.errors import QuartumError


def require_between(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise QuartumError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")


def require_at_least(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise QuartumError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def require_one_of(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise QuartumError(f"unknown {name} {value!r}. Choose from: {', '.join(choices)}.")
