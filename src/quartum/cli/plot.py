"""`quartum plot`."""

from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import needs_extra
from quartum.cli.console import NOTHING_FOUND, note
from quartum.cli.options import Model, OutputFile
from quartum.cli.parameters import Argument
from quartum.cli.solve_terms import take_terms
from quartum.cli.solver_options import Separator, UnitName
from quartum.solving.solver import Solver


def plot(
    terms: Annotated[list[str], Argument(metavar="A B C", help='Three terms, or one "A : B :: C : ?".')],
    output: OutputFile,
    model: Model = None,
    unit: UnitName = "character",
    separator: Separator = " ",
) -> None:
    """Draw an equation's alignment matrices, and those that the network predicts, as PNG, SVG or PDF.

    Example: `quartum plot walk walked talk -o walk.png`
    """
    from quartum.network.stages import matrix_stages

    with needs_extra("plot"):
        from quartum.plots.canvas import choose_fonts
        from quartum.plots.matrices import plot_matrices

    a, b, c = take_terms(terms, 3)
    stages = matrix_stages(a, b, c, model=model, unit=unit, separator=separator)
    plot_matrices(stages, output)
    if missing := choose_fonts(stages.equation)[1]:
        note(f"No installed font has {' '.join(missing[:10])}. Install one for this script, such as Noto Sans.")
    if stages.answer is None:
        reason = Solver(method="network", model=model, unit=unit, separator=separator).why_not(a, b, c)
        note(f"No answer, so {output} has no predicted matrices. {reason}")
        raise Exit(NOTHING_FOUND)
