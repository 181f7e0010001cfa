"""`quartum verify`."""

from dataclasses import asdict
from typing import Annotated

from click.exceptions import Exit

from quartum.cli.console import NOTHING_FOUND, note, print_json, print_line
from quartum.cli.options import Json
from quartum.cli.parameters import Argument, Option
from quartum.cli.solve_terms import take_terms
from quartum.cli.solver_options import Separator, UnitName
from quartum.form import verification


def verify(
    terms: Annotated[list[str], Argument(metavar="A B C D", help='Four terms, or one "A : B :: C : D".')],
    as_json: Json = False,
    method: Annotated[
        verification.Method, Option("--method", help="Any analogy of form, or only the 1998 algorithm's solution.")
    ] = "form",
    unit: UnitName = "character",
    separator: Separator = " ",
) -> None:
    """Say which conditions of an analogy hold. Exits with 1 if it is none.

    Example: `quartum verify walk walked talk talked`
    """
    a, b, c, d = take_terms(terms, 4)
    verdict = verification.verify(a, b, c, d, method=method, unit=unit, separator=separator)
    if as_json:
        print_json({"analogy": bool(verdict), **asdict(verdict)})
    else:
        kinds = [f"{kind} of degree {verdict.degree}" if kind == "commutation" else kind for kind in verdict.kinds]
        print_line(f"analogy: {', '.join(kinds) or 'none'}")
        print_line(f"symbol counts: {'hold' if verdict.counts else 'fail'}")
        print_line(f"distances: {'hold' if verdict.distances else 'fail'}")
    if not verdict and method == "lepage":
        note("The 1998 algorithm gives another solution or none; solve --method lepage shows which.")
    if not verdict:
        raise Exit(NOTHING_FOUND)
