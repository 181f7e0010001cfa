"""Every command that writes passes through here, so that none replaces what it reads."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path

from quartum.errors import QuartumError
from quartum.formats.manifest import SHIPPED
from quartum.formats.overwriting import would_replace

# A command and the one input that it may rewrite, since its output holds all of that input.
IN_PLACE = {("fill", "path")}
# These parameters are text, as they may be "en". Any other input is known by being a Path.
VECTOR_SOURCES = {"vectors", "source"}


def sparing_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """The command, refused before it starts if its parameter `output` would replace a file that another one names."""

    @wraps(command)
    def checked(**arguments: object) -> None:
        if isinstance(output := arguments.get("output"), Path):
            for name, source in _inputs(arguments):
                if (command.__name__, name) not in IN_PLACE and would_replace(output, source):
                    what = "standard input" if str(source) == "-" else source
                    raise QuartumError(
                        f"writing here would replace what this command reads ({what}). Name another output.",
                        path=output,
                    )
        command(**arguments)

    return checked


def _inputs(arguments: Mapping[str, object]) -> Iterator[tuple[str, Path]]:
    for name, given in arguments.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, Path) and name != "output":
                yield name, value
            elif isinstance(value, str) and name in VECTOR_SOURCES:
                yield name, SHIPPED / "en" if value == "en" else Path(value)
