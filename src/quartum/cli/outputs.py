"""Every command that writes passes through here, so that none replaces what it reads."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from itertools import product
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.manifest import SHIPPED
from quartum.formats.overwriting import would_replace

# A command and the one input that it may rewrite, since its output holds all of that input.
IN_PLACE = {("fill", "path"), ("merge", "path"), ("transform", "path")}
# These keep a Paralex package in step with the table that they write.
TABLE_WRITERS = {"fill", "audit", "merge"}
# These parameters are text, as they may be "en". Any other input is known by being a Path.
VECTOR_SOURCES = {"vectors", "source"}


def sparing_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """The command, refused before it starts if its parameter `output` would replace a file that another one names."""

    @wraps(command)
    def checked(**arguments: object) -> None:
        if isinstance(output := arguments.get("output"), Path):
            for name, source in _inputs(arguments):
                if (command.__name__, name) not in IN_PLACE:
                    _refuse_replacing(output, source)
            if command.__name__ in TABLE_WRITERS:
                from quartum.tables.paralex import files_changed_with

                for beside, (_, source) in product(files_changed_with(output), _inputs(arguments)):
                    _refuse_replacing(beside, source)
        command(**arguments)

    return checked


def _refuse_replacing(output: Path, source: Path) -> None:
    if would_replace(output, source):
        what = "standard input" if str(source) == "-" else source
        cause = f"writing here would replace what this command reads ({what}). Name another output."
        raise QuartumError(cause, path=output)


def _inputs(arguments: Mapping[str, object]) -> Iterator[tuple[str, Path]]:
    for name, given in arguments.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, Path) and name != "output":
                yield name, value
            elif isinstance(value, str) and name in VECTOR_SOURCES:
                yield name, SHIPPED / "en" if value == "en" else Path(value)
