"""A file of equations through the solver, a batch at a time, so that memory does not grow with the file."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.cli.console import note
from quartum.formats.equation_batches import Batch, Row
from quartum.formats.equations import read_batches
from quartum.formats.text import count_lines
from quartum.solving.answer import Answer
from quartum.solving.solver import Solver

Result = TypeVar("Result")


class Solved(NamedTuple):
    batch: Batch
    """An equation that the solver refused is among its errors."""
    answers: list[Answer | None]

    def rows(self) -> Iterator[tuple[Row, Answer | None]]:
        return zip(self.batch.rows(), self.answers, strict=True)


class EquationFile(NamedTuple):
    path: Path
    encoding: str = "utf-8"
    workers: int = 1
    scheduler: str | None = None

    def solve(self, solver: Solver, progress: Progress, finish: Callable[[Solved], Result]) -> Iterator[Result]:
        """What `finish` makes of each batch, in order. It runs on the workers."""
        done, total = 0, None if progress is silent else count_lines(self.path)
        batches = read_batches(self.path, encoding=self.encoding, on_note=note)
        with closing(batches), closing(self._map(partial(self._work, solver, finish), batches)) as results:
            for done, result in results:
                yield result
                progress("Solving", done, total)
        if not done:
            raise QuartumError("it has no equations. Give one a line, as A, B and C with tabs between.", path=self.path)

    def _map(self, work: Callable[[Batch], Result], batches: Iterator[Batch]) -> Generator[Result, None, None]:
        if self.workers == 1 and self.scheduler is None:
            yield from map(work, batches)
            return
        from quartum.base.parallel import open_executor, ordered_map  # It takes as long as 10,000 equations.

        with open_executor(self.workers, self.scheduler) as executor:
            yield from ordered_map(work, batches, executor)

    def _work(self, solver: Solver, finish: Callable[[Solved], Result], batch: Batch) -> tuple[int, Result]:
        """The batch's last line, and its result."""
        try:
            answers = _solve_good_lines(solver, batch)
        except QuartumError:
            answers = [self._solve_line(solver, batch, index) for index in range(len(batch.lines))]
        return batch.lines[-1], finish(Solved(batch._replace(errors=dict(sorted(batch.errors.items()))), answers))

    def _solve_line(self, solver: Solver, batch: Batch, index: int) -> Answer | None:
        try:
            return None if index in batch.errors else solver.solve(*batch.equations[index])
        except QuartumError as error:
            batch.errors[index] = QuartumError(str(error), path=self.path, line=batch.lines[index])
            return None


def _solve_good_lines(solver: Solver, batch: Batch) -> list[Answer | None]:
    if not batch.errors:
        return solver.solve_many(batch.equations)
    answers = iter(solver.solve_many(filter(None, batch.equations)))
    return [next(answers) if equation else None for equation in batch.equations]
