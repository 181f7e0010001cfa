"""A pause in Python's search for cycles, for work that makes many objects and drops them all."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Objects are still freed when nothing refers to them. Of threads that overlap, the first one's pause counts."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
