"""Finds the command that was asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from quartum.cli.failures import reporting_failures

# Under each heading of the help, a command and the module of `quartum.cli` that has a function of its name.
COMMANDS: dict[str, dict[str, str]] = {
    "Analogies": {
        "solve": "solve",
        "verify": "verify",
        "evaluate": "evaluate",
    },
    "Columns": {
        "transform": "transform",
    },
    "Tables": {
        "learn": "learn",
        "fill": "fill",
        "audit": "audit",
        "ask": "ask",
        "merge": "ask",
        "classes": "classes",
        "inflect": "inflect",
        "analyze": "analyze",
    },
    "Meaning": {
        "embed": "embed",
        "convert": "embed",
        "neighbors": "nearness",
        "distance": "nearness",
        "map": "nearness",
    },
    "Word lists": {
        "clusters": "clusters",
        "grids": "grids",
    },
    "Search": {
        "index": "index",
        "search": "search",
    },
    "The network": {
        "train": "train",
        "plot": "plot",
    },
    "In the browser": {
        "serve": "serve",
    },
}
# Their terms may begin with a hyphen, as a suffix does.
TAKE_HYPHENS = {"solve", "verify", "plot", "inflect"}


def run(arguments: list[str]) -> None:
    if arguments[-1:] == ["-h"] and len(arguments) <= 2:  # It is no option, since a term may be "-hood".
        arguments = [*arguments[:-1], "--help"]
    with reporting_failures():
        _build_app(arguments[0] if arguments else "")(arguments, prog_name="quartum")


def _build_app(wanted: str) -> typer.Typer:
    """Importing every command would cost more than most of them take, so a known one is loaded alone."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        cls=_Group,
    )
    app.callback()(_quartum)
    known = any(wanted in commands for commands in COMMANDS.values())
    for heading, commands in COMMANDS.items():
        for name, module in commands.items():
            if name == wanted or not known:
                settings = {"ignore_unknown_options": name in TAKE_HYPHENS}
                function = _load_command(module, name)
                app.command(name, cls=_Command, rich_help_panel=heading, context_settings=settings)(function)
    return app


def _load_command(module: str, name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(import_module(f"quartum.cli.{module}"), name)
    if "output" not in function.__annotations__:
        return function
    from quartum.cli.outputs import sparing_inputs

    return sparing_inputs(function)


class _PlainHelp:
    def get_help(self, ctx: Any) -> str:
        from quartum.cli.help_page import help_page

        return help_page(self, ctx)


class _Group(_PlainHelp, TyperGroup):
    pass


class _Command(_PlainHelp, TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        from quartum.cli.help_page import usage_pieces

        return usage_pieces(self)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"quartum {version('quartum')}")
        raise typer.Exit


def _quartum(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the fourth term of A : B :: C : ?

    Example: `quartum solve walk walked talk`
    """
