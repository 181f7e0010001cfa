"""Rows of users' text as a CSV file for a spreadsheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.delimited import write_cell
from quartum.formats.output import is_stream, writing_text


@contextmanager
def writing_sheet(path: Path) -> Iterator[Callable[[Iterable[Sequence[str]]], None]]:
    """A function that writes rows to a file, or for `-` to standard output. A bad path fails before any work."""
    to_stdout = str(path) == "-"
    if not to_stdout and not is_stream(path) and path.suffix.lower() != ".csv":
        raise QuartumError("this is written as CSV. Give a name that ends in .csv.", path=path)
    # Without the byte-order mark, Excel reads a legacy encoding.
    with nullcontext(sys.stdout) if to_stdout else writing_text(path, "utf-8-sig") as stream:
        yield lambda rows: stream.writelines(",".join(write_cell(cell, ",") for cell in row) + "\n" for row in rows)
