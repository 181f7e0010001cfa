import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count, islice, product
from operator import getitem

import pytest

import quartum
from quartum import QuartumError
from quartum.base import parallel
from quartum.base.parallel import open_executor, ordered_map
from quartum.lexicon import partitions

STEMS = ["".join(letters) for letters in product("bdgkp", "aeiou", "lmnrt")]
WORDS = [stem + ending for stem in STEMS[::2] for ending in ("", "s", "ed")]
EQUATIONS = [("walk", "walked", stem + other) for stem in STEMS for other in STEMS[:40]]
LARGE_FUNCTION = partial(getitem, list(range(100_000)))


class Recording(Executor):
    """Runs a task when it is submitted, and forgets all functions at the given task, as a new worker would."""

    _max_workers = 1

    def __init__(self, forget_at):
        self.forget_at, self.carried = forget_at, []

    def submit(self, function, name, pickled, item):
        if len(self.carried) == self.forget_at:
            parallel._functions.clear()
        self.carried.append(pickled is not None)
        future = Future()
        try:
            future.set_result(function(name, pickled, item))
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_results_come_in_order_and_errors_in_their_place(pool):
    with pool(2) as executor:
        results = ordered_map(LARGE_FUNCTION, [*range(100), 10**6], executor)
        assert list(islice(results, 100)) == list(range(100))
        with pytest.raises(IndexError):
            next(results)


def test_few_tasks_are_in_flight_and_closing_cancels_them():
    items, started = count(), []

    def slow(item):
        started.append(item)
        time.sleep(0.2 * item)

    with ThreadPoolExecutor(1) as executor:
        results = ordered_map(slow, items, executor)
        next(results)
        results.close()
    assert next(items) == parallel.TASKS_PER_WORKER
    assert len(started) < parallel.TASKS_PER_WORKER


def test_a_large_function_travels_only_to_workers_that_lack_it():
    steady, replaced = Recording(forget_at=None), Recording(forget_at=20)
    for executor in (steady, replaced):
        assert list(ordered_map(LARGE_FUNCTION, range(100), executor)) == list(range(100))
    assert sum(steady.carried) == 1
    assert 1 < sum(replaced.carried) <= 1 + parallel.TASKS_PER_WORKER


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")  # The pool makes the same check, and starts no process yet.
    with open_executor(256) as executor:
        assert executor._max_workers == 61


def test_a_killed_process_is_one_error():
    with pytest.raises(QuartumError, match="killed"), open_executor(2) as executor:
        list(ordered_map(os._exit, [1], executor))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_busy_workers_end_with_their_parent(how):
    script = """
from quartum.lexicon.partitions import Search
from quartum.lexicon.rounds import Round
from quartum.lexicon.vocabulary import Vocabulary
from quartum.base.parallel import open_executor, ordered_map
from itertools import permutations
endless = Search(Vocabulary(map("".join, permutations("abcdef"))), 2, 10**6)._search
with open_executor(2) as executor:
    for _ in ordered_map(endless, [(999, 1000, Round.between(2), 2)] + [(0, 1, Round.between(2), 2)] * 9, executor):
        print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.send_signal(getattr(signal, how))
        _, errors = parent.communicate(timeout=20)  # The pipes close when the last worker has ended.
    assert errors.count(b"Traceback") == (how == "SIGINT")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"workers": 0}, "1 or more"), ({"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both")],
)
def test_bad_options(options, message):
    with pytest.raises(QuartumError, match=message), open_executor(**options):
        pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(QuartumError, match="extra 'dask'"), open_executor(scheduler=""):
        pass


@contextmanager
def local_cluster(workers):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "silence_logs": 50}
    with LocalCluster(n_workers=workers, scheduler_kwargs={"dashboard": False}, **options) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as cluster:
        yield cluster.scheduler_address


def test_a_scheduler_that_cannot_work_is_one_error(monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 1)
    with socket.socket() as deaf, local_cluster(0) as idle:
        deaf.bind(("127.0.0.1", 0))
        for place, message in [
            (f"127.0.0.1:{deaf.getsockname()[1]}", "no Dask scheduler"),
            ("nonsense://127.0.0.1", "no Dask scheduler"),
            (" ", "empty"),
            (idle.scheduler_address, "no workers"),
        ]:
            with pytest.raises(QuartumError, match=message), open_executor(scheduler=place):
                pass


def test_commands_give_the_same_on_dask(run, address, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    (tmp_path / "equations.tsv").write_text("\n".join(map("\t".join, EQUATIONS)))
    for command in (["clusters", "words.txt", "--min-size", 3], ["solve", "--file", "equations.tsv"]):
        alone, spread = (run(*command, "--json", *more, cwd=tmp_path) for more in ([], ["--scheduler", address]))
        assert (spread.returncode, spread.stdout) == (0, alone.stdout)
        assert len(list(map(json.loads, spread.stdout.splitlines()))) > 100


class Fatal(Executor):
    """Passes tasks on; the worker that first gets the third one dies in the middle of it."""

    def __init__(self, executor, grave):
        self.executor, self.grave, self.numbers = executor, str(grave), count(1)

    def submit(self, function, *arguments):
        grave = self.grave if next(self.numbers) == 3 else None

        def run_or_die(*arguments):
            result = function(*arguments)
            if grave and not os.access(grave, os.F_OK):
                os.close(os.open(grave, os.O_CREAT))
                os._exit(1)
            return result

        return self.executor.submit(run_or_die, *arguments)


def solved(**options):
    """The last bits of a product of matrices depend on the size of the batch."""
    answers = quartum.solve_many(EQUATIONS, **options)
    return [answer and (answer.text, answer.reason, round(answer.confidence, 4)) for answer in answers]


@pytest.mark.parametrize("job", [partial(quartum.find_clusters, WORDS), solved], ids=["clusters", "equations"])
def test_a_worker_that_dies_changes_nothing(job, address, tmp_path, monkeypatch):
    expected = job()
    monkeypatch.setattr(partitions, "WORK_PER_PARTITION", 5000)
    with open_executor(scheduler=address) as executor:
        assert job(executor=Fatal(executor, tmp_path / "grave")) == expected
    assert (tmp_path / "grave").exists()


def test_a_mistyped_address_is_one_line(run):
    done = run("clusters", "-", "--scheduler", "nonsense://127.0.0.1", stdin="walk\n")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_result_that_the_executor_garbles_is_asked_for_again():
    numbers = count()

    class Garbling(Executor):
        def submit(self, function, *arguments):
            future = Future()
            try:
                if next(numbers) == 1:
                    raise ValueError("too many values to unpack")
                future.set_result(function(*arguments))
            except ValueError as error:
                future.set_exception(error)
            return future

    assert list(ordered_map(int, "123", Garbling())) == [1, 2, 3]
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, "x", Garbling()))
