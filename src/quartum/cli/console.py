"""What commands write: results to standard output, notes and progress to standard error."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from quartum.base.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console

NOTHING_FOUND = 1
BAD_INPUT = 2

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
to_json = json.JSONEncoder(ensure_ascii=False).encode


def harmless(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def print_line(text: str) -> None:
    """One line of results."""
    print(harmless(text) if sys.stdout.isatty() else text)


def print_json(record: Mapping[str, object]) -> None:
    """One JSON object on a line."""
    line = to_json(record)
    print(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", line) if sys.stdout.isatty() else line)


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def rich_console() -> "Console":
    """A console for tables and colour, which reads no markup in users' text. Pass that text through `harmless`."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 10_000)


@contextmanager
def progress_bar(*, hidden: bool = False) -> Iterator[Progress]:
    """A callback that draws a bar for each stage, if standard error is a terminal."""
    if hidden or not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    stages: dict[str, progress.TaskID] = {}
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done, total=total)

        yield report
