"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class QuartumError(ValueError):
    """Bad input. The message gives the file and line where there is one, then the cause and the remedy."""

    def __init__(self, message: str, *, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        name = "standard input" if str(path) == "-" else path
        place = ", ".join(str(part) for part in (name, line and f"line {line}") if part)
        super().__init__(f"{place}: {message}" if place else message)


@contextmanager
def needs_extra(extra: str, what: str = "") -> Iterator[None]:
    """Turn a failed import of an optional package into one line that names what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f'In Quartum\'s checkout, run: pip install ".[{extra}]"'
        raise QuartumError(f"this needs {what or error.name}, from the extra '{extra}'. {remedy}") from None
