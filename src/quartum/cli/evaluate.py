"""`quartum evaluate`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.cli import evaluate_table
from quartum.cli.console import progress_bar
from quartum.cli.equation_files import EquationFile
from quartum.cli.evaluate_equations import Tally, list_rows
from quartum.cli.options import Encoding, Json, LanguagePath, Model, Scheduler, Seed, Top, VectorsPath, Workers
from quartum.cli.parameters import Argument
from quartum.cli.solver_options import Alphabet, DecoderName, Exact, KindName, MethodName, Separator, UnitName
from quartum.cli.table_options import Columns, SheetName, WordsPath
from quartum.solving.solver import Solver


def evaluate(
    file: Annotated[Path, Argument(metavar="FILE", help="Equations with their fourth terms, or an inflection table.")],
    top: Top = 20,
    as_json: Json = False,
    vectors: VectorsPath = None,
    language: LanguagePath = None,
    alphabet: Alphabet = None,
    encoding: Encoding = "utf-8",
    exact: Exact = False,
    kind: KindName = None,
    method: MethodName = "auto",
    model: Model = None,
    decoder: DecoderName = None,
    unit: UnitName = "character",
    separator: Separator = " ",
    workers: Workers = 1,
    scheduler: Scheduler = None,
    columns: Columns = None,
    sheet: SheetName = None,
    words: WordsPath = None,
    seed: Seed = 0,
) -> None:
    """Measure accuracy on equations with known answers, or on a table by hiding its known cells.

    The options from --exact to --scheduler are for equations, and those from --columns on for a table.

    Example: `quartum evaluate equations.tsv`
    """
    if columns or sheet or evaluate_table.is_table(file, encoding):
        evaluate_table.report(
            file,
            language=language,
            vectors=vectors,
            words=words,
            seed=seed,
            as_json=as_json,
            columns=columns,
            sheet=sheet,
            encoding=encoding,
        )
        return
    solver = Solver(
        method=method,
        kind=kind,
        exact=exact,
        unit=unit,
        separator=separator,
        model=model,
        decoder=decoder,
        vectors=vectors,
        language=language,
        alphabet=alphabet,
    )
    tally = Tally(top, unit, separator)
    with progress_bar() as progress:
        batches = EquationFile(file, encoding, workers, scheduler).solve(solver, progress, list_rows)
        tally.count(chain.from_iterable(batches), file)
    raise Exit(tally.report(as_json))
