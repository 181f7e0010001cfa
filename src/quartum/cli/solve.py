"""`quartum solve`."""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from quartum.base.errors import QuartumError
from quartum.cli import answers
from quartum.cli.console import BAD_INPUT, NOTHING_FOUND, harmless, note, print_json, progress_bar
from quartum.cli.options import Encoding, Explain, Json, LanguagePath, Model, Scheduler, Top, VectorsPath, Workers
from quartum.cli.solver_options import (
    Alphabet,
    DecoderName,
    Exact,
    KindName,
    MethodName,
    Separator,
    UnitName,
    take_terms,
)
from quartum.solving.answer import Answer
from quartum.solving.solver import Solver

_MOST_NAMED_ERRORS = 20


def solve(
    terms: Annotated[
        list[str] | None, Argument(metavar="A B C", help='Three terms, or one "A : B :: C : ?".', show_default=False)
    ] = None,
    file: Annotated[
        Path | None, Option("--file", metavar="FILE", help="Equations, one a line; - is standard input.")
    ] = None,
    top: Top = 1,
    explain: Explain = False,
    as_json: Json = False,
    exact: Exact = False,
    kind: KindName = None,
    method: MethodName = "auto",
    model: Model = None,
    decoder: DecoderName = None,
    vectors: VectorsPath = None,
    language: LanguagePath = None,
    alphabet: Alphabet = None,
    unit: UnitName = "character",
    separator: Separator = " ",
    encoding: Encoding = "utf-8",
    workers: Workers = 1,
    scheduler: Scheduler = None,
) -> None:
    """Find D in A : B :: C : D.

    Example: `quartum solve walk walked talk`
    """
    if terms and file:
        take_terms(terms, 3)
        raise QuartumError("give three terms or --file, not both.")
    equation = None if file else take_terms(terms or [], 3)
    solver = Solver(
        method=method,
        kind=kind,
        exact=exact,
        top=top,
        unit=unit,
        separator=separator,
        model=model,
        decoder=decoder,
        vectors=vectors,
        language=language,
        alphabet=alphabet,
    )
    if file:
        raise Exit(_solve_file(solver, file, encoding, workers, scheduler, as_json, explain))
    assert equation
    answer = solver.solve(*equation)
    if as_json:
        print_json(_to_record(solver, equation, answer, explain))
    elif answer:
        answers.show(answer, top, explain)
        is_doubtful_guess = not answer.exact and answer.confidence < answers.LIKELY
        if is_doubtful_guess and not sys.stdout.isatty():
            note(f"This is a guess, with confidence {answer.confidence:.2f}; --exact turns guesses off.")
    if not answer:
        note(f"No answer. {solver.why_not(*equation, name_guesses=explain)}")
        raise Exit(NOTHING_FOUND)


def _solve_file(
    solver: Solver, path: Path, encoding: str, workers: int, scheduler: str | None, as_json: bool, explain: bool
) -> int:
    from quartum.cli.equation_files import EquationFile

    table = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    on_terminal = sys.stdout.isatty()
    bad_lines, any_answer = 0, False
    with progress_bar(hidden=on_terminal) as progress:
        for row, answer in EquationFile(path, encoding).solve(solver, workers, scheduler, progress):
            any_answer |= answer is not None
            bad_lines += row.error is not None
            if row.error and bad_lines <= _MOST_NAMED_ERRORS:
                note(f"error: {row.error}")
            if as_json:
                failure = {"answer": None, "confidence": None, "line": row.line, "error": str(row.error)}
                print_json(failure if row.error else _to_record(solver, row.terms, answer, explain))
            else:
                cells = ["", "", "", "", "", "error"] if row.error else _to_cells(solver, row.terms, answer, explain)
                table.writerow(map(harmless, cells) if on_terminal else cells)
    if bad_lines > _MOST_NAMED_ERRORS:
        note(f"error: {bad_lines - _MOST_NAMED_ERRORS:,} more lines are bad; --json names each.")
    return BAD_INPUT if bad_lines else 0 if any_answer else NOTHING_FOUND


def _to_record(solver: Solver, terms: Sequence[str], answer: Answer | None, explain: bool) -> dict[str, object]:
    a, b, c = terms[:3]
    if answer:
        return {"a": a, "b": b, "c": c, **answers.to_record(answer, explain)}
    reason = solver.why_not(a, b, c, name_guesses=explain)
    return {"a": a, "b": b, "c": c, "answer": None, "confidence": None, "reason": reason}


def _to_cells(solver: Solver, terms: Sequence[str], answer: Answer | None, explain: bool) -> list[str]:
    if not answer:
        return [*terms[:3], "", "", "none", *([solver.why_not(*terms[:3])] if explain else [])]
    return [*terms[:3], *(cell for one in (answer, *answer.alternatives) for cell in answers.to_cells(one, explain))]
