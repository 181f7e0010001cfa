"""`quartum solve`."""

from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.equation_files import EquationFile
from quartum.cli.options import Encoding, Explain, Json, LanguagePath, Model, Scheduler, Top, VectorsPath, Workers
from quartum.cli.parameters import Argument, Option
from quartum.cli.solve_file import solve_file
from quartum.cli.solve_terms import solve_terms, take_terms
from quartum.cli.solver_options import Alphabet, DecoderName, Exact, KindName, MethodName, Separator, UnitName
from quartum.solving.solver import Solver


def solve(
    terms: Annotated[list[str] | None, Argument(metavar="A B C", help='Three terms, or one "A : B :: C : ?".')] = None,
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
        equations = EquationFile(file, encoding, workers, scheduler)
        raise Exit(solve_file(solver, equations, as_json=as_json, explain=explain))
    assert equation
    raise Exit(solve_terms(solver, equation, top=top, as_json=as_json, explain=explain))
