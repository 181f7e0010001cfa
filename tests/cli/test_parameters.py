"""A function's annotations decide how its command line is read."""

from enum import StrEnum
from inspect import signature
from pathlib import Path
from typing import Annotated, Literal

import click
import pytest

from quartum.cli import app
from quartum.cli.parameters import Argument, Option, to_click

Colour = StrEnum("Colour", ["red", "blue"])


def example(
    path: Annotated[Path, Argument(help="")],
    words: Annotated[list[str] | None, Argument(help="")] = None,
    top_count: Annotated[int, Option(min=1, help="")] = 3,
    share: Annotated[float | None, Option("--part", "-p", min=0, max=1, help="")] = None,
    colour: Annotated[Colour, Option(help="")] = Colour.red,
    side: Annotated[Literal["left", "right"] | None, Option(help="")] = None,
    skip: Annotated[list[Path] | None, Option(help="")] = None,
    loud: Annotated[bool, Option(help="")] = False,
):
    pass


def read(line):
    command = click.Command("example", params=list(map(to_click, signature(example).parameters.values())))
    values = command.make_context("example", line.split()).params
    return [values[name] for name in signature(example).parameters]


def test_what_is_not_given_has_its_default():
    assert repr(read("a")) == repr([Path("a"), None, 3, None, Colour.red, None, None, False])


def test_what_is_given_has_its_type():
    found = read("a b c --top-count 1 -p 1 --colour blue --side left --skip x --skip y --loud")
    assert repr(found) == repr([Path("a"), ["b", "c"], 1, 1.0, Colour.blue, "left", [Path("x"), Path("y")], True])


@pytest.mark.parametrize("line", ["", "a --top-count 0", "a --top-count 1.5", "a -p 2", "a -p nan", "a --side up"])
def test_anything_else_is_refused(line):
    with pytest.raises(click.UsageError):
        read(line)


def test_an_interrupted_command_ends_quietly(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("quartum.cli.fill.read_table", interrupt)
    with pytest.raises(SystemExit) as ending:
        app.run(["fill", "table.csv"])
    assert (ending.value.code, capsys.readouterr().err) == (130, "")
