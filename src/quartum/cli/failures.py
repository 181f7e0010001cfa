"""The one place where errors become messages."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from quartum.base.errors import QuartumError
from quartum.cli.console import BAD_INPUT, note


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Around a command: it writes UTF-8, and bad input ends it with one message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
    except QuartumError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except MemoryError:
        _fail("out of memory. Try a smaller input.")


def _fail(message: str) -> None:
    note(f"error: {message}")
    sys.exit(BAD_INPUT)
