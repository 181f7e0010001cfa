"""Equations in, ranked answers out."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Unpack, cast

from quartum.base.errors import QuartumError
from quartum.base.sources import Candidate, Equation, Pool
from quartum.form.source import FormSource
from quartum.form.verification import uncovered
from quartum.solving.answer import Answer
from quartum.solving.junk import LEAST_GUESS, is_junk
from quartum.solving.options import Options, complete
from quartum.solving.routing import Router
from quartum.text.units import Spelled, Term

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_WORKERS = 256
_BATCH = 1024
_NAMED_GUESSES = 3
_PLAIN_ANSWER = Answer("", 0.0, "guess", "form", ("", "", ""))


class Solver:
    """A solver with its options set and its models loaded. It pickles, and threads may share it."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options = complete(options)
        self._router = Router(options)
        # Where there is nothing to weigh, the kernel of form makes the answers itself.
        method, *others = self._router.sources
        is_plain = not others and options["unit"] == "character" and options["top"] == 1
        self._direct = method if is_plain and isinstance(method, FormSource) else None

    def solve(self, a: Term, b: Term, c: Term) -> Answer | None:
        """The best D for `A : B :: C : D`, or None."""
        return self._solve_batch(((a, b, c),))[0]

    def solve_many(
        self, equations: Iterable[Sequence[Term]], *, workers: int = 1, executor: "Executor | None" = None
    ) -> list[Answer | None]:
        """An answer or None for each equation, in order, from `workers` threads or from an executor."""
        if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
            raise QuartumError(f"workers must be a whole number from 1 to {MAX_WORKERS}.")
        given = tuple(equations)
        if self._direct and executor is None:
            return self._solve_batch(given, workers)

        from concurrent.futures import ThreadPoolExecutor

        from quartum.base.parallel import ordered_map

        for number, equation in enumerate(given, 1):  # Refuse before any work, and by its place in the whole.
            self._spell(equation, number)
        size = max(1, min(_BATCH, len(given) // workers))
        batches = (given[start : start + size] for start in range(0, len(given), size))
        with ThreadPoolExecutor(workers) if executor is None and workers > 1 else nullcontext(executor) as chosen:
            return list(chain.from_iterable(ordered_map(self._solve_batch, batches, chosen)))

    def why_not(self, a: Term, b: Term, c: Term, *, name_guesses: bool = True) -> str:
        """For an equation that got no answer: the cause, what would help, and the guesses that were dropped."""
        equation = self._spell((a, b, c))
        pool = self._weigh([equation], _NAMED_GUESSES)[0] if name_guesses else []
        if answer := self._choose(equation, pool):
            return f'There is an answer: "{answer}".'
        guesses = ", ".join(f'"{equation.text(one.text)}"' for one in pool[:_NAMED_GUESSES])
        dropped = f"These guesses are almost surely wrong, and were dropped: {guesses}." if is_junk(pool) else ""
        return " ".join(filter(None, [self._cause(equation), dropped, _what_would_help(self._options)]))

    def _cause(self, equation: Spelled) -> str:
        options, terms = self._options, cast(Equation, equation.terms)
        if options["kind"] not in (None, "commutation"):
            return f"The terms show no {options['kind']}."
        if missing := uncovered(equation):
            listed = ", ".join(f'"{symbol}"' for symbol in missing[:8])
            return f"The count rule fails: A has more of {listed} than B and C together."
        if cause := self._router.sources[0].why_not(terms):
            return cause
        if options["method"] in ("lepage", "network") and Solver(kind="commutation").solve(*terms):
            return f"The {options['method']} method finds no solution, though the default method does."
        return "No well-formed term takes the symbols of B and C, less those of A, in their order."

    def _solve_batch(self, equations: tuple[Sequence[Term], ...], workers: int = 1) -> list[Answer | None]:
        answers: list[Answer | None] = []
        slow: Collection[int] = range(len(equations))
        if self._direct:
            with suppress(TypeError):  # They take only text within the limit; the slow way handles or names the rest.
                cued = self._router.cued(equations)
                answers, slow = self._direct.best_answers(equations, _PLAIN_ANSWER, LEAST_GUESS, workers), cued
        if not slow:
            return answers
        answers = answers or [None] * len(equations)
        spelled = [self._spell(equations[index], len(equations) > 1 and index + 1) for index in slow]
        for index, equation, pool in zip(slow, spelled, self._weigh(spelled, self._options["top"]), strict=True):
            answers[index] = self._choose(equation, pool)
        return answers

    def _weigh(self, equations: Sequence[Spelled], top: int) -> list[Pool]:
        return self._router.solve([cast(Equation, equation.terms) for equation in equations], top)

    def _spell(self, equation: Sequence[Term], number: int = 0) -> Spelled:
        try:
            if isinstance(equation, str) or not hasattr(equation, "__len__") or len(equation) != 3:
                raise QuartumError("an equation is three terms: A, B and C.")
            return Spelled.of(equation, self._options["unit"], self._options["separator"])
        except QuartumError as error:
            raise QuartumError(f"equation {number}: {error}") if number else error from None

    def _choose(self, equation: Spelled, pool: Pool) -> Answer | None:
        kind, exact = self._options["kind"], self._options["exact"]
        wanted = [one for one in pool if (one.kind == kind if kind else one.kind != "guess" or not exact)]
        if is_junk(wanted):
            return None
        answers = [_to_answer(equation, candidate) for candidate in wanted[: self._options["top"]]]
        return replace(answers[0], alternatives=tuple(answers[1:])) if len(answers) > 1 else next(iter(answers), None)


def _what_would_help(options: Options) -> str:
    if options["exact"] or options["kind"]:
        return "Without --exact and --kind, more is tried."
    if options["method"] in ("lepage", "network"):
        return "The default method tries more."
    advice = "An A and a B that are spelled more like C would help"
    if options["vectors"] is not None or options["language"] is not None:
        return f"{advice}, and so would knowledge of these words."
    return (
        f"{advice}, and so would vectors of this language (--vectors) or a language learned from a table (--language)."
    )


def _to_answer(equation: Spelled, candidate: Candidate) -> Answer:
    a, b, c, d = map(equation.text, terms := (*equation.terms, candidate.text))
    spelled = None if equation.items is None else replace(equation, terms=terms)
    kind = candidate.kind or "guess"
    return Answer(d, candidate.probability, kind, candidate.source, (a, b, c), (), candidate.reason, spelled)


@cache
def _default_solver() -> Solver:
    return Solver()


def solve(a: Term, b: Term, c: Term, **options: Unpack[Options]) -> Answer | None:
    """The best D for `A : B :: C : D`, or None. Terms are text, or sequences of hashable items."""
    return (Solver(**options) if options else _default_solver()).solve(a, b, c)


def solve_many(
    equations: Iterable[Sequence[Term]],
    *,
    workers: int = 1,
    executor: "Executor | None" = None,
    **options: Unpack[Options],
) -> list[Answer | None]:
    """An answer or None for each `(A, B, C)`, in order, from `workers` threads or from an executor."""
    return Solver(**options).solve_many(equations, workers=workers, executor=executor)
