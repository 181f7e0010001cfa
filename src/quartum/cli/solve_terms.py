"""An equation that is typed on the command line, and its answer."""

import sys
from collections.abc import Sequence

from quartum.base.errors import QuartumError
from quartum.cli import answers
from quartum.cli.console import NOTHING_FOUND, note, print_json
from quartum.cli.hyphens import refuse_unknown_options
from quartum.formats.colons import parse_notation
from quartum.solving.answer import Answer
from quartum.solving.doubt import doubt_of
from quartum.solving.solver import Solver


def take_terms(arguments: Sequence[str], count: int) -> tuple[str, ...]:
    """`count` terms, given apart or in the colon notation."""
    refuse_unknown_options(arguments, "term")
    if any(not text.isascii() and any("\ud800" <= unit <= "\udfff" for unit in text) for text in arguments):
        raise QuartumError("a term is not text in this terminal's encoding. Use a UTF-8 terminal, or --file.")
    in_notation = len(arguments) == 1 or "::" in arguments
    terms = parse_notation(" ".join(arguments)) if in_notation else tuple(arguments)
    if count == 3 and terms[3:] == ("?",):
        terms = terms[:3]
    if count == 3 and len(terms) == 4 and terms.count("?") == 1:
        reordered = (terms[terms.index("?") ^ 3 ^ place] for place in range(3))  # One of the eight orders.
        raise QuartumError('the unknown must come last. Ask "{} : {} :: {} : ?".'.format(*reordered))
    if len(terms) != count:
        example = "walk walked talk" if count == 3 else "walk walked talk talked"
        raise QuartumError(f"give {count} terms, not {len(terms)}, as in: {example}. Put quotes around a phrase.")
    return terms


def solve_terms(
    solver: Solver, equation: Sequence[str], *, top: int = 1, as_json: bool = False, explain: bool = False
) -> int:
    """Prints the answer, or why there is none, and returns the exit status."""
    answer = solver.solve(*equation)
    if as_json:
        print_json(to_record(solver, equation, answer, explain))
    elif answer:
        answers.show(answer, top, explain)
        is_doubtful_guess = not answer.exact and doubt_of(answer.confidence)
        if is_doubtful_guess and not sys.stdout.isatty():
            note(f"This is a guess, with confidence {answer.confidence:.2f}; --exact turns guesses off.")
    if not answer:
        note(f"No answer. {solver.why_not(*equation, name_guesses=explain)}")
    return 0 if answer else NOTHING_FOUND


def to_record(solver: Solver, terms: Sequence[str], answer: Answer | None, explain: bool) -> dict[str, object]:
    a, b, c = terms
    if answer:
        return {"a": a, "b": b, "c": c, **answers.to_record(answer, explain)}
    reason = solver.why_not(a, b, c, name_guesses=explain)
    return {"a": a, "b": b, "c": c, "answer": None, "confidence": None, "reason": reason}
