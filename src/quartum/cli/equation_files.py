"""A file of equations through the solver, a batch at a time, so that memory does not grow with the file."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.base.parallel import open_executor, ordered_map
from quartum.base.progress import Progress, silent
from quartum.cli.console import note
from quartum.formats.equations import Row, read_equations
from quartum.formats.text import count_lines
from quartum.solving.answer import Answer
from quartum.solving.solver import Solver

Solved = tuple[Row, Answer | None]

_BATCH_ROWS = 2048
_BATCH_CHARACTERS = 200_000


@dataclass(frozen=True)
class EquationFile:
    path: Path
    encoding: str

    def solve(self, solver: Solver, workers: int, scheduler: str | None, progress: Progress) -> Iterator[Solved]:
        """Each row with its answer, in order. A row that the solver refuses comes back with the error."""
        done, total = 0, None if progress is silent else count_lines(self.path)
        with open_executor(workers, scheduler) as executor, closing(self._batches()) as batches:
            for solved in ordered_map(partial(self._solve_batch, solver), batches, executor):
                yield from solved
                done = solved[-1][0].line
                progress("Solving", done, total)
        if not done:
            raise QuartumError("it has no equations. Give one a line, as A, B and C with tabs between.", path=self.path)

    def _batches(self) -> Generator[list[Row], None, None]:
        rows = read_equations(self.path, encoding=self.encoding, on_note=note)
        for first in rows:
            size = _BATCH_CHARACTERS // (1 + sum(map(len, first.terms)))
            yield list(chain([first], islice(rows, min(size, _BATCH_ROWS))))

    def _solve_batch(self, solver: Solver, rows: list[Row]) -> list[Solved]:
        try:
            answers = iter(solver.solve_many([row.terms[:3] for row in rows if not row.error]))
        except QuartumError:
            return [self._solve_row(solver, row) for row in rows]
        return [(row, None if row.error else next(answers)) for row in rows]

    def _solve_row(self, solver: Solver, row: Row) -> Solved:
        try:
            return row, None if row.error else solver.solve(*row.terms[:3])
        except QuartumError as error:
            return Row(row.line, (), QuartumError(str(error), path=self.path, line=row.line)), None
