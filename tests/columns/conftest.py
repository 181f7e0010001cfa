import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from quartum.cli import app


class Done(NamedTuple):
    status: int
    out: str
    notes: str


@pytest.fixture
def transform(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own. `table` is first saved there as t.csv."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, table=None, stdin=""):
        if table is not None:
            Path("t.csv").write_bytes(table.encode() if isinstance(table, str) else table)
            arguments = ("t.csv", *arguments)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ending:
            app.run(["transform", *arguments])
        return Done(ending.value.code, *capsys.readouterr())

    return run
