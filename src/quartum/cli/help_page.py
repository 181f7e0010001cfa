"""The text of `--help`: two plain columns, wrapped between words. Typer's own tables break words at 80 columns."""

import shutil
import textwrap
from collections import defaultdict
from enum import Enum, EnumType
from inspect import cleandoc
from typing import Any, Literal, cast, get_args, get_origin, get_type_hints

WIDEST_PAGE = 100
MARGIN = 24
COMMANDS_MARGIN = 14


def usage_pieces(command: Any) -> list[str]:
    """What follows a command's name in its line of usage."""
    return [*(_argument_name(one) for one in command.params if _is_argument(one)), "[OPTIONS]"]


def help_page(command: Any, ctx: Any) -> str:
    """The help of a command, or of the whole program with a line for each command."""
    width = min(max(shutil.get_terminal_size().columns, 2 * MARGIN), WIDEST_PAGE) - 1
    margin = COMMANDS_MARGIN if hasattr(command, "commands") else MARGIN
    blocks = [" ".join(["Usage:", ctx.command_path, *command.collect_usage_pieces(ctx)])]
    for paragraph in cleandoc(command.help or "").split("\n\n"):
        # An example stays on one line and bare, to be copied.
        blocks.append(paragraph.replace("`", "") if paragraph.startswith("Example:") else _wrap(paragraph, width))
    for heading, rows in _sections(command, ctx).items():
        blocks.append("\n".join([f"{heading}:", *(_row(name, text, margin, width) for name, text in rows)]))
    return "\n\n".join(blocks)


def _sections(command: Any, ctx: Any) -> dict[str, list[tuple[str, str]]]:
    """Under each heading, rows of a name and what it does."""
    sections = defaultdict(list)
    for name, inner in getattr(command, "commands", {}).items():
        sections[inner.rich_help_panel].append((name, cleandoc(inner.help).partition("\n\n")[0]))
    hints = get_type_hints(command.callback)
    for one in sorted(command.get_params(ctx), key=_is_argument, reverse=True):
        text = _description(one, _choices(hints.get(one.name)))
        if _is_argument(one):
            sections["Arguments"].append((_argument_name(one), text))
        else:
            sections[getattr(one, "rich_help_panel", None) or "Options"].append((_option_name(one), text))
    return sections


def _row(name: str, text: str, margin: int, width: int) -> str:
    label, body = f"  {name}  ", _wrap(text, width, " " * margin)
    return f"{label.ljust(margin)}{body[margin:]}" if len(label) <= margin else f"{label.rstrip()}\n{body}"


def _wrap(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _argument_name(argument: Any) -> str:
    return str(argument.metavar or argument.name.upper() + ("..." if argument.nargs == -1 else ""))


def _option_name(option: Any) -> str:
    flags = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    return flags if option.is_flag else f"{flags} {option.metavar or 'NAME'}"


def _choices(hint: object) -> list[str]:
    """The values of a Literal or an Enum, which may be optional."""
    if isinstance(hint, EnumType):
        return [str(member.value) for member in cast(type[Enum], hint)]
    if get_origin(hint) is Literal:
        return list(map(str, get_args(hint)))
    return [choice for part in get_args(hint) for choice in _choices(part)]


def _description(parameter: Any, choices: list[str]) -> str:
    """Its help, then its choices and its default."""
    sentences = [parameter.help or ""]
    if choices:
        sentences.append(f"One of: {', '.join(choices)}.")
    if parameter.required and not _is_argument(parameter):
        sentences.append("Required.")
    elif parameter.default is not None and not isinstance(parameter.default, bool):
        default = str(parameter.default)
        sentences.append(f"Default: {'a space' if default == ' ' else default}.")
    return " ".join(sentences)
