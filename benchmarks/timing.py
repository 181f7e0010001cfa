"""The time of a function, and the time and memory of a whole process."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

QUARTUM = (sys.executable, "-m", "quartum")
# A child's peak counts its parent's memory at the fork, so a small process starts it and reports.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
with open(sys.argv[1], "wb") as output:
    done = subprocess.run(sys.argv[3:], stdout=output, stderr=subprocess.DEVNULL)
if not 0 <= done.returncode <= int(sys.argv[2]):
    sys.exit(f"exit status {done.returncode}")
used = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 2**20 if sys.platform == "darwin" else 2**10
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / unit)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def usage(*command: object, output: Path | str = "/dev/null", runs: int = 1, may_find_nothing: bool = False) -> Usage:
    """The median of some runs of a command. With `may_find_nothing`, exit status 1 is no failure."""
    launch = [sys.executable, "-c", _LAUNCHER, str(output), str(int(may_find_nothing)), *map(str, command)]
    reports = [map(float, subprocess.check_output(launch).split()) for _ in range(runs)]
    return Usage(*map(median, zip(*reports, strict=True)))


def timed(work: Callable[..., Result], *arguments: object) -> tuple[float, Result]:
    """The CPU seconds of one call, and its result."""
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def seconds(*works: Callable[[], object], runs: int = 1, clock: Callable[[], float] = time.process_time) -> list[float]:
    """The median time of each function. They take turns, so that all meet the same machine."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for taken, work in zip(times, works, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    return [median(taken) for taken in times]
