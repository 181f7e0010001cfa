"""What it costs to check and to save a store."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.report import Table
from benchmarks.timing import seconds
from quartum.formats import store


def checking(data: Path) -> Table:
    """The files are in the page cache, so this is the cost on top of reading them."""
    yield "Array", "Load with every byte checked, CPU s", "CPU s a gigabyte", "Save, CPU s"
    for megabytes in (100, 1000):
        saving, loading = _save_and_load(megabytes)
        yield f"{megabytes:,} MB", f"{loading:.3f}", f"{loading * 1000 / megabytes:.2f}", f"{saving:.2f}"


def _save_and_load(megabytes: int) -> list[float]:
    arrays = {"matrix": np.random.default_rng(0).random((megabytes * 1000, 250), np.float32)}
    with tempfile.TemporaryDirectory() as folder:

        def load() -> None:
            with store.loading(folder, "benchmark", 1):
                pass

        return seconds(lambda: store.save(folder, "benchmark", 1, {}, arrays)) + seconds(load, runs=5)


PARTS = [checking]
