"""Spread tasks over cores or machines, and take their results in order."""

import os
import pickle
import signal
import sys
import threading
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import Any, TypeVar, cast

from quartum.base.errors import QuartumError, needs_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

TASKS_PER_WORKER = 4
ASSUMED_WORKERS = 16
SMALL_PICKLE = 1 << 16
MOST_RESENDINGS = 2
CONNECT_SECONDS = 5
MOST_ON_WINDOWS = 61  # It waits on 63 handles at most, and the pool keeps two for itself.


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], executor: Executor | None = None
) -> Generator[Result, None, None]:
    """A lazy `map` on any executor, or in this process. Closing it, or an error, cancels the tasks that are pending.

    Bind what all tasks share into `function`: it is pickled once, each worker keeps it, and a worker's threads share
    it. Only the pool of `open_executor` interrupts a task that has started, so keep each to about a second.
    """
    if executor is None:
        yield from map(function, items)
        return
    workers: int = getattr(executor, "_max_workers", ASSUMED_WORKERS)  # Dask reads the same attribute.
    is_remote = not isinstance(executor, ThreadPoolExecutor)
    with_function, without_function = _remote_calls(function) if is_remote else [(function,)] * 2
    pending: deque[tuple[Item, Future[Result]]] = deque()

    def take() -> Result:
        for _ in range(MOST_RESENDINGS):
            if not (is_remote and _needs_resending(pending[0][1])):
                break
            for place, (item, future) in enumerate(list(pending)):
                if future.done() and _needs_resending(future):
                    pending[place] = item, executor.submit(*with_function, item)
        return pending.popleft()[1].result()

    try:
        for number, item in enumerate(items):
            pending.append((item, executor.submit(*(with_function if number < workers else without_function), item)))
            if len(pending) >= TASKS_PER_WORKER * workers:
                yield take()
        while pending:
            yield take()
    finally:
        for _, future in reversed(pending):
            future.cancel()


@contextmanager
def open_executor(workers: int = 1, scheduler: str | None = None) -> Iterator[Executor | None]:
    """A Dask cluster, a pool of processes, or None for one worker."""
    if workers < 1:
        raise QuartumError(f"the number of workers must be 1 or more, not {workers}.")
    if scheduler is not None and workers > 1:
        raise QuartumError("a Dask cluster brings its own workers. Give --workers or --scheduler, not both.")
    if scheduler is None and workers == 1:
        yield None
        return
    with _process_pool(workers) if scheduler is None else _dask_cluster(scheduler) as executor:
        yield executor


class _UnknownFunctionError(Exception):
    """A worker was sent only the name of a function that it has not seen."""


def _remote_calls(function: Callable[[Any], Any]) -> list[tuple[Any, ...]]:
    """What to submit before an item: with the function, and by its name alone if it is too large to send each time."""
    name, pickled = os.urandom(16), pickle.dumps(function)
    return [(_run_task, name, pickled), (_run_task, name, pickled if len(pickled) < SMALL_PICKLE else None)]


def _needs_resending(future: Future[Any]) -> bool:
    """Waits for a task. True if its worker lacked the function, or may have died while the result was fetched.

    Dask's executor then tries to unpack that result as an error. A task that really failed so will fail again.
    """
    return type(future.exception()) in (_UnknownFunctionError, ValueError, TypeError, AttributeError)


# In a worker: the functions of the latest two jobs, so that jobs that share a cluster do not evict each other.
_functions: deque[tuple[bytes, Callable[[Any], Any]]] = deque(maxlen=2)
_functions_lock = threading.Lock()


def _run_task(name: bytes, pickled: bytes | None, item: object) -> Any:
    with _functions_lock:
        function = dict(_functions).get(name)
        if function is None:
            if pickled is None:
                raise _UnknownFunctionError
            function = pickle.loads(pickled)
            _functions.append((name, function))
    return function(item)


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Pipe

    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
    listener, stop = Pipe(duplex=False)
    with listener, stop, ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(listener,)) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise QuartumError("a worker was killed, perhaps for lack of memory. Try fewer --workers.") from None
        finally:
            stop.send(None)


def _follow_parent(listener: Any) -> None:
    """Make a worker drop its tasks when its parent says so, and end when its parent does, even if that is killed."""
    from multiprocessing import connection, parent_process

    def interrupt_task(number: int, frame: FrameType | None) -> None:
        # Anywhere else the worker may be halfway through a message, and the pool would wait for the rest for ever.
        if any(caller.f_code is _run_task.__code__ for caller, _ in walk_stack(frame)):
            raise KeyboardInterrupt

    def watch(parent: Any) -> None:
        connection.wait([listener, parent.sentinel])
        while not connection.wait([parent.sentinel], timeout=0.05):
            interrupt_main()
        os._exit(1)

    signal.signal(signal.SIGINT, interrupt_task)
    threading.Thread(target=watch, args=(parent_process(),), daemon=True).start()


@contextmanager
def _dask_cluster(address: str) -> Iterator[Executor]:
    with needs_extra("dask"):
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import get_address_host_port
        from distributed.utils import silence_logging_cmgr

    if not address.strip():  # Dask would start a cluster of its own.
        raise QuartumError("the scheduler's address is empty. Give the one that `dask scheduler` prints.")
    with silence_logging_cmgr("critical"):  # It logs a traceback for each failure that is reported here.
        try:
            get_address_host_port(address)  # A client that fails on this hangs, and prints a traceback, at exit.
            client = cast(Any, Client)(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise QuartumError(
                f"no Dask scheduler answers at {address}. Give the address that `dask scheduler` prints."
            ) from None
        try:
            executor = client.get_executor(pure=False)
            executor._max_workers = _count_threads(client, address)
            yield executor
        except KilledWorker:
            raise QuartumError("one task killed several Dask workers in turn. Give them more memory.") from None
        except CancelledError:
            raise QuartumError(f"the Dask scheduler at {address} went away or cancelled the job.") from None
        finally:
            client.close()


def _count_threads(client: Any, address: str) -> int:
    """How many tasks the cluster runs at once, after checking that it can run ours."""
    from importlib.metadata import version

    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise QuartumError(f"the Dask cluster has no workers. Start one with: dask worker {address}") from None
    ours = version("quartum")
    for worker, theirs in client.run(version, "quartum", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # A worker that has just died does no harm.
            raise QuartumError(f"the Dask worker at {worker} lacks Quartum {ours}. Install it on every machine.")
    return max(1, sum(client.nthreads().values()))
