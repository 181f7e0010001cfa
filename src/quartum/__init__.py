"""Quartum finds the fourth term of `A : B :: C : ?`. Each name loads on first use, so importing this is cheap."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quartum.errors import QuartumError as QuartumError

_HOMES = {
    "QuartumError": "errors",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'quartum' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"quartum.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_HOMES)
