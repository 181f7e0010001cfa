"""The commonest ways to call `quartum solve`, read without Click, whose import would add half to their time."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class PlainSolve(NamedTuple):
    terms: list[str]
    file: str | None
    vectors: str | None
    as_json: bool

    def run(self) -> int:
        """Prints the answers, and returns the exit status."""
        from quartum.cli.failures import reporting_failures
        from quartum.cli.solve_terms import solve_terms, take_terms
        from quartum.solving.solver import Solver

        with reporting_failures():
            if self.file is None:
                equation = take_terms(self.terms, 3)
                return solve_terms(Solver(vectors=self.vectors), equation, as_json=self.as_json)
            from quartum.cli.equation_files import EquationFile
            from quartum.cli.solve_file import solve_file

            return solve_file(Solver(vectors=self.vectors), EquationFile(Path(self.file)), as_json=self.as_json)
        return 0  # The reader of the output has gone.


def read_plain_solve(arguments: Sequence[str]) -> PlainSolve | None:
    """None unless they are `solve` with terms or `--file`, and no other options than `--vectors` and `--json`."""
    words = iter(arguments)
    if next(words, None) != "solve":
        return None
    terms, values, as_json = [], {}, False
    for word in words:
        if word == "--json":
            as_json = True
        elif word in ("--file", "--vectors") and (value := next(words, "")):
            values[word] = value
        elif word.startswith("-"):
            return None
        else:
            terms.append(word)
    has_one_input = bool(terms) != ("--file" in values)
    return PlainSolve(terms, values.get("--file"), values.get("--vectors"), as_json) if has_one_input else None
