"""Finds the command that was asked for."""

from collections.abc import Callable
from importlib import import_module
from inspect import signature
from typing import Any

import click

from quartum.cli import INTERRUPTED
from quartum.cli.failures import reporting_failures
from quartum.cli.parameters import to_click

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
        "forms": "forms",
    },
    "The network": {
        "train": "train",
        "plot": "plot",
    },
    "In the browser": {
        "serve": "serve",
    },
}
# Their terms may begin with a hyphen, as a suffix or an excluded word does.
TAKE_HYPHENS = {"solve", "verify", "plot", "inflect", "search"}
_ABOUT = """Find the fourth term of A : B :: C : ?

Example: `quartum solve walk walked talk`"""


def run(arguments: list[str]) -> None:
    if arguments[-1:] == ["-h"] and len(arguments) <= 2:  # It is no option, since a term may be "-hood".
        arguments = [*arguments[:-1], "--help"]
    with reporting_failures():
        _build_app(arguments[0] if arguments else "")(arguments, prog_name="quartum")


def _build_app(wanted: str) -> click.Group:
    """Importing every command would cost more than most of them take, so a known one is loaded alone."""
    app = _Group(help=_ABOUT)
    click.version_option(package_name="quartum", message="%(prog)s %(version)s", help="Show the version.")(app)
    known = any(wanted in commands for commands in COMMANDS.values())
    for commands in COMMANDS.values():
        for name, module in commands.items():
            if name == wanted or not known:
                function = _load_command(module, name)
                parameters = list(map(to_click, signature(function).parameters.values()))
                settings = {"ignore_unknown_options": name in TAKE_HYPHENS}
                app.add_command(_Command(name, settings, function, parameters, function.__doc__))
    return app


def _load_command(module: str, name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(import_module(f"quartum.cli.{module}"), name)
    if "output" not in function.__annotations__:
        return function
    from quartum.cli.outputs import sparing_inputs

    return sparing_inputs(function)


class _Group(click.Group):
    def get_help(self, ctx: click.Context) -> str:
        from quartum.cli.help_page import first_page

        return first_page(self, ctx, COMMANDS)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would print "Aborted!", and exit as if nothing were found.
            ctx.exit(INTERRUPTED)


class _Command(click.Command):
    def get_help(self, ctx: click.Context) -> str:
        from quartum.cli.help_page import command_page

        return command_page(self, ctx)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        from quartum.cli.help_page import usage_pieces

        return usage_pieces(self)
