"""A command is a typed function. Each of its parameters is annotated with an `Argument` or an `Option`."""

import inspect
import math
from dataclasses import dataclass
from enum import EnumType
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click


@dataclass(kw_only=True)
class Argument:
    help: str
    metavar: str | None = None
    min: float | None = None
    max: float | None = None
    heading: str = "Arguments"
    """Where the help lists it."""


class Option(Argument):
    def __init__(self, *flags: str, heading: str = "Options", **described: Any) -> None:
        """With no flags, it has its parameter's name."""
        super().__init__(heading=heading, **described)
        self.flags = flags


def to_click(parameter: inspect.Parameter) -> click.Parameter:
    """Its type decides how it is read, and it is required if it has no default. A list that is not given is None."""
    hint, described = get_args(parameter.annotation)
    if get_origin(hint) in (Union, UnionType):
        hint = get_args(hint)[0]
    is_list = get_origin(hint) is list
    settings: dict[str, Any] = {
        "type": _type_of(get_args(hint)[0] if is_list else hint, described),
        "metavar": described.metavar,
        "required": parameter.default is parameter.empty,
    }
    if is_list:
        settings["callback"] = lambda _context, _parameter, values: list(values) or None
    elif not settings["required"]:
        settings["default"] = parameter.default
    if not isinstance(described, Option):
        return click.Argument([parameter.name], nargs=-1 if is_list else 1, **settings)
    flags = described.flags or [f"--{parameter.name.replace('_', '-')}"]
    return click.Option([*flags, parameter.name], is_flag=hint is bool or None, multiple=is_list, **settings)


def _type_of(hint: Any, described: Argument) -> Any:
    if hint is int:
        return _WholeNumber(described.min, described.max)  # type: ignore[arg-type]
    if hint is float:
        return _Number(described.min, described.max)
    if isinstance(hint, EnumType) or get_origin(hint) is Literal:
        return click.Choice(get_args(hint) or hint)
    return click.Path(path_type=Path) if hint is Path else hint


class _WholeNumber(click.IntRange):
    name = "whole number"


class _Number(click.FloatRange):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):  # It is beyond neither bound.
            self.fail(f"{value!r} is not a valid number.", param, ctx)
        return number
