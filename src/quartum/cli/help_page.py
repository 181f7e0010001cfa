"""The text of `--help`: two plain columns, wrapped between words."""

import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from inspect import cleandoc, signature
from typing import get_args

import click

from quartum.cli.parameters import Argument

Sections = Mapping[str, list[tuple[str, str]]]
"""Under each heading, rows of a name and what it does."""

WIDEST_PAGE = 100
MARGIN = 24
COMMANDS_MARGIN = 14


def usage_pieces(command: click.Command) -> list[str]:
    """What follows a command's name in its line of usage."""
    return [*(_name(one) for one in command.params if isinstance(one, click.Argument)), "[OPTIONS]"]


def first_page(app: click.Group, ctx: click.Context, headings: Mapping[str, Iterable[str]]) -> str:
    """The help of the whole program, with a line for each command."""
    summaries = {name: cleandoc(one.help or "").partition("\n\n")[0] for name, one in app.commands.items()}
    sections = {heading: [(name, summaries[name]) for name in names] for heading, names in headings.items()}
    sections["Options"] = [(_name(one), getattr(one, "help", "")) for one in app.get_params(ctx)]
    return _page(app, ctx, sections, COMMANDS_MARGIN)


def command_page(command: click.Command, ctx: click.Context) -> str:
    """The help of one command, with its arguments first."""
    described, sections = descriptions(command), defaultdict(list)
    for one in sorted(command.params, key=lambda one: isinstance(one, click.Option)):
        sections[described[one].heading].append((_name(one), _description(one, described[one])))
    sections["Options"].append(("--help", "Show this message and exit."))
    return _page(command, ctx, sections, MARGIN)


def descriptions(command: click.Command) -> dict[click.Parameter, Argument]:
    """What the command's function says of each parameter."""
    assert command.callback
    annotated = zip(command.params, signature(command.callback).parameters.values(), strict=True)
    return {one: get_args(own.annotation)[1] for one, own in annotated}


def _page(command: click.Command, ctx: click.Context, sections: Sections, margin: int) -> str:
    width = min(max(shutil.get_terminal_size().columns, 2 * MARGIN), WIDEST_PAGE) - 1
    blocks = [" ".join(["Usage:", ctx.command_path, *command.collect_usage_pieces(ctx)])]
    for paragraph in cleandoc(command.help or "").split("\n\n"):
        # An example stays on one line and bare, to be copied.
        blocks.append(paragraph.replace("`", "") if paragraph.startswith("Example:") else _wrap(paragraph, width))
    for heading, rows in sections.items():
        blocks.append("\n".join([f"{heading}:", *(_row(name, text, margin, width) for name, text in rows)]))
    return "\n\n".join(blocks)


def _row(name: str, text: str, margin: int, width: int) -> str:
    label, body = f"  {name}  ", _wrap(text, width, " " * margin)
    return f"{label.ljust(margin)}{body[margin:]}" if len(label) <= margin else f"{label.rstrip()}\n{body}"


def _wrap(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _name(parameter: click.Parameter) -> str:
    if not isinstance(parameter, click.Option):
        return parameter.metavar or parameter.human_readable_name + ("..." if parameter.nargs == -1 else "")
    flags = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or 'NAME'}"


def _description(parameter: click.Parameter, described: Argument) -> str:
    """Its help, then its choices and its default."""
    sentences, default = [described.help], parameter.default
    if isinstance(parameter.type, click.Choice):
        sentences.append(f"One of: {', '.join(map(str, parameter.type.choices))}.")
    if parameter.required and isinstance(parameter, click.Option):
        sentences.append("Required.")
    elif isinstance(default, str | int | float) and not isinstance(default, bool):
        sentences.append(f"Default: {'a space' if default == ' ' else default}.")
    return " ".join(sentences)
