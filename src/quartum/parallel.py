"""Spread tasks over cores or machines, and take their results in order."""

import os
import pickle
import signal
import threading
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import Any, Generic, TypeVar, cast

from quartum.errors import QuartumError, needs_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

TASKS_PER_WORKER = 4
ASSUMED_WORKERS = 16
SMALL_PICKLE = 1 << 16
CONNECT_SECONDS = 5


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
    tasks = _Tasks(function, executor)
    try:
        for item in items:
            tasks.add(item)
            if len(tasks.pending) >= TASKS_PER_WORKER * tasks.workers:
                yield tasks.take()
        while tasks.pending:
            yield tasks.take()
    finally:
        for _, future in reversed(tasks.pending):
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


class _Tasks(Generic[Item, Result]):
    """The tasks in flight. A large function travels with the first few, and after that when a worker asks for it."""

    def __init__(self, function: Callable[[Item], Result], executor: Executor) -> None:
        self.function, self.executor = function, executor
        self.workers: int = getattr(executor, "_max_workers", ASSUMED_WORKERS)  # Dask reads the same attribute.
        self.pending: deque[tuple[Item, Future[Result]]] = deque()
        self.pickled = None if isinstance(executor, ThreadPoolExecutor) else pickle.dumps(function)
        self.name = os.urandom(16)
        self.added = 0

    def add(self, item: Item) -> None:
        self.pending.append((item, self._submit(item, with_function=self.added < self.workers)))
        self.added += 1

    def take(self) -> Result:
        if isinstance(self.pending[0][1].exception(), _UnknownFunctionError):
            for place, (item, future) in enumerate(list(self.pending)):
                if future.done() and isinstance(future.exception(), _UnknownFunctionError):
                    self.pending[place] = item, self._submit(item, with_function=True)
        item, future = self.pending[0]
        # If a worker dies while its result is fetched, Dask's executor tries to unpack that result as an error.
        # A task that really failed so will fail again.
        if self.pickled and type(future.exception()) in (ValueError, TypeError, AttributeError):
            self.pending[0] = item, self._submit(item, with_function=True)
        result = self.pending[0][1].result()
        self.pending.popleft()
        return result

    def _submit(self, item: Item, *, with_function: bool) -> Future[Result]:
        if self.pickled is None:
            return self.executor.submit(self.function, item)
        pickled = self.pickled if with_function or len(self.pickled) < SMALL_PICKLE else None
        return self.executor.submit(_run_task, self.name, pickled, item)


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
