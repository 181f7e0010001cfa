"""The answers to a file of equations, as TSV or JSON lines."""

import csv
import io
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from quartum.base.errors import QuartumError
from quartum.cli import answers
from quartum.cli.console import BAD_INPUT, NOTHING_FOUND, harmless, note, progress_bar, to_json
from quartum.cli.equation_files import EquationFile, Solved
from quartum.cli.solve_terms import to_record
from quartum.solving._native import answer_lines
from quartum.solving.answer import Answer
from quartum.solving.solver import Solver

_MOST_NAMED_ERRORS = 20


class _Written(NamedTuple):
    text: str
    errors: list[QuartumError]
    any_answer: bool


def solve_file(solver: Solver, file: EquationFile, *, as_json: bool = False, explain: bool = False) -> int:
    """Prints a line for each equation and each bad line, and returns the exit status."""
    on_terminal = sys.stdout.isatty()
    bad_lines, any_answer = 0, False
    with progress_bar(hidden=on_terminal) as progress:
        for written in file.solve(solver, progress, partial(_write, solver, as_json, explain)):
            sys.stdout.write(harmless(written.text) if on_terminal and not as_json else written.text)
            for error in written.errors[: max(0, _MOST_NAMED_ERRORS - bad_lines)]:
                note(f"error: {error}")
            bad_lines += len(written.errors)
            any_answer |= written.any_answer
    if bad_lines > _MOST_NAMED_ERRORS:
        note(f"error: {bad_lines - _MOST_NAMED_ERRORS:,} more lines are bad; --json names each.")
    return BAD_INPUT if bad_lines else 0 if any_answer else NOTHING_FOUND


def _write(solver: Solver, as_json: bool, explain: bool, solved: Solved) -> _Written:
    if as_json:
        text = "".join(f"{to_json(record)}\n" for record in _to_records(solver, solved, explain))
    else:
        text = (not explain and _plain_table(solved)) or _table(solver, solved, explain)
    return _Written(text, list(solved.batch.errors.values()), any(solved.answers))


def _to_records(solver: Solver, solved: Solved, explain: bool) -> Iterator[dict[str, object]]:
    for row, answer in solved.rows():
        if row.error:
            yield {"answer": None, "confidence": None, "line": row.line, "error": str(row.error)}
        else:
            yield to_record(solver, row.terms[:3], answer, explain)


def _plain_table(solved: Solved) -> str | None:
    """As `_table`, but faster. None if a line is bad, an answer has alternatives, or a cell needs quotes."""
    return None if solved.batch.errors else answer_lines(tuple(solved.batch.equations), solved.answers)


def _table(solver: Solver, solved: Solved, explain: bool) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        ["", "", "", "", "", "error"] if row.error else _to_cells(solver, row.terms[:3], answer, explain)
        for row, answer in solved.rows()
    )
    return text.getvalue()


def _to_cells(solver: Solver, terms: Sequence[str], answer: Answer | None, explain: bool) -> list[str]:
    if not answer:
        return [*terms, "", "", "none", *([solver.why_not(*terms)] if explain else [])]
    return [*terms, *(cell for one in (answer, *answer.alternatives) for cell in answers.to_cells(one, explain))]
